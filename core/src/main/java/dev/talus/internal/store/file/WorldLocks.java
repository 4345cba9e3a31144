package dev.talus.internal.store.file;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The operating-system locks of one world: its pins, its write, flush and creation locks, and the
 * signs of its living writers.
 *
 * <p>They may be {@link ChannelLocks}, which a second handle to the file can drop. So a JVM has one
 * instance for each world, which counts its users.
 */
public final class WorldLocks {
  private static final long CREATION_BYTE = 0;
  private static final long QUEUE_BYTE = 1;
  private static final long WRITE_BYTE = 2;
  private static final long FLUSH_BYTE = 3;
  private static final long FIRST_PIN_BYTE = 16;

  /** A process that has edited holds one byte between these two, which it picks at random. */
  private static final long WRITERS_START = 1L << 62;

  private static final long WRITERS_END = WRITERS_START + (1L << 32);

  /** A flush takes as long as the disk does, unless its process has been stopped. */
  public static final Duration FLUSH_PATIENCE = Duration.ofMinutes(1);

  private static final Duration QUEUE_PATIENCE = Duration.ofMillis(250);
  private static final Duration SHORTEST_PAUSE = Duration.ofNanos(20_000);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(1);

  private static final Map<Object, WorldLocks> OPEN = new HashMap<>();

  private final Object fileKey;
  private final Path directory;
  private final FileLock guard;
  private final RangeLocks shared;
  private @Nullable RangeLocks exclusive;
  private int users;
  private boolean creating;
  private final NavigableMap<Long, Integer> pinCounts = new TreeMap<>();
  private final ReentrantLock writerInThisJvm = new ReentrantLock(true);
  private final ReentrantLock flusherInThisJvm = new ReentrantLock(true);
  private int writers;
  private long writerByte;

  private WorldLocks(Object fileKey, Folder folder) throws IOException {
    this.fileKey = fileKey;
    this.directory = folder.path();
    FileChannel guardChannel = folder.heldChannel(FileNames.GUARD);
    try {
      guard = lockGuard(guardChannel, folder);
      shared = RangeLocks.open(folder, FileNames.LOCKS, false);
    } catch (IOException | RuntimeException e) {
      guardChannel.close();
      throw e;
    }
  }

  /** A copy of this class in another class loader shows here, before it can drop our locks. */
  private static FileLock lockGuard(FileChannel channel, Folder folder) throws IOException {
    try {
      FileLock lock = channel.tryLock(0, 1, true);
      if (lock == null) {
        throw new WorldException(
            Reason.BUSY, "another program has locked " + folder.path(FileNames.GUARD));
      }
      return lock;
    } catch (OverlappingFileLockException _) {
      throw new WorldException(
          Reason.JVM_SETUP,
          folder.path() + " is open in another class loader of this JVM: load Talus only once");
    }
  }

  public static WorldLocks open(Folder folder) {
    Object fileKey = folder.keys().of(FileNames.LOCKS);
    synchronized (OPEN) {
      WorldLocks locks =
          OPEN.computeIfAbsent(fileKey, _ -> folder.call(() -> new WorldLocks(fileKey, folder)));
      locks.users++;
      return locks;
    }
  }

  /** If not, other processes lock the new file, and see none of these locks. */
  public boolean isSameFile(Folder folder) {
    return folder.keys().ifSame(FileNames.LOCKS, fileKey) != null;
  }

  /** Exclusive locks need the file to be open for writing. */
  public synchronized void allowExclusive(Folder folder) {
    if (exclusive == null) {
      RangeLocks locks = folder.call(() -> RangeLocks.open(folder, FileNames.LOCKS, true));
      exclusive =
          locks.canBeLost()
              ? new BackedLocks(
                  locks, Map.of(WRITE_BYTE, directory, FLUSH_BYTE, folder.path(FileNames.CONTROL)))
              : locks;
    }
  }

