package dev.talus.internal.store;

import dev.talus.internal.store.StoreException.Kind;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The operating-system locks of one world, which the system frees when their process dies.
 *
 * <p>Such locks belong to the whole process, and closing any channel to their file drops them all.
 * So a JVM has one instance for each world, which counts its users. Only {@code tryLock} is used,
 * because it neither blocks nor closes the channel of an interrupted thread.
 */
final class WorldLocks {
  private static final long CREATION_BYTE = 0;
  private static final long QUEUE_BYTE = 1;
  private static final long TURN_BYTE = 2;
  private static final long FIRST_PIN_BYTE = 16;

  private static final Duration QUEUE_PATIENCE = Duration.ofMillis(250);
  private static final Duration SHORTEST_PAUSE = Duration.ofNanos(20_000);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(1);

  private static final Map<Object, WorldLocks> OPEN = new HashMap<>();

  private final Object fileKey;
  private final WorldFiles files;
  private final FileLock guard;
  private final FileChannel readChannel;
  private @Nullable FileChannel writeChannel;
  private int users;
  private final NavigableMap<Long, SharedPin> pins = new TreeMap<>();
  private final ReentrantLock turnInThisJvm = new ReentrantLock(true);

  private static final class SharedPin {
    final FileLock lock;
    int holders;

    SharedPin(FileLock lock) {
      this.lock = lock;
    }
  }

  private WorldLocks(Object fileKey, WorldFiles files) throws IOException {
    this.fileKey = fileKey;
    this.files = files;
    FileChannel guardChannel = FileChannel.open(files.guard());
    try {
      guard = lockGuard(guardChannel, files);
      readChannel = FileChannel.open(files.locks());
    } catch (IOException e) {
      guardChannel.close();
      throw e;
    }
  }

  /** A copy of this class in another class loader shows here, before it can drop our locks. */
  private static FileLock lockGuard(FileChannel channel, WorldFiles files) throws IOException {
    try {
      FileLock lock = channel.tryLock(0, 1, true);
      if (lock == null) {
        throw new StoreException(Kind.BUSY, "another program has locked " + files.guard());
      }
      return lock;
    } catch (OverlappingFileLockException _) {
      throw new StoreException(
          Kind.JVM_SETUP,
          files.directory() + " is open in another class loader of this JVM: load Talus only once");
    }
  }

  static WorldLocks open(WorldFiles files) throws IOException {
    try {
      Object key = Files.readAttributes(files.locks(), BasicFileAttributes.class).fileKey();
      Object fileKey = key != null ? key : files.locks().toRealPath();
      synchronized (OPEN) {
        WorldLocks locks = OPEN.get(fileKey);
        if (locks == null) {
          locks = new WorldLocks(fileKey, files);
          OPEN.put(fileKey, locks);
        }
        locks.users++;
        return locks;
      }
    } catch (NoSuchFileException e) {
      throw StoreException.damaged(Path.of(e.getFile()), "it is missing; an empty file will do");
    }
  }

  /** Exclusive locks need a channel that is open for writing. */
  synchronized void allowExclusive(WorldFiles through) throws IOException {
    if (writeChannel == null) {
      writeChannel = FileChannel.open(through.locks(), StandardOpenOption.WRITE);
    }
  }

  void release() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(fileKey);
        // The guard goes last.
        try (FileChannel _ = guard.channel();
            FileChannel _ = readChannel) {
          if (writeChannel != null) {
            writeChannel.close();
          }
        }
      }
    }
  }

  /** Fails only while a writer asks whether the revision is pinned, so only for an old one. */
  synchronized boolean tryPin(long revision) throws IOException {
    SharedPin pin = pins.get(revision);
    if (pin == null) {
      FileLock lock = readChannel.tryLock(FIRST_PIN_BYTE + revision, 1, true);
      if (lock == null) {
        return false;
      }
      pin = new SharedPin(lock);
      pins.put(revision, pin);
    }
    pin.holders++;
    return true;
  }

  synchronized void unpin(long revision) throws IOException {
    SharedPin pin = Objects.requireNonNull(pins.get(revision));
    if (--pin.holders == 0) {
      pins.remove(revision);
      pin.lock.release();
    }
  }

  /** Whether no process pins a revision from {@code from} up to but not including {@code to}. */
  synchronized boolean isUnpinned(long from, long to) throws IOException {
    if (!pins.subMap(from, to).isEmpty()) {
      return false;
    }
    try (FileLock probe = tryExclusive(FIRST_PIN_BYTE + from, to - from)) {
      return probe != null;
    }
  }

  /** The right to create the world, or null if someone else is doing so. */
  @Nullable FileLock tryLockCreation() throws IOException {
    try {
      return tryExclusive(CREATION_BYTE, 1);
    } catch (OverlappingFileLockException _) {
      return null;
    }
  }

  /** The right to edit, held by the thread that took it. */
  final class Turn implements AutoCloseable {
    private final FileLock lock;

    private Turn(FileLock lock) {
      this.lock = lock;
    }

    @Override
    public void close() throws IOException {
      try {
        lock.release();
      } finally {
        turnInThisJvm.unlock();
      }
    }
  }

  Turn takeTurn(Duration patience) throws IOException {
    if (turnInThisJvm.isHeldByCurrentThread()) {
      throw new IllegalStateException("an edit of " + files.directory() + " is inside another");
    }
    long start = System.nanoTime();
    long limitNs = TimeUnit.NANOSECONDS.convert(patience);
    try {
      if (!turnInThisJvm.tryLock(limitNs, TimeUnit.NANOSECONDS)) {
        throw timedOut(limitNs);
      }
      // Whoever waits holds the queue byte, so a writer in a tight loop cannot starve the others.
      // The queue is given up on after a while, since its holder may be a stopped process.
      try (FileLock _ = await(QUEUE_BYTE, start, Math.min(limitNs, QUEUE_PATIENCE.toNanos()))) {
        FileLock turn = await(TURN_BYTE, start, limitNs);
        if (turn == null) {
          throw timedOut(limitNs);
        }
        return new Turn(turn);
      } catch (IOException | InterruptedException | RuntimeException e) {
        turnInThisJvm.unlock();
        throw e;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new StoreException(Kind.BUSY, "interrupted while waiting to edit " + files.directory());
    }
  }

  /** Returns null when the time is up. */
  private @Nullable FileLock await(long position, long start, long limitNs)
      throws IOException, InterruptedException {
    for (Duration pause = SHORTEST_PAUSE; ; ) {
      FileLock lock = tryExclusive(position, 1);
      if (lock != null || System.nanoTime() - start >= limitNs) {
        return lock;
      }
      Thread.sleep(pause);
      pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
    }
  }

  private StoreException timedOut(long limitNs) {
    return new StoreException(
        Kind.BUSY,
        "%s is still being edited by someone else after %s ms"
            .formatted(files.directory(), TimeUnit.NANOSECONDS.toMillis(limitNs)));
  }

  private synchronized @Nullable FileLock tryExclusive(long position, long size)
      throws IOException {
    return Objects.requireNonNull(writeChannel).tryLock(position, size, false);
  }
}
