package dev.talus.internal.store;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Maps files for reading, and sums their bytes. */
final class Mappings {
  private Mappings() {}

  /** Maps the first bytes of a file, also on an interrupted thread. */
  static MemorySegment map(Path file, long bytes, Arena arena) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel channel = FileChannel.open(file)) {
          requireLength(file, channel.size(), bytes);
          return channel.map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena);
        } catch (NoSuchFileException _) {
          throw StoreException.damaged(file, "it is missing");
        } catch (ClosedByInterruptException _) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static void requireLength(Path file, long length, long needed) throws StoreException {
    if (length < needed) {
      throw StoreException.damaged(
          file, "it is cut short at " + length + " of " + needed + " bytes");
    }
  }

  static int checksum(byte[] bytes, int offset, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, offset, length);
    return (int) crc.getValue();
  }
}
