package dev.talus.internal.store.file;

import static java.nio.channels.FileChannel.MapMode.READ_WRITE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A mapped file without a name, which no other program can write over. It takes room only where it
 * is written, and is gone once it is unmapped.
 */
public record PrivateSpace(Path directory, long length) {
  /**
   * Takes the first place that has room, or else the one with the most. A container's temporary
   * directory may be read-only, and a writer must always be able to open its world.
   */
  public static PrivateSpace find(long length, Folder world) {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    Path directory =
        Stream.of(temporary, Path.of("/dev/shm"), world.path())
            .filter(Files::isWritable)
            .max(Comparator.comparingLong(dir -> Math.min(length, dir.toFile().getUsableSpace())))
            .orElse(temporary);
    return new PrivateSpace(directory, length);
  }

  public Mapping map(Arena arena) throws IOException {
    return Mapping.closedBy(arena, Uninterrupted.call(() -> mapNewFile(Mapping.owner(arena))));
  }

  private MemorySegment mapNewFile(Arena owner) throws IOException {
    Path file = Files.createTempFile(directory, "talus-", ".pages");
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      return channel.map(READ_WRITE, 0, length, owner);
    }
  }
}
