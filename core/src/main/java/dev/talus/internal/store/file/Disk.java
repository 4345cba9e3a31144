package dev.talus.internal.store.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The way of every page, table and commit write, so that a test can watch them or make them fail.
 * Writes do not go through a mapping, where one store would dirty up to megabytes of page cache.
 */
public interface Disk {
  Disk LOCAL = new LocalDisk();

  /** Opens a file for writing, creating it if it is missing. */
  Output open(Path file) throws IOException;

  /** Makes the creation and deletion of a directory's entries durable. Windows refuses. */
  void fsyncDirectory(Path directory) throws IOException;

  /** Makes durable what any process has written to a file. */
  void fsync(Path file) throws IOException;

  /** Replaces the target in one step. */
  void rename(Path from, Path to) throws IOException;

  /** Deletes a file if it exists. */
  void delete(Path file) throws IOException;

  /**
   * Whether Windows's rules hold: a directory cannot be fsynced, files have no keys, and one that
   * is open or mapped cannot be deleted or replaced.
   */
  boolean isWindows();

  /**
   * Starts work that an edit should not wait for. A test that watches the order does it at once.
   */
  void inBackground(Runnable work);

  /** Whether a thread may flush published edits at moments of its own choosing. */
  boolean flushesByItself();

  /** A file that is open for writing. */
  interface Output extends Closeable {
    void write(long position, byte[] bytes, int offset, int length) throws IOException;

    default void write(long position, byte[] bytes) throws IOException {
      write(position, bytes, 0, bytes.length);
    }

    void fsync() throws IOException;
  }
}
