package dev.talus.internal.store;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.store.StoreException.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The reader's side of the protocol: finds the newest revision and pins it, without waiting. */
final class Revisions {
  private final WorldFiles files;
  private final ControlFile control;
  private final WorldLocks locks;
  private final PageGrid grid;
  private final TownReader towns;
  private final Set<Revision> pinned = new HashSet<>();

  /** A crash can leave the published word behind the records, which are the truth. */
  private final long recordedAtOpening;

  private @Nullable Loaded latest;
  private boolean closed;

  private record Loaded(
      Commit commit, Generation generation, PageDirectory directory, TownReader.Lazy town) {}

  Revisions(WorldFiles files, ControlFile control, WorldLocks locks) {
    this.files = files;
    this.control = control;
    this.locks = locks;
    this.towns = new TownReader(files);
    this.grid = control.header().grid();
    this.recordedAtOpening = control.newestRecorded();
    if (recordedAtOpening > control.published()) {
      forceRecords();
    }
  }

  /**
   * The writer may not have forced that record yet. If a power cut then took it back, its number
   * would be used again, and a cursor from this reader would miss those changes.
   */
  private void forceRecords() {
    try {
      LocalDisk.force(control.path());
    } catch (IOException _) {
      // A read-only medium refuses, and has nothing to force.
    }
  }

  synchronized Revision pinNewest() throws IOException {
    ensureOpen();
    while (true) {
      long number = newest();
      try {
        Revision revision = pinIfStillNewest(number);
        if (revision != null) {
          return revision;
        }
      } catch (StoreException e) {
        // A later commit may have replaced the record or the generation, which is no damage.
        if (newest() == number) {
          throw e;
        }
      }
    }
  }

  private void ensureOpen() {
    if (closed) {
      throw new IllegalStateException("the world is closed");
    }
  }

  /** The revision that a snapshot would get now, or -1 if the records are damaged. */
  synchronized long newest() {
    ensureOpen();
    long published = control.published();
    return published < 0 ? control.newestRecorded() : Math.max(published, recordedAtOpening);
  }

  /**
   * A writer reuses the pages of a revision only after publishing a later one and then finding no
   * pin. So a pin holds if its revision is still the newest after it was taken.
   */
  private @Nullable Revision pinIfStillNewest(long number) throws IOException {
    if (number < 0) {
      throw StoreException.damaged(control.path(), "it has no whole commit record");
    }
    if (!locks.tryPin(number)) {
      throw new StoreException(Kind.BUSY, "another program has locked " + files.locks());
    }
    Revision revision = null;
    try {
      if (newest() == number) {
        Loaded loaded = load(number);
        revision =
            new Revision(
                this,
                control.header(),
                loaded.commit,
                loaded.generation.retain(),
                loaded.directory,
                loaded.town);
        pinned.add(revision);
      }
      return revision;
    } finally {
      if (revision == null) {
        locks.unpin(number);
      }
    }
  }

  private Loaded load(long number) throws IOException {
    Loaded before = latest;
    if (before != null && before.commit.revision() == number) {
      return before;
    }
    Commit commit = control.commit(number);
    TownReader.Lazy town =
        before != null && before.town.name.equals(commit.town())
            ? before.town
            : towns.new Lazy(commit.town());
    if (before != null && before.commit.shape().equals(commit.shape())) {
      latest = new Loaded(commit, before.generation, advance(before, commit), town);
      return latest;
    }
    Generation generation = new Generation(files, commit.shape());
    try {
      if (!generation.matchesChecksum(Row.BLANK_SLOT)) {
        throw StoreException.damaged(generation.mapPath(), "the blank page fails its checksum");
      }
      latest = new Loaded(commit, generation, scan(generation, commit), town);
    } catch (IOException e) {
      generation.release();
      throw e;
    }
    if (before != null) {
      before.generation.release();
    }
    return latest;
  }

  /** Reads only the rows that the ring names, unless the digest shows that it was overrun. */
  private PageDirectory advance(Loaded before, Commit commit) throws StoreException {
    long from = before.commit.ringEnd();
    if (commit.ringEnd() - from <= ControlFile.RING_SLOTS) {
      IntStream slots = LongStream.range(from, commit.ringEnd()).mapToInt(control::ringSlot);
      PageDirectory directory = before.directory.with(copiesRead(before.generation, commit, slots));
      if (directory.digest() == commit.digest()) {
        return directory;
      }
    }
    return scan(before.generation, commit);
  }

  private PageDirectory scan(Generation generation, Commit commit) throws StoreException {
    PageDirectory directory =
        new PageDirectory(grid.pages())
            .with(copiesRead(generation, commit, IntStream.range(0, commit.slots())));
    if (directory.digest() != commit.digest()) {
      throw StoreException.damaged(
          generation.mapPath(), "its table does not add up to revision " + commit.revision());
    }
    return directory;
  }

  /** Of each page among the slots, the copy with the greatest stamp up to the commit's. */
  private List<PageDirectory.Change> copiesRead(
      Generation generation, Commit commit, IntStream slots) {
    Map<Integer, Row> newest = new HashMap<>();
    slots.forEach(
        slot -> {
          Row row = slot >= 0 && slot < commit.slots() ? generation.row(slot) : null;
          if (row != null
              && row.hasPage()
              && row.page() < grid.pages()
              && !row.isUnused()
              && row.stamp() <= commit.revision()) {
            newest.merge(row.page(), row, (a, b) -> a.stamp() > b.stamp() ? a : b);
          }
        });
    return newest.values().stream().map(Row::change).toList();
  }

  synchronized void unpin(Revision revision) throws IOException {
    if (pinned.remove(revision)) {
      revision.markClosed();
      revision.generation().release();
      locks.unpin(revision.number());
    }
  }

  synchronized void close() throws IOException {
    closed = true;
    for (Revision revision : List.copyOf(pinned)) {
      unpin(revision);
    }
    if (latest != null) {
      latest.generation.release();
      latest = null;
    }
  }
}
