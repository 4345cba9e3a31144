package dev.talus.internal.store;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.town.Town;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The writer's side of the protocol. Every method but {@link #close} needs the turn. */
final class Writer implements AutoCloseable {
  private final Disk disk;
  private final WorldFiles files;
  private final ControlFile control;
  private final WorldLocks locks;
  private final Revisions revisions;
  private final TownWriter towns;
  private final Disk.Output controlOut;
  private @Nullable Slots slots;

  /** After a power cut the busy word proves nothing, so the first turn counts as unclean. */
  private boolean recovered;

  private boolean wrote;

  /** Every edit's first draft, so that a small edit allocates no page. */
  final byte[] draft = new byte[PageLayout.BYTES];

  Writer(Disk disk, WorldFiles files, ControlFile control, WorldLocks locks, Revisions revisions)
      throws IOException {
    this.disk = disk;
    this.files = files;
    this.control = control;
    this.locks = locks;
    this.revisions = revisions;
    this.towns = new TownWriter(disk, files, locks);
    locks.allowExclusive(files);
    controlOut = disk.open(files.control());
  }

  /** Clears up after an edit that did not finish, and pins the revision to build on. */
  Revision startTurn() throws IOException {
    control.requireInPlace();
    boolean unclean = !recovered || control.isBusy() || control.published() < 0;
    if (unclean) {
      adoptNewestRecord();
    }
    Revision base = revisions.pinNewest();
    try {
      Commit commit = base.commit();
      base.generation().checkLength();
      if (slots == null || !slots.generation().shape().equals(commit.shape())) {
        dropSlots();
        slots = new Slots(disk, base.generation().retain());
      }
      slots.startTurn(commit.slots(), commit.indexChecksum());
      towns.startTurn(commit.town());
      if (unclean) {
        // Otherwise the next commit would publish a dead writer's half edit with its own.
        slots.invalidateAbove(commit.revision());
        eraseTornRecord(commit.revision() + 1);
        files.deleteGenerationsExcept(commit.shape().generation());
        towns.recover(commit.town());
        ControlFile.markIdle(controlOut);
        recovered = true;
      }
      return base;
    } catch (IOException | RuntimeException e) {
      base.close();
      throw e;
    }
  }

  /** A writer may have died after writing its record and before forcing or publishing it. */
  private void adoptNewestRecord() throws IOException {
    long recorded = control.newestRecorded();
    if (recorded > control.published()) {
      // Written again, because after a failed force the system takes it to be on the disk.
      ControlFile.writeCommit(controlOut, control.commit(recorded));
      controlOut.force();
      ControlFile.publish(controlOut, recorded);
    }
  }

  /** A second cut could otherwise supply just the sectors that the first one left out. */
  private void eraseTornRecord(long revision) throws IOException {
    if (control.isTorn(revision)) {
      ControlFile.eraseCommit(controlOut, revision);
      controlOut.force();
    }
  }

  private void markBusy() throws IOException {
    if (!wrote) {
      wrote = true;
      ControlFile.markBusy(controlOut);
    }
  }

  Generation generation() {
    return slots().generation();
  }

  /** Writes a page into a copy that no revision reads, and returns that copy's row. */
  Row writeToSpare(int page, byte[] content) throws IOException {
    markBusy();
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
          // Its edit failed, perhaps in a force, after which the cache can differ from the disk.
          slots().replace(spare.slot(), content);
        } else {
          slots().overwrite(spare.slot(), content);
        }
        return spare;
      }
    }
    growIfFull();
    return slots().addCopy(page, content);
  }

  /** Writes a page again into the spare that this edit took for it. */
  void rewrite(Row spare, byte[] content) throws IOException {
    slots().overwrite(spare.slot(), content);
  }

  private void growIfFull() throws IOException {
    int capacity = generation().shape().capacity();
    if (slots().count() == capacity) {
      int pages = control.header().grid().pages();
      try (Slots full = slots()) {
        slots = null;
        slots = full.grow(disk, files, Capacity.after(capacity, pages));
      }
    }
  }

  /** Commits a revision with the same content, in a generation without spares. */
  long compact(Revision base) throws IOException {
    markBusy();
    dropSlots();
    Compaction copy = Compaction.of(base, disk, files, base.commit().shape().generation() + 1);
    slots = copy.slots();
    PageDirectory none = new PageDirectory(control.header().grid().pages());
    return commit(base, none, copy.rows(), null, base.properties());
  }

  /**
   * Makes the next revision of a directory and the stamped rows. Once the record is forced, nothing
   * can undo it.
   */
  long commit(
      Revision base,
      PageDirectory unchanged,
      Collection<Row> rows,
      @Nullable Town town,
      SortedMap<String, String> properties)
      throws IOException {
    Commit before = base.commit();
    MapShape shape = generation().shape();
    boolean grown = !shape.equals(before.shape());
    if (wrote) {
      slots().stampAndForce(rows);
    }
    markBusy();
    if (grown) {
      disk.forceDirectory(files.directory());
    }
    TownName townName =
        town == null ? before.town() : towns.write(before.revision() + 1, town, base.town());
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
    ControlFile.writeRing(
        controlOut, before.ringEnd(), rows.stream().mapToInt(Row::slot).toArray());
    ControlFile.writeCommit(controlOut, commit);
    controlOut.force();
    ControlFile.publish(controlOut, commit.revision());
    if (grown) {
      files.deleteGenerationsExcept(shape.generation());
    }
    ControlFile.markIdle(controlOut);
    wrote = false;
    return commit.revision();
  }

  /**
   * Unpins the edit's base. After an edit that wrote and did not commit, forgets its slots and
   * frees what it grew; after any other, frees the towns that nobody reads any more.
   */
  void endTurn(Revision base) throws IOException {
    base.close();
    if (wrote) {
      wrote = false;
      dropSlots();
      if (control.newestRecorded() == base.number()) {
        files.deleteGenerationsExcept(base.commit().shape().generation());
      }
      return;
    }
    try {
      towns.deleteUnpinned();
    } catch (IOException _) {
      // The edit stands, and a file that is left over harms nothing until the next try.
    }
  }

  private Slots slots() {
    return Objects.requireNonNull(slots);
  }

  private void dropSlots() throws IOException {
    try (Slots _ = slots) {
      slots = null;
    }
  }

  @Override
  public void close() throws IOException {
    try (controlOut) {
      dropSlots();
    }
  }
}
