package dev.talus.internal.store.file;

import java.io.Closeable;
import java.io.IOException;

/**
 * Locks on ranges of one file's bytes, which the system frees when their process dies. No call
 * blocks, or minds an interrupt. For one thread at a time.
 */
interface RangeLocks extends Closeable {
  /** Returns false if another holder's lock is in the way. */
  boolean tryLock(long position, boolean shared) throws IOException;

  /** Does nothing once closed. */
  void unlock(long position) throws IOException;

  /** Whether no other holder has a lock in a range. The file must be open for writing. */
  boolean isFree(long from, long to) throws IOException;

  /** Whether another holder has an exclusive lock in a range. Needs only read permission. */
  boolean hasExclusive(long from, long to) throws IOException;

  /** The first byte of a range that another holder has locked, or its end. */
  long firstLocked(long from, long to) throws IOException;

  /** Whether the locks go when any code in this process closes a handle to the file. */
  boolean canBeLost();
}
