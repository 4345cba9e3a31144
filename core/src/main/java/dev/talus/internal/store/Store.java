package dev.talus.internal.store;

import dev.talus.Cursor;
import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.WorldHeader;
import dev.talus.internal.store.file.Disk;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.map.ChronicleIndex;
import java.lang.ref.Cleaner;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** An open world: its files, its readers and, unless it is read-only, its writer. */
public final class Store implements AutoCloseable {
  private static final long SHORTEST_POLL_NS = 100_000;
  private static final long LONGEST_POLL_NS = 5_000_000;

  private final Folder folder;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private final Flusher flusher;
  private @Nullable Writer writer;

  /** Held for the length of an edit, so that closing cannot pull the files from under one. */
  private final ReentrantLock editing = new ReentrantLock();

  private volatile boolean closed;
  private Cleaner.@Nullable Cleanable cleanable;

  private Store(Folder folder) {
    this.folder = folder;
    control = new ControlFile(folder);
    try {
      locks = WorldLocks.open(folder);
    } catch (RuntimeException e) {
      control.close();
      throw e;
    }
    revisions = new Revisions(folder, control, locks);
    flusher = new Flusher(folder, control, locks, revisions);
    folder.retain();
  }

  public static Store openReadOnly(Path directory) {
    requireWorld(directory);
    try (Folder folder = new Folder(directory, null)) {
      return open(folder, false);
    }
  }

  public static Store openForWriting(Path directory, Disk disk) {
    requireWorld(directory);
    ChronicleIndex.load();
    try (Folder folder = new Folder(directory, disk)) {
      folder.copyUp(FileNames.CONTROL);
      folder.list().stream().filter(FileNames::isOfPages).forEach(folder::copyUp);
      return open(folder, true);
    }
  }

