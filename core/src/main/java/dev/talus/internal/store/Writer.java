package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.store.file.FileNames;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.OutputFile;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.town.TownName;
import dev.talus.internal.store.town.TownReader;
import dev.talus.internal.store.town.TownWriter;
import dev.talus.internal.town.TownDraft;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The writer's side of the protocol. Every method but {@link #close} needs the write lock. */
final class Writer implements AutoCloseable {
  private final Folder folder;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private final TownWriter towns;
  private final OutputFile controlOut;
  private @Nullable Slots slots;

  /** After a power cut the busy word proves nothing, so the first edit counts as unclean. */
  private boolean recovered;

  private boolean wrote;

  /** The town of the edit's base, and then of its commit. */
  private TownReader.Lazy newestTown;

  /** The revisions that this edit last named in the reuse log, as from and to. */
  private long announcedFrom;

  private long announcedTo;

  /** Every edit's first draft, so that a small edit allocates no page. */
  final byte[] draft = new byte[PageLayout.BYTES];

  Writer(Folder folder, ControlFile control, WorldLocks locks, Revisions revisions) {
    this.folder = folder;
    this.control = control;
    this.locks = locks;
    this.revisions = revisions;
    this.towns = new TownWriter(folder, locks);
    newestTown = revisions.town(TownName.NONE);
    locks.allowExclusive(folder);
    controlOut = folder.write(FileNames.CONTROL);
  }

  /** Clears up after an edit that did not finish, and pins the revision to build on. */
  Revision startEdit() {
    revisions.requireInPlace();
    revisions.requireSameLockFile();
    announcedTo = 0;
    boolean unclean = !recovered || control.isBusy() || control.published() < 0;
    if (unclean) {
      adoptNewestRecord();
    }
    Revision base = revisions.pinNewest(this);
    try {
      Commit commit = base.commit();
      base.generation().checkLength();
      base.generation().requireSameFile();
      if (slots == null
          || !slots.generation().shape().equals(commit.shape())
          || slots.count() > commit.slots()) {
        dropSlots();
        slots = new Slots(folder, base.generation().retain());
      }
      slots.generation().requireSameFile();
      slots.startEdit(commit.slots(), commit.indexChecksum());
      towns.garbage().startEdit(commit.town());
      newestTown = base.townFiles();
      if (unclean) {
        // Otherwise the next commit would publish a dead writer's half edit with its own.
        slots.invalidateAbove(commit.revision());
        eraseTornRecord(commit.revision() + 1);
        deleteGenerationsExcept(commit.shape().generation());
        towns.garbage().recover(commit.town());
        control.reuseLog().overrun(controlOut);
        // Opening may have had an overlay file system copy files up, which makes new entries.
        folder.fsync();
        ControlFile.markIdle(controlOut);
        recovered = true;
      }
      control.writeHistory(controlOut, commit.revision());
      return base;
    } catch (RuntimeException e) {
      base.close();
      throw e;
    }
  }

  /**
   * A writer may have died after writing its record and before its fsync, or before publishing it.
   */
  private void adoptNewestRecord() {
    long recorded = control.newestRecorded();
    if (recorded > control.published()) {
      // Written again, because after a failed fsync the system takes it to be on the disk.
      ControlFile.writeCommit(controlOut, control.commit(recorded));
      controlOut.fsync();
      ControlFile.publish(controlOut, recorded);
    }
  }

  /** A second cut could otherwise supply just the sectors that the first one left out. */
  private void eraseTornRecord(long revision) {
    if (control.isTorn(revision)) {
      ControlFile.eraseCommit(controlOut, revision);
      controlOut.fsync();
    }
  }

  /** Comes before each step that writes, since files may be copied over the world at any time. */
  private void beforeWriting() {
    revisions.requireNotOverwritten();
    if (!wrote) {
      wrote = true;
      ControlFile.markBusy(controlOut);
    }
  }

  Generation generation() {
    return slots().generation();
  }

  /** Writes a page into a copy that no revision reads, and returns that copy's row. */
  Row writeToSpare(int page, byte[] content) {
    beforeWriting();
    List<Row> copies = new ArrayList<>(slots().copies(page));
    copies.sort(Comparator.comparingLong(Row::stamp));
    // The newest spare differs least. The last copy is the one in use, unless none is stamped.
    for (int n = copies.size() - 1; n >= 0; n--) {
      Row copy = copies.get(n);
      boolean replaced = n + 1 < copies.size();
      if (copy.isUnused()
          || (replaced && locks.isUnpinned(copy.stamp(), copies.get(n + 1).stamp()))) {
        Row spare = Row.unused(copy.slot(), copy.key());
        slots().write(spare);
        if (copy.isUnused()) {
          // Its edit failed, perhaps in an fsync, after which the cache can differ from the disk.
          slots().replace(spare.slot(), content);
        } else {
          announceReuse(copy.stamp(), copies.get(n + 1).stamp());
          slots().overwrite(spare.slot(), content);
        }
        return spare;
      }
    }
    growIfFull();
    return slots().addCopy(page, content);
  }

