package dev.talus.internal.store.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Real files. A {@code FileChannel} will not do, because an interrupt would close it. */
final class LocalDisk implements Disk {
  private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");

  @Override
  public Output open(Path path) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
    try {
      return new File(path, file, AsynchronousFileChannel.open(path, StandardOpenOption.WRITE));
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Only a channel can fsync the data and leave out the file's times, which saves a write. */
  private record File(Path path, RandomAccessFile file, AsynchronousFileChannel channel)
      implements Output {
    @Override
    public void write(long position, byte[] bytes, int offset, int length) throws IOException {
      try {
        file.seek(position);
        file.write(bytes, offset, length);
      } catch (IOException e) {
        throw named(e);
      }
    }

    @Override
    public void fsync() throws IOException {
      try {
        channel.force(false);
      } catch (IOException e) {
        throw named(e);
      }
    }

    private IOException named(IOException e) {
      return new IOException(path + ": " + e.getMessage(), e);
    }

    @Override
    public void close() throws IOException {
      try (channel) {
        file.close();
      }
    }
  }

  @Override
  public void fsync(Path file) throws IOException {
    // Windows refuses to flush a handle that may only read, and Java takes that for success.
    StandardOpenOption access = WINDOWS ? StandardOpenOption.WRITE : StandardOpenOption.READ;
    try (var channel = AsynchronousFileChannel.open(file, access)) {
      channel.force(false);
    }
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void delete(Path file) throws IOException {
    Files.deleteIfExists(file);
  }

  @Override
  public boolean isWindows() {
    return WINDOWS;
  }

  @Override
  public void inBackground(Runnable work) {
    Thread.ofPlatform().daemon().name("talus-grow").start(work);
  }

  @Override
  public boolean flushesByItself() {
    return true;
  }

  @Override
  public void fsyncDirectory(Path directory) throws IOException {
    try (var channel = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }
}
