package dev.talus.proptest.store;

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
import net.openhft.chronicle.map.ChronicleMap;

/** A world's map file as Chronicle's own API reads it. */
final class ChronicleView {
  private ChronicleView() {}

  static Map<Long, byte[]> read(Path world) throws IOException {
    Map<Long, byte[]> entries = new HashMap<>();
    // A copy, since Chronicle cannot lock a file that a writer in this JVM has open.
    try (Scratch scratch = new Scratch();
        ChronicleMap<Long, byte[]> map =
            ChronicleMap.of(Long.class, byte[].class)
                .createPersistedTo(
                    Files.copy(only(world, "*.map"), scratch.path().resolve("map")).toFile())) {
      // By key, so that the index is tried as well as the entries.
      for (Long key : map.keySet()) {
        entries.put(key, map.get(key));
      }
    }
    return entries;
  }

  /** Where the page in slot 0 starts, as the record of the latest even revision says. */
  static long firstValueOffset(Path world) throws IOException {
    byte[] control = Files.readAllBytes(world.resolve("talus.control"));
    return ByteBuffer.wrap(control).order(ByteOrder.LITTLE_ENDIAN).getLong(24_576 + 32);
  }

  static Path only(Path world, String glob) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(world, glob)) {
      List<Path> found = new ArrayList<>();
      files.forEach(found::add);
      assertThat(found).hasSize(1);
      return found.getFirst();
    }
  }
}