  public void release() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(fileKey);
        closeFiles();
      }
    }
  }

  private synchronized void closeFiles() {
    // The guard goes last.
    try (Closeable _ = guard.channel();
        Closeable _ = exclusive) {
      shared.close();
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  /** Whether code in this JVM that reads the world's folder would drop the pins. */
  public boolean pinsCanBeLost() {
    return shared.canBeLost();
  }

  /** Fails only while a writer asks whether the revision is pinned, so only for an old one. */
  public synchronized boolean tryPin(long revision) {
    if (!pinCounts.containsKey(revision) && !tryLock(shared, FIRST_PIN_BYTE + revision, true)) {
      return false;
    }
    pinCounts.merge(revision, 1, Integer::sum);
    return true;
  }

  public synchronized void unpin(long revision) {
    if (pinCounts.computeIfPresent(revision, (_, count) -> count > 1 ? count - 1 : null) == null) {
      unlock(shared, FIRST_PIN_BYTE + revision);
    }
  }

  /** Whether no process pins a revision from {@code from} up to but not including {@code to}. */
  public synchronized boolean isUnpinned(long from, long to) {
    try {
      return pinCounts.subMap(from, to).isEmpty()
          && exclusive().isFree(FIRST_PIN_BYTE + from, FIRST_PIN_BYTE + to);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  /** The oldest revision up to the newest that any process pins. */
  public synchronized OptionalLong oldestPin(long newest) {
    long limit = pinCounts.isEmpty() ? newest + 1 : pinCounts.firstKey();
    try {
      long oldest = shared.firstLocked(FIRST_PIN_BYTE, FIRST_PIN_BYTE + limit) - FIRST_PIN_BYTE;
      return oldest > newest ? OptionalLong.empty() : OptionalLong.of(oldest);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  /** Returns false if someone else is creating the world. */
  public synchronized boolean tryLockCreation() {
    if (creating) {
      return false;
    }
    creating = tryLockExclusive(CREATION_BYTE);
    return creating;
  }

  public synchronized void unlockCreation() {
    creating = false;
    unlock(exclusive(), CREATION_BYTE);
  }

  /** Waits for the write lock, which the same thread must give up. */
  public void lockForWriting(Duration patience) {
    if (writerInThisJvm.isHeldByCurrentThread()) {
      throw new IllegalStateException("an edit of " + directory + " is inside another");
    }
    long start = System.nanoTime();
    long limitNs = TimeUnit.NANOSECONDS.convert(patience);
    try {
      if (!writerInThisJvm.tryLock(limitNs, TimeUnit.NANOSECONDS)) {
        throw timedOut(limitNs);
      }
      try {
        awaitOtherProcesses(start, limitNs);
      } catch (InterruptedException | RuntimeException e) {
        writerInThisJvm.unlock();
        throw e;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new WorldException(Reason.BUSY, "interrupted while waiting to edit " + directory);
    }
  }

  /**
   * Whoever waits holds the queue byte, so a writer in a tight loop cannot starve the others. The
   * queue is given up on after a while, since its holder may be a stopped process.
   */
  private void awaitOtherProcesses(long start, long limitNs) throws InterruptedException {
    boolean queued = await(QUEUE_BYTE, start, Math.min(limitNs, QUEUE_PATIENCE.toNanos()));
    try {
      if (!await(WRITE_BYTE, start, limitNs)) {
        throw timedOut(limitNs);
      }
    } finally {
      if (queued) {
        unlock(exclusive(), QUEUE_BYTE);
      }
    }
  }

  public void unlockForWriting() {
    try {
      unlock(exclusive(), WRITE_BYTE);
    } finally {
      writerInThisJvm.unlock();
    }
  }

  /** Waits for the right to write a durable record. An interrupt must not fail a commit. */
  @SuppressWarnings("LockNotBeforeTry") // It stays locked on success.
  public void lockForFlushing() {
    flusherInThisJvm.lock();
    boolean locked = false;
    try {
      locked = awaitUninterruptibly(FLUSH_BYTE);
    } finally {
      if (!locked) {
        flusherInThisJvm.unlock();
      }
    }
    if (!locked) {
      throw flushTimedOut();
    }
  }

  public void unlockForFlushing() {
    try {
      unlock(exclusive(), FLUSH_BYTE);
    } finally {
      flusherInThisJvm.unlock();
    }
  }

  public WorldException flushTimedOut() {
    return new WorldException(
        Reason.BUSY,
        "another process has still not flushed %s after %s ms"
            .formatted(directory, FLUSH_PATIENCE.toMillis()));
  }

  private boolean awaitUninterruptibly(long position) {
    long start = System.nanoTime();
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return await(position, start, FLUSH_PATIENCE.toNanos());
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Shows all processes that one more writer is alive, and flushes what anyone publishes. */
  public synchronized void addWriter() {
    long start = System.nanoTime();
    while (writers == 0) {
      writerByte = ThreadLocalRandom.current().nextLong(WRITERS_START + 1, WRITERS_END - 1);
      // A reader without native access locks them all for an instant, to look for writers.
      if (tryLockExclusive(writerByte)) {
        break;
      }
      if (System.nanoTime() - start > FLUSH_PATIENCE.toNanos()) {
        throw timedOut(FLUSH_PATIENCE.toNanos());
      }
      LockSupport.parkNanos(LONGEST_PAUSE.toNanos());
    }
    writers++;
  }

  public synchronized void removeWriter() {
    if (--writers == 0) {
      unlock(exclusive(), writerByte);
    }
  }

  /** Needs only read permission. */
  public synchronized boolean hasWriter() {
    return writers > 0 || hasWriterBetween(WRITERS_START, WRITERS_END);
  }

  /** For a writer that has been added: whether there is another. */
  public synchronized boolean hasSeveralWriters() {
    return writers > 1
        || hasWriterBetween(WRITERS_START, writerByte)
        || hasWriterBetween(writerByte + 1, WRITERS_END);
  }

  private boolean hasWriterBetween(long from, long to) {
    try {
      return shared.hasExclusive(from, to);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  /** Returns false when the time is up. */
  private boolean await(long position, long start, long limitNs) throws InterruptedException {
    for (Duration pause = SHORTEST_PAUSE; !tryLockExclusive(position); ) {
      if (System.nanoTime() - start >= limitNs) {
        return false;
      }
      Thread.sleep(pause);
      pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
    }
    return true;
  }

  private WorldException timedOut(long limitNs) {
    return new WorldException(
        Reason.BUSY,
        "%s is still being edited by someone else after %s ms"
            .formatted(directory, TimeUnit.NANOSECONDS.toMillis(limitNs)));
  }

  private synchronized RangeLocks exclusive() {
    return Objects.requireNonNull(exclusive);
  }

  private boolean tryLockExclusive(long position) {
    return tryLock(exclusive(), position, false);
  }

  private synchronized boolean tryLock(RangeLocks locks, long position, boolean isShared) {
    try {
      return locks.tryLock(position, isShared);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }

  private synchronized void unlock(RangeLocks locks, long position) {
    try {
      locks.unlock(position);
    } catch (IOException e) {
      throw Failures.io(e);
    }
  }
}
