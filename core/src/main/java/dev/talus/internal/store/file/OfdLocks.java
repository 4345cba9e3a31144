package dev.talus.internal.store.file;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;

/**
 * Linux's open-file-description locks. They belong to one descriptor, so nothing else in the
 * process can drop them, and they conflict with POSIX locks as they do with each other.
 */
final class OfdLocks implements RangeLocks {
  private static final int F_OFD_GETLK = 36;
  private static final int F_OFD_SETLK = 37;
  private static final short F_RDLCK = 0;
  private static final short F_WRLCK = 1;
  private static final short F_UNLCK = 2;

  // The layout of struct flock.
  private static final int TYPE = 0;
  private static final int START = 8;
  private static final int LENGTH = 16;
  private static final int PID = 24;
  private static final int FLOCK_BYTES = 32;

  private final Libc libc = Libc.get();
  private final Arena arena = Arena.ofAuto();
  private final MemorySegment flock = arena.allocate(FLOCK_BYTES, Long.BYTES);
  private final MemorySegment state = Libc.callState(arena);
  private final Path file;
  private final int descriptor;
  private boolean closed;

  OfdLocks(Path file, boolean writable) throws IOException {
    this.file = file;
    this.descriptor = libc.open(file, writable ? Libc.O_RDWR : Libc.O_RDONLY);
  }

  @Override
  public boolean tryLock(long position, boolean shared) throws IOException {
    return request(F_OFD_SETLK, shared ? F_RDLCK : F_WRLCK, position, 1);
  }

  @Override
  public void unlock(long position) throws IOException {
    if (!closed) {
      request(F_OFD_SETLK, F_UNLCK, position, 1);
    }
  }

  @Override
  public boolean isFree(long from, long to) throws IOException {
    request(F_OFD_GETLK, F_WRLCK, from, to - from);
    return flock.get(JAVA_SHORT, TYPE) == F_UNLCK;
  }

  @Override
  public boolean hasExclusive(long from, long to) throws IOException {
    request(F_OFD_GETLK, F_RDLCK, from, to - from);
    return flock.get(JAVA_SHORT, TYPE) != F_UNLCK;
  }

  /** The system names any one lock in the way, so this asks again below it. */
  @Override
  public long firstLocked(long from, long to) throws IOException {
    long first = to;
    while (first > from && !isFree(from, first)) {
      first = Math.max(from, flock.get(JAVA_LONG, START));
    }
    return first;
  }

  private boolean request(int command, short type, long start, long length) throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    flock.set(JAVA_SHORT, TYPE, type);
    flock.set(JAVA_LONG, START, start);
    flock.set(JAVA_LONG, LENGTH, length);
    flock.set(JAVA_INT, PID, 0);
    int errno = libc.fcntl(state, descriptor, command, flock);
    if (errno != 0 && (command != F_OFD_SETLK || (errno != Libc.EAGAIN && errno != Libc.EACCES))) {
      throw Libc.failure(file, errno);
    }
    return errno == 0;
  }

  @Override
  public boolean canBeLost() {
    return false;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      libc.close(descriptor);
    }
  }
}
