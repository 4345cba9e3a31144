package dev.talus.internal.store.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Locks on ranges of one file's bytes, which the system frees when their process dies. No call
 * blocks, or minds an interrupt. For one thread at a time.
 */
public interface RangeLocks extends Closeable {
  /** The safest locks that this JVM may use. Exclusive ones need write permission. */
  static RangeLocks open(Folder folder, String name, boolean exclusive) throws IOException {
    if (folder.isNative()) {
      return new OfdLocks(folder.resolve(name), exclusive);
    }
    FileChannel channel =
        exclusive
            ? FileChannel.open(folder.resolve(name), StandardOpenOption.WRITE)
            : folder.heldChannel(name);
    return new ChannelLocks(channel, folder.path(name), !folder.isOnWindows());
  }

  /** Takes a shared lock on a file's first byte, if this system has locks that cannot be lost. */
  static @Nullable Closeable tryLockShared(Folder folder, String name) throws IOException {
    if (!folder.isNative()) {
      return null;
    }
    RangeLocks locks = open(folder, name, false);
    boolean locked = false;
    try {
      locked = locks.tryLock(0, true);
      return locked ? locks : null;
    } finally {
      if (!locked) {
        locks.close();
      }
    }
  }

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
