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

/** Bytes that can be written, and that no other program can reach. */
public final class PrivateSpace {
  private static final int ALIGNMENT = 64;

  private PrivateSpace() {}

  /** Where the space is taken, unless there is no room. */
  public static Path directory() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  /**
   * Maps a temporary file without a name, which takes room only where it is written, and memory
   * only while it is read. A container may have no room for that, and then memory serves.
   */
  public static Mapping of(long length, Arena arena) throws IOException {
    boolean hasRoom =
        Files.isWritable(directory()) && directory().toFile().getUsableSpace() >= length;
    if (!hasRoom && length <= Runtime.getRuntime().maxMemory()) {
      try {
        MemorySegment memory = Arena.ofAuto().allocate(length, ALIGNMENT);
        return new Mapping(memory, memory);
      } catch (OutOfMemoryError _) {
        // The file may yet have room for the part that is used.
      }
    }
    MemorySegment mapped = Uninterrupted.call(() -> mapNewFile(length, Mapping.owner(arena)));
    return Mapping.closedBy(arena, mapped);
  }

  private static MemorySegment mapNewFile(long length, Arena owner) throws IOException {
    Path file = Files.createTempFile(directory(), "talus-", ".pages");
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      return channel.map(READ_WRITE, 0, length, owner);
    }
  }
}
