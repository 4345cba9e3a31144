package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.WorldException.Reason;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.Lineage;
import dev.talus.internal.store.control.WorldHeader;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.map.Generation;
import dev.talus.internal.store.town.TownName;
import dev.talus.internal.store.town.TownReader;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The reader's side of the protocol: finds the newest revision and pins it, without waiting. */
final class Revisions {
  private final Folder folder;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Loader loader;
  private TownReader towns;
  private final Set<Pin> pins = new HashSet<>();

  /** A published revision that a power cut had left in part when the world was opened. */
  private long refused = -1;

  private @Nullable Loaded latest;
  private boolean closed;
  private boolean replaced;
  private boolean warned;

  /** What all the snapshots of one revision share. */
  record Loaded(Loader.Pages pages, Watch watch, TownReader.Lazy town) {
    long number() {
      return pages.commit().revision();
    }

    Generation generation() {
      return pages.generation();
    }
  }

  Revisions(Folder folder, ControlFile control, WorldLocks locks) {
    this.folder = folder;
    this.control = control;
    this.locks = locks;
    this.towns = new TownReader(folder, this::pinsMayBeUnseen);
    this.loader = new Loader(folder, control);
  }

  /** Decides which revision the world opens at, and checks that it can be read. */
  synchronized void open() {
    if (control.openedOnUnconfirmedRecord()) {
      fsyncRecords();
    }
    long published = control.published();
    if (published > control.durable().revision()) {
      refuseUnlessWhole(published);
    }
    pinNewest(this).close();
  }

  private void refuseUnlessWhole(long published) {
    try (Revision newest = pinNewest(this)) {
      // If it has moved on, a writer is alive, and has seen to this.
      if (newest.number() == published) {
        new Unflushed(folder, newest, control.durable()).check();
      }
    } catch (WorldException e) {
      if (e.reason() == Reason.NOT_A_WORLD) {
        // Unless this agrees, a writer has refused the revision too, and is overwriting it.
        requireInPlace();
      } else if (e.reason() != Reason.DAMAGED && e.reason() != Reason.SNAPSHOT_LOST) {
        throw e;
      }
      refused = published;
      forgetLatest();
      towns = new TownReader(folder, this::pinsMayBeUnseen);
    }
  }

  /** Whether the world is at its durable revision although a later one was published. */
  synchronized boolean hasRefusedPublished() {
    return control.published() == refused && refused > control.durable().revision();
  }

  /**
   * The writer may not have fsynced that record yet. If a power cut then took it back, its number
   * would be used again, and a cursor from this reader would miss those changes.
   */
  private void fsyncRecords() {
    try {
      folder.fsync(FileNames.CONTROL);
    } catch (WorldException _) {
      // A read-only medium refuses, and has nothing to fsync.
    }
  }

  Folder folder() {
    return folder;
  }

  WorldHeader header() {
    return control.header();
  }

  private boolean pinsMayBeUnseen() {
    return locks.pinsCanBeLost() || !locks.isSameFile(folder);
  }

  /** Fails if the world has been moved, deleted or copied over since it was opened. */
  void requireInPlace() {
    ensureOpen();
    // Outside the monitor, so that threads do not queue for a system call.
    control.requireInPlace();
    synchronized (this) {
      ensureOpen();
      requireNotOverwritten();
    }
  }

  /** The part of {@link #requireInPlace} that needs no system call. */
  synchronized void requireNotOverwritten() {
    if (replaced || control.isOverwritten()) {
      endSnapshots();
      throw Failures.replaced(folder.path());
    }
  }

  /** For a writer, which would otherwise edit at the same time as others. */
  synchronized void requireSameLockFile() {
    if (!locks.isSameFile(folder)) {
      endSnapshots();
      throw Failures.replaced(folder.path(FileNames.LOCKS));
    }
  }

  /** Their pages are overwritten, or their pins no longer seen. */
  private void endSnapshots() {
    replaced = true;
    pins.forEach(pin -> pin.tell(Revision::markReplaced));
  }