  /** The folder stays the caller's to close. */
  static Store open(Folder folder, boolean writable) {
    Store store = new Store(folder);
    try {
      store.revisions.open();
      if (writable) {
        store.writer =
            new Writer(folder, store.control, store.locks, store.revisions, store.flusher);
      }
      return store;
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  private static void requireWorld(Path directory) {
    String problem;
    if (!Files.isDirectory(directory)) {
      problem = Files.exists(directory) ? "it is not a directory" : "it does not exist";
    } else if (!Files.isExecutable(directory)) {
      throw Failures.io(new AccessDeniedException(directory.toString()));
    } else if (Files.exists(directory.resolve(FileNames.UNFINISHED))) {
      problem = "its creation has not finished; if that was cut off, create it again";
    } else if (!Files.isRegularFile(directory.resolve(FileNames.CONTROL))) {
      problem = "it has no " + FileNames.CONTROL;
    } else {
      return;
    }
    throw new WorldException(Reason.NOT_A_WORLD, directory + " is not a Talus world: " + problem);
  }

  /** Closes the store, with a warning, if its holder is dropped while it is open. */
  public void closeWhenUnreachable(Object holder) {
    cleanable =
        Leaks.CLEANER.register(
            holder,
            () -> {
              if (!closed) {
                close();
                Leaks.warn(
                    folder.path()
                        + " was never closed, and stayed open until it was garbage collected");
              }
            });
  }

  public WorldHeader header() {
    return control.header();
  }

  public UUID identity() {
    return control.identity();
  }

  public Revision pinNewest() {
    return pinNewest(this);
  }

  /** The revision keeps the holder reachable. */
  public Revision pinNewest(Object holder) {
    revisions.requireInPlace();
    flusher.watch(revisions.newest());
    return revisions.pinNewest(holder);
  }

  public void flush() {
    revisions.requireInPlace();
    flusher.flush();
  }

  public OptionalLong oldestPin() {
    return locks.oldestPin(newest());
  }

  private long newest() {
    revisions.requireInPlace();
    return revisions.newest();
  }

  /**
   * Waits until the newest revision is another than a cursor's. It polls a word in the mapping,
   * which needs nothing from the writer, and more slowly the longer nothing happens.
   */
  public boolean awaitOtherThan(Cursor seen, Duration patience) throws InterruptedException {
    long start = System.nanoTime();
    long limitNs = TimeUnit.NANOSECONDS.convert(patience);
    while (newest() == seen.revision() && isOfThisWorld(seen)) {
      long waitedNs = System.nanoTime() - start;
      if (waitedNs >= limitNs) {
        return false;
      }
      long pauseNs = Math.clamp(waitedNs / 32, SHORTEST_POLL_NS, LONGEST_POLL_NS);
      TimeUnit.NANOSECONDS.sleep(Math.min(pauseNs, limitNs - waitedNs));
    }
    return true;
  }

  private boolean isOfThisWorld(Cursor cursor) {
    return control.durable().numbering().lineage().includes(cursor, header());
  }

  /**
   * Waits for the write lock. The same thread must close the transaction.
   *
   * @param durable whether its commit waits for the disk
   */
  public Transaction begin(Duration patience, boolean durable) {
    ensureOpen();
    if (writer == null) {
      throw new IllegalStateException(folder.path() + " was opened read-only");
    }
    lockForWriting(patience);
    Runnable unlock =
        () -> {
          try {
            locks.unlockForWriting();
          } finally {
            editing.unlock();
          }
        };
    Transaction transaction = null;
    editing.lock();
    try {
      ensureOpen();
      if (!durable) {
        ExitHook.add(this);
      }
      transaction = new Transaction(header().grid(), writer, writer.startEdit(durable), unlock);
      return transaction;
    } finally {
      if (transaction == null) {
        unlock.run();
      }
    }
  }

  public long compact(Duration patience) {
    try (Transaction transaction = begin(patience, true)) {
      return transaction.compact();
    }
  }

  /** Flushes, and unless someone is editing, records that nothing is left to lose. */
  void endPublishing() {
    Writer own = writer;
    if (closed || own == null || !own.hasEdited()) {
      return;
    }
    try {
      revisions.requireNotOverwritten();
      flusher.flush();
    } catch (WorldException e) {
      // Files that are gone, or are no longer this world's, cannot keep what was published.
      if (e.reason() == Reason.IO || e.reason() == Reason.BUSY) {
        throw e;
      }
      return;
    } catch (InternalError _) {
      // Nor can one that has been cut short under its mapping.
      return;
    }
    if (own.shouldEndPublishing()) {
      try (Transaction transaction = begin(Duration.ZERO, true)) {
        transaction.endPublishing();
      } catch (WorldException | IllegalStateException _) {
        // All that this costs is a gap in the numbers of the revisions after the next boot.
      }
    }
  }

  /** Returns the revision that was found to be whole. */
  public long verify() {
    ensureOpen();
    revisions.requireInPlace();
    try (Folder held = folder.retain()) {
      return Verification.of(held);
    }
  }

  private void lockForWriting(Duration patience) {
    try {
      locks.lockForWriting(patience);
    } catch (WorldException e) {
      // Closing the world ends a wait by closing the lock file.
      ensureOpen();
      throw e;
    }
  }

  private void ensureOpen() {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
  }

  /** Waits for a running edit, flushes, then closes every snapshot. */
  @Override
  public void close() {
    if (editing.isHeldByCurrentThread()) {
      throw new IllegalStateException("a world cannot be closed inside its own edit");
    }
    editing.lock();
    try {
      if (!closed) {
        try {
          endPublishing();
        } finally {
          closeFiles();
        }
      }
    } finally {
      editing.unlock();
    }
  }

  private void closeFiles() {
    closed = true;
    ExitHook.remove(this);
    if (cleanable != null) {
      cleanable.clean();
    }
    try (folder) {
      try (control;
          Writer _ = writer) {
        try {
          flusher.close();
        } finally {
          revisions.close();
        }
      } finally {
        locks.release();
      }
    }
  }
}
