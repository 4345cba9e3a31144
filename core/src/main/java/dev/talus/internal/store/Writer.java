package dev.talus.internal.store;

import dev.talus.WorldException;
import dev.talus.internal.page.PageCopy;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.page.Patches;
import dev.talus.internal.store.control.Commit;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.control.ControlWriter;
import dev.talus.internal.store.control.HighWaterMark;
import dev.talus.internal.store.control.Numbering;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.file.WorldLocks;
import dev.talus.internal.store.map.Capacity;
import dev.talus.internal.store.map.MapFile;
import dev.talus.internal.store.map.NewFiles;
import dev.talus.internal.store.map.Row;
import dev.talus.internal.store.map.Slots;
import dev.talus.internal.store.town.TownName;
import dev.talus.internal.store.town.TownReader;
import dev.talus.internal.store.town.TownWriter;
import dev.talus.internal.town.TownDraft;
import java.lang.foreign.MemorySegment;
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
  private final Flusher flusher;
  private final int pages;
  private final TownWriter towns;
  private final NewFiles newFiles;
  private final ControlWriter controlOut;
  private final Checkpoints checkpoints;
  private final Backlog backlog = new Backlog();
  private @Nullable Slots slots;

  /** After a power cut the busy word proves nothing, so the first edit counts as unclean. */
  private volatile boolean recovered;

  private volatile boolean hasPublished;

  /** Whether the edit in progress waits for the disk. */
  private boolean durable;

  private boolean wrote;

  /** The town of the edit's base, and then of its commit. */
  private TownReader.Lazy newestTown;

  /** The revisions that this edit last named in the reuse log, as from and to. */
  private long announcedFrom;

  private long announcedTo;

  /** Every edit's first draft, so that a small edit allocates no page. */
  final byte[] draft = new byte[PageLayout.BYTES];

  /** For the page that a draft is compared with. */
  final PageCopy comparand = new PageCopy();

  Writer(
      Folder folder, ControlFile control, WorldLocks locks, Revisions revisions, Flusher flusher) {
    this.folder = folder;
    this.control = control;
    this.locks = locks;
    this.revisions = revisions;
    this.flusher = flusher;
    pages = control.header().grid().pages();
    towns = new TownWriter(folder, this::isUnneeded);
    newFiles = new NewFiles(folder, pages);
    newestTown = revisions.town(TownName.NONE);
    locks.allowExclusive(folder);
    controlOut = new ControlWriter(folder);
    try {
      checkpoints = new Checkpoints(folder, control, locks, revisions);
    } catch (RuntimeException e) {
      controlOut.close();
      throw e;
    }
  }

  /** A flush pins its revision until a record names it, so the pins are asked first. */
  private boolean isUnneeded(long from, long to) {
    return locks.isUnpinned(from, to) && !control.mayFallBackTo(from, to);
  }

  /** Needs no lock. */
  boolean hasEdited() {
    return recovered;
  }

  /** Clears up after an edit that did not finish, and pins the revision to build on. */
  Revision startEdit(boolean waitsForDisk) {
    revisions.requireInPlace();
    revisions.requireSameLockFile();
    durable = waitsForDisk;
    announcedTo = 0;
    if (!recovered || control.isBusy() || control.fsyncedSerial() < 0) {
      recover();
    }
    Revision base = revisions.pinNewest(this);
    try {
      follow(base);
      if (base.number() >= Patches.LAST_REVISION) {
        throw new IllegalStateException(folder.path() + " has used up its revision numbers");
      }
      if (!durable) {
        allowPublishing(base);
      }
      return base;
    } catch (RuntimeException e) {
      base.close();
      throw e;
    }
  }

  /** Catches up with other writers. */
  private void follow(Revision base) {
    Commit commit = base.commit();
    if (slots == null || !slots.grewInto(base.generation(), commit.slots())) {
      dropSlots();
      slots = new Slots(folder, newFiles, base.generation().retainForWriting());
    }
    slots.startEdit(base.number() + 1, base.generation(), commit.slots(), commit.indexChecksum());
    towns.garbage().startEdit(commit.town());
    newestTown = base.townFiles();
  }

  private void recover() {
    if (!recovered && isRestoredInPlace()) {
      // The first write wipes that trace, so it must be one that a kill would leave behind.
      controlOut.markRestored();
    }
    controlOut.markBusy();
    checkpoints.settle();
    try (Revision newest = revisions.pinNewest(this)) {
      follow(newest);
      long boot = control.durable().numbering().boot();
      // Where boots have no names, a living writer shows that any cut has been seen to.
      boolean seenTo = recovered || (folder.isOnWindows() && locks.hasWriter());
      boolean restarted = !seenTo && boot != 0 && boot != Numbering.thisBoot(folder);
      new Recovery(folder, control, controlOut, checkpoints, towns)
          .run(newest, slots(), restarted || revisions.hasRefusedPublished());
      flusher.serve(checkpoints);
      newFiles.deleteAllBut(newest.generation(), !locks.hasSeveralWriters());
    }
    controlOut.markIdle();
    recovered = true;
  }

  /** Whether a backup seems to have been written into the very files that it was taken from. */
  private boolean isRestoredInPlace() {
    return (folder.keys().isControlBackdated() || HighWaterMark.isAheadOf(folder, control))
        && folder.keys().copyId() == control.durable().numbering().lineage().copyId();
  }

  /** Waits for the disk only the first time, and if that has failed or fallen behind. */
  private void allowPublishing(Revision base) {
    Commit onDisk = control.durable();
    // A writer's first record also tells readers on an overlay file system to map the files again.
    if (!hasPublished || onDisk.numbering().boot() == 0) {
      recordBoot(base, Numbering.thisBoot(folder));
      slots().prepareToAdd();
      hasPublished = true;
    } else if (checkpoints.hasFailed()
        || backlog.isOverdue(onDisk.revision())
        || base.number() - onDisk.revision() >= Numbering.LEAD) {
      checkpoints.flush();
    }
  }

  private void recordBoot(Revision newest, long boot) {
    controlOut.markBusy();
    checkpoints.amend(newest, numbering -> numbering.withBoot(boot));
    controlOut.markIdle();
  }

  /** Whether {@link #endPublishing} has anything to do. Needs no lock. */
  boolean shouldEndPublishing() {
    return recovered
        && control.durable().numbering().boot() != 0
        && (hasPublished || !locks.hasSeveralWriters());
  }

  /** Records that a power cut from now on loses nothing, so that it skips no numbers either. */
  void endPublishing(Revision newest) {
    recordBoot(newest, 0);
  }

  /** Comes before each step that writes, since files may be copied over the world at any time. */
  private void beforeWriting() {
    revisions.requireNotOverwritten();
    if (!wrote) {
      wrote = true;
      controlOut.markBusy();
    }
  }

  /** A page as the edit's base has it. */
  MemorySegment original(Revision base, int page) {
    var _ = slots().file(base.directory().slot(page));
    return base.page(page);
  }

  MemorySegment page(Row copy) {
    return slots().file(copy.slot()).page(copy.slot());
  }

  /**
   * Gives the first load of an empty world one file of its own size, since readers without native
   * access are faster on one file than on several.
   *
   * @param more whether the edit may go on to write further pages
   */
  void expect(int drafts, boolean more) {
    if (durable && !wrote && slots().count() == 1) {
      int capacity = more ? Capacity.loading(drafts, pages) : Capacity.holding(drafts, pages);
      if (capacity > slots().shape().capacity()) {
        beforeWriting();
        int number = slots().shape().number();
        dropSlots();
        byte[] blank = PageLayout.blank(control.header().grid().defaultHeight());
        slots = Slots.create(folder, newFiles, number, capacity, blank);
      }
    }
  }

  /** Writes a page into a copy that no revision reads, and returns that copy's row. */
  Row writeToSpare(int page, byte[] content) {
    beforeWriting();
    List<Row> copies = slots().copies(page);
    copies.sort(Comparator.comparingLong(Row::stamp));
    // The newest spare differs least. The last copy is the one in use, unless none is stamped.
    for (int n = copies.size() - 1; n >= 0; n--) {
      Row copy = copies.get(n);
      boolean replaced = n + 1 < copies.size();
      if (copy.isUnused() || (replaced && isUnneeded(copy.stamp(), copies.get(n + 1).stamp()))) {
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
    Row added = slots().addCopy(page, content);
    if (hasPublished) {
      newFiles.prepare(slots().shape(), slots().count());
    }
    return added;
  }

  private void announceReuse(long from, long to) {
    if (from < announcedFrom || to > announcedTo) {
      control.reuseLog().announce(controlOut, from, to);
      slots().countAgain();
      announcedFrom = from;
      announcedTo = to;
    }
  }

  /** Writes a page again into the spare that this edit took for it. */
  void rewrite(Row spare, byte[] content) {
    beforeWriting();
    slots().overwrite(spare.slot(), content);
  }

  /** Commits a revision with the same content, in a generation without spares. */
  long compact(Revision base) {
    base.generation().files().forEach(MapFile::requireIntact);
    beforeWriting();
    dropSlots();
    Compaction copy = Compaction.of(base, folder, newFiles, base.commit().shape().number());
    slots = copy.slots();
    towns.restoreIndexes(base.townFiles());
    towns.garbage().sweepSoon();
    return commit(base, new PageDirectory(pages, 0), copy.rows(), null, base.properties());
  }

  /** Makes the next revision of a directory and the stamped rows. */
  long commit(
      Revision base,
      PageDirectory unchanged,
      Collection<Row> rows,
      @Nullable TownDraft town,
      SortedMap<String, String> properties) {
    Commit before = base.commit();
    beforeWriting();
    slots().write(rows);
    if (durable) {
      slots().fsync();
      if (!slots().shape().equals(before.shape())) {
        folder.fsync();
      }
      beforeWriting();
    }
    TownName townName =
        town == null || !town.isChanged()
            ? before.town()
            : towns.write(town, base.townFiles(), durable);
    long digest = unchanged.digest();
    for (Row row : rows) {
      digest += unchanged.digestStep(row.change());
    }
    Commit commit =
        new Commit(
            before.revision() + 1,
            slots().shape(),
            slots().count(),
            slots().indexChecksum(),
            townName,
            digest,
            before.ringEnd() + rows.size(),
            properties.equals(before.properties())
                ? before.propertiesRevision()
                : before.revision() + 1,
            control.durable().numbering(),
            properties);
    // An edit must not report success into a world that has been deleted or put aside.
    revisions.requireInPlace();
    controlOut.writeRing(before.ringEnd(), rows.stream().mapToInt(Row::slot).toArray());
    record(base, commit);
    newestTown = revisions.town(townName);
    if (!slots().generation().file(0).shape().equals(base.generation().file(0).shape())) {
      newFiles.deleteAllBut(slots().generation(), !locks.hasSeveralWriters());
    }
    controlOut.markIdle();
    wrote = false;
    return commit.revision();
  }

  /** After this the revision exists. */
  private void record(Revision base, Commit commit) {
    if (durable) {
      checkpoints.commit(base, commit);
    } else {
      controlOut.writePublished(commit);
      controlOut.publish(commit.revision());
      backlog.add(commit.revision());
    }
  }

  /**
   * Unpins the edit's base. After an edit that wrote and did not commit, forgets its slots and
   * frees what it grew; after any other, frees the towns that nobody reads any more.
   */
  void endEdit(Revision base) {
    try (base) {
      if (wrote) {
        wrote = false;
        dropSlots();
        if (!control.isOverwritten() && !control.mayRecordAfter(base.number())) {
          newFiles.deleteAllBut(base.generation(), false);
        }
        return;
      }
    }
    try {
      revisions.requireNotOverwritten();
      // Living writers clear up after themselves, and a published edit has no time for others.
      if (durable && towns.garbage().mayHaveOthersLeftovers() && !locks.hasSeveralWriters()) {
        towns.garbage().sweepSoon();
      }
      towns.garbage().collect(newestTown);
    } catch (WorldException _) {
      // The edit stands, and a file that is left over harms nothing until the next try.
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
    try (controlOut;
        checkpoints;
        newFiles) {
      dropSlots();
    }
  }
}
