package dev.talus.proptest.store.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A world's map files as Chronicle's own API reads them. */
public final class ChronicleView {
  private ChronicleView() {}

  public static Map<Long, byte[]> read(Path world) throws IOException {
    Map<Long, byte[]> entries = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(world, "*.map")) {
      for (Path file : files) {
        addEntries(file, entries);
      }
    }
    return entries;
  }

  private static void addEntries(Path file, Map<Long, byte[]> entries) throws IOException {
    // A copy, since Chronicle cannot lock a file that a writer in this JVM has open.
    try (Scratch scratch = new Scratch()) {
      StockChronicle.unpack(Files.copy(file, scratch.path().resolve("map")));
      try (DirectoryStream<Path> values = Files.newDirectoryStream(scratch.path(), "*.value")) {
        for (Path value : values) {
          byte[] page = Files.readAllBytes(value);
          assertThat(page).hasSize(102_464);
          entries.put(Long.valueOf(value.getFileName().toString().replace(".value", "")), page);
        }
      }
    }
  }

  /** Where the last file's first page starts, as the latest durable record says. */
  public static long firstValueOffset(Path world) throws IOException {
    byte[] control = Files.readAllBytes(world.resolve("talus.control"));
    ByteBuffer in = ByteBuffer.wrap(control).order(ByteOrder.LITTLE_ENDIAN);
    return in.getLong(24_576 + (int) (in.getLong(4096) & 1) * 32_768 + 32);
  }

  public static Path only(Path world, String glob) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(world, glob)) {
      List<Path> found = new ArrayList<>();
      files.forEach(found::add);
      assertThat(found).hasSize(1);
      return found.getFirst();
    }
  }
}
