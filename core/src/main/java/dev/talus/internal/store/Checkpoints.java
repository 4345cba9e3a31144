package dev.talus.internal.store;

import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.ControlWriter;
import dev.talus.internal.store.control.HighWaterMark;
import dev.talus.internal.store.control.Numbering;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import java.util.function.UnaryOperator;

/**
 * Writes the durable records, each after all that it names is on disk. They have a lock of their
 * own, so that a flush neither waits for an edit nor holds up a published one.
 */
final class Checkpoints implements AutoCloseable {
  private final Folder folder;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private final ControlWriter out;
  private volatile boolean failed;
  private boolean closed;

  Checkpoints(Folder folder, ControlFile control, WorldLocks locks, Revisions revisions) {
    this.folder = folder;
    this.control = control;
    this.locks = locks;
    this.revisions = revisions;
    out = new ControlWriter(folder);
  }

  /** Whether the last attempt to fsync a published revision failed. */
  boolean hasFailed() {
    return failed;
  }

  /** Finishes or undoes a record whose writer died. */
  void settle() {
    locked(() -> {});
  }

  /** Makes the newest revision durable. */
  void flush() {
    locked(
        () -> {
          try (Revision newest = revisions.pinNewest(this)) {
            if (newest.number() > control.durable().revision()) {
              append(newest, newest.commit().with(control.durable().numbering()));
            }
          }
          failed = false;
        });
  }

  /** Writes the newest revision's record again, with a change. Needs the write lock. */
  void amend(Revision newest, UnaryOperator<Numbering> change) {
    locked(() -> append(newest, newest.commit().with(change.apply(control.durable().numbering()))));
  }

  /** Commits an edit whose own writes are durable. Needs the write lock. */
  void commit(Revision base, Commit next) {
    locked(() -> append(base, next));
  }

  private synchronized void locked(Runnable work) {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
    locks.lockForFlushing();
    try {
      revisions.requireNotOverwritten();
      adoptNewestRecord();
      eraseTornRecord();
      work.run();
    } finally {
      locks.unlockForFlushing();
    }
  }

  /** A writer may have died after writing its record and before its fsync, or before saying so. */
  private void adoptNewestRecord() {
    long recorded = control.newestRecorded();
    if (recorded > control.fsyncedSerial()) {
      // Written again, because after a failed fsync the system takes it to be on the disk.
      out.writeDurable(recorded, control.recordBytes(recorded));
      out.fsync();
      out.markFsynced(recorded);
    }
  }

  /** A second cut could otherwise supply just the sectors that the first one left out. */
  private void eraseTornRecord() {
    long next = control.serial() + 1;
    if (control.isTorn(next)) {
      out.eraseDurable(next);
      out.fsync();
    }
  }

  private void append(Revision base, Commit commit) {
    Commit durable = control.durable();
    if (base.number() > durable.revision()) {
      Unflushed unflushed = new Unflushed(folder, base, durable);
      if (failed) {
        unflushed.writeAgain();
      }
      try {
        unflushed.fsync();
      } catch (RuntimeException e) {
        failed = true;
        throw e;
      }
      revisions.requireNotOverwritten();
    }
    long serial = control.serial() + 1;
    out.writeHistory(serial - 1, control.recordChecksum(serial - 1));
    out.writeDurable(serial, commit);
    out.fsync();
    out.markFsynced(serial);
    HighWaterMark.raise(folder, commit);
    failed = false;
    // Has the record remembered, by which a world that is copied over this one shows.
    var _ = control.durable();
  }

  @Override
  public synchronized void close() {
    closed = true;
    out.close();
  }
}
