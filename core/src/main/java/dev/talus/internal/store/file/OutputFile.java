package dev.talus.internal.store.file;

import java.io.IOException;

/** A file of a {@link Folder} that is open for writing. */
public final class OutputFile implements AutoCloseable {
  private final Folder folder;
  private final Disk.Output out;

  OutputFile(Folder folder, Disk.Output out) {
    this.folder = folder;
    this.out = out;
  }

  public void write(long position, byte[] bytes) {
    write(position, bytes, 0, bytes.length);
  }

  public void write(long position, byte[] bytes, int offset, int length) {
    try {
      out.write(position, bytes, offset, length);
    } catch (IOException e) {
      throw folder.failure(e);
    }
  }

  public void fsync() {
    folder.run(out::fsync);
  }

  @Override
  public void close() {
    folder.run(out::close);
  }
}