  private void announceReuse(long from, long to) {
    if (from < announcedFrom || to > announcedTo) {
      control.reuseLog().announce(controlOut, from, to);
      announcedFrom = from;
      announcedTo = to;
    }
  }

  /** Writes a page again into the spare that this edit took for it. */
  void rewrite(Row spare, byte[] content) {
    beforeWriting();
    slots().overwrite(spare.slot(), content);
  }

  private void growIfFull() {
    int capacity = generation().shape().capacity();
    if (slots().count() == capacity) {
      int pages = control.header().grid().pages();
      try (Slots full = slots()) {
        slots = null;
        slots = full.grow(Capacity.after(capacity, pages));
      }
    }
  }

  /** Commits a revision with the same content, in a generation without spares. */
  long compact(Revision base) {
    beforeWriting();
    dropSlots();
    Compaction copy = Compaction.of(base, folder, base.commit().shape().generation() + 1);
    slots = copy.slots();
    towns.restoreIndexes(base.townFiles());
    towns.garbage().sweepSoon();
    PageDirectory none = new PageDirectory(control.header().grid().pages());
    return commit(base, none, copy.rows(), null, base.properties());
  }

  /**
   * Makes the next revision of a directory and the stamped rows. Once the record is fsynced,
   * nothing can undo it.
   */
  long commit(
      Revision base,
      PageDirectory unchanged,
      Collection<Row> rows,
      @Nullable TownDraft town,
      SortedMap<String, String> properties) {
    Commit before = base.commit();
    MapShape shape = generation().shape();
    boolean grown = !shape.equals(before.shape());
    if (wrote) {
      beforeWriting();
      slots().stampAndFsync(rows);
    }
    beforeWriting();
    if (grown) {
      folder.fsync();
    }
    TownName townName =
        town == null || !town.isChanged() ? before.town() : towns.write(town, base.townFiles());
    long digest = unchanged.digest();
    for (Row row : rows) {
      digest += unchanged.digestStep(row.change());
    }
    Commit commit =
        new Commit(
            before.revision() + 1,
            shape,
            slots().count(),
            slots().indexChecksum(),
            townName,
            digest,
            before.ringEnd() + rows.size(),
            properties.equals(before.properties())
                ? before.propertiesRevision()
                : before.revision() + 1,
            properties);
    // An edit must not report success into a world that has been deleted or put aside.
    revisions.requireInPlace();
    ControlFile.writeRing(
        controlOut, before.ringEnd(), rows.stream().mapToInt(Row::slot).toArray());
    ControlFile.writeCommit(controlOut, commit);
    controlOut.fsync();
    ControlFile.publish(controlOut, commit.revision());
    control.remember(commit.revision());
    newestTown = revisions.town(townName);
    if (grown) {
      deleteGenerationsExcept(shape.generation());
    }
    ControlFile.markIdle(controlOut);
    wrote = false;
    return commit.revision();
  }

  /**
   * Unpins the edit's base. After an edit that wrote and did not commit, forgets its slots and
   * frees what it grew; after any other, frees the towns that nobody reads any more.
   */
  void endEdit(Revision base) {
    base.close();
    if (wrote) {
      wrote = false;
      dropSlots();
      if (!control.isOverwritten() && control.newestRecorded() == base.number()) {
        deleteGenerationsExcept(base.commit().shape().generation());
      }
      return;
    }
    try {
      revisions.requireNotOverwritten();
      towns.garbage().collect(newestTown);
    } catch (WorldException _) {
      // The edit stands, and a file that is left over harms nothing until the next try.
    }
  }

  /** Snapshots that still map a deleted generation go on reading it. */
  private void deleteGenerationsExcept(int generation) {
    try {
      for (String name : folder.list()) {
        if (FileNames.isGeneration(name) && !name.equals(FileNames.generation(generation))) {
          folder.delete(name);
        }
      }
    } catch (WorldException _) {
      // A file that is left harms nothing until the next try, and must not fail a commit.
    }
  }

  private Slots slots() {
    return Objects.requireNonNull(slots);
  }

  private void dropSlots() {
    try (Slots _ = slots) {
      slots = null;
    }
  }

  @Override
  public void close() {
    try (controlOut) {
      dropSlots();
    }
  }
}