  /** The revision keeps its holder reachable. */
  synchronized Revision pinNewest(Object holder) {
    ensureOpen();
    while (true) {
      long number = newest();
      try {
        Revision revision = pinIfStillNewest(number, holder);
        if (revision != null) {
          return revision;
        }
      } catch (WorldException e) {
        // A later commit may have replaced the record or the generation, which is no damage.
        if (newest() == number) {
          throw e;
        }
      }
    }
  }

  private synchronized void ensureOpen() {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
  }

  /** The revision that a snapshot would get now. */
  synchronized long newest() {
    ensureOpen();
    long published = control.published();
    return Math.max(published == refused ? -1 : published, control.durable().revision());
  }

  /**
   * A writer reuses the pages of a revision only after committing a later one and then finding no
   * pin. So a pin holds if its revision is still the newest after it was taken.
   */
  private @Nullable Revision pinIfStillNewest(long number, Object holder) {
    if (!locks.tryPin(number)) {
      throw new WorldException(
          Reason.BUSY, "another program has locked " + folder.path(FileNames.LOCKS));
    }
    Revision revision = null;
    try {
      long reusesSoFar = control.reuseLog().count();
      Lineage lineage = control.durable().numbering().lineage();
      if (newest() == number) {
        revision = new Revision(this, load(number, reusesSoFar), lineage, holder);
      }
      return revision;
    } finally {
      if (revision == null) {
        locks.unpin(number);
      }
    }
  }

  /**
   * A town that is read when first asked for, and shared with the latest revision if that has it
   * too.
   */
  synchronized TownReader.Lazy town(TownName name) {
    return latest != null && latest.town.name.equals(name) ? latest.town : towns.new Lazy(name);
  }

  private Loaded load(long number, long reusesSoFar) {
    Loaded before = latest;
    // A migration keeps the number, and ends the need for private pages.
    if (before != null
        && before.number() == number
        && (!before.generation().isOfFormatOne() || control.isFormatOne())) {
      return before;
    }
    if (before != null && number < before.number()) {
      // Only a copy from before that revision was published goes back.
      endSnapshots();
      throw Failures.replaced(folder.path());
    }
    Commit commit = control.commit(number);
    Loader.Pages pages = loader.load(before == null ? null : before.pages, commit);
    Loaded after;
    try {
      Watch watch = new Watch(folder, control, locks, pages, reusesSoFar);
      after = new Loaded(pages, watch, town(commit.town()));
    } catch (RuntimeException e) {
      pages.generation().release();
      throw e;
    }
    latest = after;
    if (before != null) {
      if (after.generation().sharesFilesWith(before.generation())) {
        before.generation().release();
      } else {
        before.generation().retire(after.generation());
      }
    }
    return after;
  }

  /** What a revision holds. It refers to the revision weakly, so that a dropped one shows. */
  final class Pin {
    private final WeakReference<Revision> revision;
    private final long number;
    private final Generation generation;
    private final Cleaner.Cleanable cleanable;

    Pin(Revision revision, long number, Generation generation) {
      this.revision = new WeakReference<>(revision);
      this.number = number;
      this.generation = generation.retain();
      this.cleanable = Leaks.CLEANER.register(revision, this::releaseIfDropped);
      pins.add(this);
    }

    private void tell(Consumer<Revision> news) {
      Revision reachable = revision.get();
      if (reachable != null) {
        news.accept(reachable);
      }
    }

    void close() {
      try {
        release(this);
      } finally {
        cleanable.clean();
      }
    }

    private void releaseIfDropped() {
      if (release(this) && isFirstLeak()) {
        Leaks.warn(
            "a snapshot of revision %s of %s was never closed, and held disk space until it was"
                    .formatted(number, folder.path())
                + " garbage collected; further ones are released without a warning");
      }
    }
  }

  private synchronized boolean isFirstLeak() {
    boolean first = !warned;
    warned = true;
    return first;
  }

  /** Returns false if it had been released before. */
  private synchronized boolean release(Pin pin) {
    if (!pins.remove(pin)) {
      return false;
    }
    pin.tell(Revision::markClosed);
    pin.generation.release();
    locks.unpin(pin.number);
    return true;
  }

  synchronized void close() {
    closed = true;
    List.copyOf(pins).forEach(Pin::close);
    forgetLatest();
  }

  private void forgetLatest() {
    if (latest != null) {
      latest.generation().release();
      latest = null;
    }
  }
}
