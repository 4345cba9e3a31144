package dev.talus.proptest.store.rig;

import dev.talus.internal.store.file.Disk;
import java.io.IOException;
import java.nio.file.Path;

/** Real files without the wait for the device, and hooks for the disks that watch them. */
public class UnforcedDisk implements Disk {
  /** Flushes only when it is told to. */
  public static class Idle extends UnforcedDisk {
    @Override
    public boolean flushesByItself() {
      return false;
    }
  }

  public void beforeWrite(int bytes) throws IOException {}

  /** Passes a write on to the real file. */
  public void write(Path file, Output real, long position, byte[] bytes, int offset, int length)
      throws IOException {
    beforeWrite(length);
    real.write(position, bytes, offset, length);
  }

  public void force(Path file) throws IOException {}

  @Override
  public void fsyncDirectory(Path directory) throws IOException {}

  @Override
  public void rename(Path from, Path to) throws IOException {
    Disk.LOCAL.rename(from, to);
  }

  @Override
  public void delete(Path file) throws IOException {
    Disk.LOCAL.delete(file);
  }

  @Override
  public boolean isWindows() {
    return Disk.LOCAL.isWindows();
  }

  @Override
  public void inBackground(Runnable work) {
    Disk.LOCAL.inBackground(work);
  }

  @Override
  public boolean flushesByItself() {
    return true;
  }

  @Override
  public final void fsync(Path file) throws IOException {
    force(file);
  }

  @Override
  public final Output open(Path file) throws IOException {
    Output real = Disk.LOCAL.open(file);
    return new Output() {
      @Override
      public void write(long position, byte[] bytes, int offset, int length) throws IOException {
        UnforcedDisk.this.write(file, real, position, bytes, offset, length);
      }

      @Override
      public void fsync() throws IOException {
        UnforcedDisk.this.force(file);
      }

      @Override
      public void close() throws IOException {
        real.close();
      }
    };
  }
}
