package dev.talus.internal.store.file;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * POSIX locks, of which some are each backed by a {@code flock} on another file. That belongs to
 * its own descriptor, so it holds when the program reads the folder and the system drops the rest.
 * It is for macOS and the other systems that have no {@link OfdLocks}.
 */
final class BackedLocks implements RangeLocks {
  /** Exclusive, and without waiting, on every Unix. */
  private static final int LOCK_EX_NB = 6;

  /** What macOS and the BSDs give in place of {@link Libc#EAGAIN}. */
  private static final int EWOULDBLOCK = 35;

  private final RangeLocks posix;
  private final Map<Long, Path> files;
  private final Map<Long, Integer> held = new HashMap<>();
  private final MemorySegment state = Libc.callState(Arena.ofAuto());

  /** Takes over the locks. The files must have no POSIX locks, with which a flock may collide. */
  BackedLocks(RangeLocks posix, Map<Long, Path> files) {
    this.posix = posix;
    this.files = files;
  }

  @Override
  public boolean tryLock(long position, boolean shared) throws IOException {
    if (!posix.tryLock(position, shared)) {
      return false;
    }
    boolean locked = false;
    try {
      locked = tryFlock(position);
      return locked;
    } finally {
      if (!locked) {
        unlock(position);
      }
    }
  }

  private boolean tryFlock(long position) throws IOException {
    Path file = files.get(position);
    // If the world has been moved, the next step says so.
    if (file == null || Files.notExists(file)) {
      return true;
    }
    int descriptor = Libc.get().open(file, Libc.O_RDONLY);
    held.put(position, descriptor);
    // After any other error the file system has no flock, and the POSIX lock is all there is.
    int errno = Libc.get().flock(state, descriptor, LOCK_EX_NB);
    return errno != Libc.EAGAIN && errno != EWOULDBLOCK;
  }

  @Override
  public void unlock(long position) throws IOException {
    Integer descriptor = held.remove(position);
    if (descriptor != null) {
      Libc.get().close(descriptor);
    }
    posix.unlock(position);
  }

  @Override
  public boolean isFree(long from, long to) throws IOException {
    return posix.isFree(from, to);
  }

  @Override
  public boolean hasExclusive(long from, long to) throws IOException {
    return posix.hasExclusive(from, to);
  }

  @Override
  public long firstLocked(long from, long to) throws IOException {
    return posix.firstLocked(from, to);
  }

  @Override
  public boolean canBeLost() {
    return true;
  }

  @Override
  public void close() throws IOException {
    held.values().forEach(descriptor -> Libc.get().close(descriptor));
    held.clear();
    posix.close();
  }
}
