package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Brings published revisions to the disk, whoever published them: on request, and by itself a few
 * times a second.
 *
 * <p>A process that has edited writes a durable record. Any other leaves that to such a writer if
 * one is alive, and otherwise fsyncs the published revision as it lies. That is as good, because an
 * opener accepts a published revision that is whole, and a new writer starts with a durable record.
 */
final class Flusher implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(200);
  private static final Duration POLL = Duration.ofMillis(2);

  private final Folder folder;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private final CountDownLatch closing = new CountDownLatch(1);
  private volatile @Nullable Checkpoints checkpoints;
  private volatile @Nullable Thread thread;

  /** The latest revision that this process has fsynced without a durable record. */
  private volatile long fsynced;

  Flusher(Folder folder, ControlFile control, WorldLocks locks, Revisions revisions) {
    this.folder = folder;
    this.control = control;
    this.locks = locks;
    this.revisions = revisions;
  }

  /** From now until it is closed, other processes can rely on this one for durable records. */
  void serve(Checkpoints writer) {
    if (checkpoints == null) {
      locks.addWriter();
      checkpoints = writer;
      start();
    }
  }

  /** Has an eye on a revision that a snapshot shows, in case its publisher dies. */
  void watch(long revision) {
    if (thread == null && !isDurable(revision)) {
      start();
    }
  }

  private synchronized void start() {
    if (thread == null && closing.getCount() > 0 && folder.flushesByItself()) {
      thread = Thread.ofPlatform().daemon().name("talus-flush").start(this::run);
    }
  }

  private void run() {
    boolean failing = false;
    while (awaitNextTurn()) {
      try {
        revisions.requireNotOverwritten();
        var _ = tryToFlush(revisions.newest());
        failing = false;
      } catch (RuntimeException | InternalError e) {
        // The next publish, flush or close throws it. A mapped file that is cut short is the error.
        if (!failing && e instanceof WorldException failure && failure.reason() == Reason.IO) {
          Leaks.warn("published edits are not reaching the disk: " + e.getMessage());
        }
        failing = true;
      }
    }
  }

  private boolean awaitNextTurn() {
    try {
      return !closing.await(INTERVAL.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      // Only closing the world ends this thread, since other processes rely on it.
      return true;
    }
  }

  /** Returns once all that has been published so far is durable. */
  void flush() {
    long wanted = revisions.newest();
    long start = System.nanoTime();
    while (!tryToFlush(wanted)) {
      if (System.nanoTime() - start > WorldLocks.FLUSH_PATIENCE.toNanos()) {
        throw locks.flushTimedOut();
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new WorldException(
            Reason.BUSY, "interrupted while waiting for a writer to flush " + folder.path());
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private boolean isDurable(long revision) {
    return revision <= fsynced || revision <= control.durable().revision();
  }

  private boolean tryToFlush(long wanted) {
    if (isDurable(wanted)) {
      return true;
    }
    Checkpoints writer = checkpoints;
    if (writer != null) {
      writer.flush();
    } else if (locks.hasWriter()) {
      return false;
    } else {
      fsyncAsItLies(wanted);
    }
    return true;
  }

  private void fsyncAsItLies(long wanted) {
    try (Revision newest = revisions.pinNewest(this)) {
      new Unflushed(folder, newest, control.durable()).fsync();
      folder.fsync(FileNames.CONTROL);
    } catch (WorldException e) {
      // A new writer may have deleted a file. A read-only medium refuses, and has nothing to fsync.
      if (!isDurable(wanted) && !(e.reason() == Reason.IO && folder.isOnReadOnlyMedium())) {
        throw e;
      }
    }
    fsynced = wanted;
  }

  @Override
  public void close() {
    Thread running;
    synchronized (this) {
      closing.countDown();
      running = thread;
    }
    boolean interrupted = false;
    while (running != null && running.isAlive()) {
      try {
        running.join();
      } catch (InterruptedException _) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (checkpoints != null) {
      locks.removeWriter();
    }
  }
}
