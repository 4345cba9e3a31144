package dev.talus.internal.store.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** A file of a folder, which each call opens for reading. No call minds an interrupt. */
public record InputFile(Folder folder, String name) {
  public byte[] read() {
    return read(Integer.MAX_VALUE);
  }

  /** Reads the first bytes, or all that there are. */
  public byte[] read(int limit) {
    return reading(
        channel -> {
          byte[] bytes = new byte[(int) Math.min(limit, channel.size())];
          int length = Channels.newInputStream(channel).readNBytes(bytes, 0, bytes.length);
          Failures.requireLength(folder.path(name), length, bytes.length);
          return bytes;
        });
  }

  /** Reads some bytes from a position on. */
  public byte[] read(long position, int length) {
    return reading(
        channel -> {
          Failures.requireLength(folder.path(name), channel.size(), position + length);
          return Channels.newInputStream(channel.position(position)).readNBytes(length);
        });
  }

  /** Maps the first bytes. */
  public MemorySegment map(long bytes, Arena arena) {
    return reading(
        channel -> {
          Failures.requireLength(folder.path(name), channel.size(), bytes);
          return channel.map(FileChannel.MapMode.READ_ONLY, 0, bytes, arena);
        });
  }

  private interface Reading<T> {
    T from(FileChannel channel) throws IOException;
  }

  private <T> T reading(Reading<T> reading) {
    Folder.Call<T> once =
        () -> {
          try (FileChannel channel = folder.channel(name)) {
            return reading.from(channel);
          }
        };
    return folder.call(() -> Uninterrupted.call(once));
  }
}
