package dev.talus.internal.town;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The placements of one revision, as a few immutable tables from the oldest to the newest.
 *
 * <p>An edit adds a small table, which hides the rows that it replaces. Tables of like size are
 * merged, as in Lucene's index. So a change costs what it touches, in the files and in every
 * reader, and a town of n placements has no more than about log n tables.
 */
public final class Town {
  public static final Town EMPTY = remembering(65_536);

  /** Each table is at least this many times as large as the next. */
  private static final int MERGE_RATIO = 8;

  /** A table this small is always merged, so that a small town is one table. */
  private static final int SMALL = 32;

  private final List<Segment> segments;
  private final long nextId;

  private final int leastRemovals;

  private Town(List<Segment> segments, long nextId, int leastRemovals) {
    this.segments = segments;
    this.nextId = nextId;
    this.leastRemovals = leastRemovals;
  }

  /**
   * An empty town that will remember at least so many of its newest removals, from 1 on. It also
   * remembers one for each placement, so a consumer compares the whole town only when that is no
   * more work than the removals that it has missed.
   */
  public static Town remembering(int leastRemovals) {
    return new Town(List.of(), 1, leastRemovals);
  }

  public List<Segment> segments() {
    return segments;
  }

  /** The id of the next placement; ids are never used twice. */
  public long nextId() {
    return nextId;
  }

  /** This town's first tables, and then a newer one that stands for all the others. */
  public Town with(int kept, PlacementTable newer, long newNextId) {
    List<Segment> next = new ArrayList<>();
    segments.subList(0, kept).forEach(segment -> next.add(segment.under(newer)));
    next.add(new Segment(newer));
    return new Town(List.copyOf(next), newNextId, leastRemovals);
  }

  /** This town with movers on top. Their ids hide nothing. */
  public Town withMovers(PlacementTable movers) {
    List<Segment> next = new ArrayList<>(segments);
    next.add(new Segment(movers));
    return new Town(List.copyOf(next), nextId, leastRemovals);
  }

  /** This town after some changes, with one new table. */
  Town changedBy(PlacementTable changes, long newNextId) {
    int kept = segments.size();
    for (long size = size(changes);
        kept > 0 && size(segments.get(kept - 1).table()) < Math.max(SMALL, MERGE_RATIO * size); ) {
      size += size(segments.get(--kept).table());
    }
    Town stacked = with(segments.size(), changes, newNextId);
    return kept == segments.size() ? stacked : stacked.mergedFrom(kept, changes.revision());
  }

  private static long size(PlacementTable table) {
    return (long) table.rows() + table.removed().size();
  }

  /** The same placements, with all but the first tables merged into one that a revision makes. */
  public Town mergedFrom(int kept, long revision) {
    List<Segment> sources = segments.subList(kept, segments.size());
    long[] ids = liveIds(sources);
    TableBuilder merged = new TableBuilder(ids.length);
    int[] rows = new int[sources.size()];
    for (long id : ids) {
      // An id's newest row is its live one.
      int source = sources.size() - 1;
      while (!advanceTo(id, sources.get(source).table(), rows, source)) {
        source--;
      }
      PlacementTable table = sources.get(source).table();
      merged.add(table, table.poses(), rows[source]);
    }
    // In any table but the oldest, a removal hides a row.
    int remembered = kept == 0 ? Math.max(leastRemovals, ids.length) : Integer.MAX_VALUE;
    sources.stream()
        .map(source -> source.table().removed())
        .reduce(Removals::and)
        .ifPresent(removed -> removed.addNewest(remembered, merged));
    List<Segment> next = new ArrayList<>(segments.subList(0, kept));
    next.add(new Segment(merged.build(revision)));
    return new Town(List.copyOf(next), nextId, leastRemovals);
  }

  /** Moves a table's place among {@code rows} on to an id, and says whether the table has it. */
  private static boolean advanceTo(long id, PlacementTable table, int[] rows, int place) {
    while (rows[place] < table.rows() && table.id(rows[place]) < id) {
      rows[place]++;
    }
    return rows[place] < table.rows() && table.id(rows[place]) == id;
  }

  /** In order. */
  public long[] ids() {
    return liveIds(segments);
  }

  private static long[] liveIds(List<Segment> segments) {
    return segments.stream()
        .flatMapToLong(segment -> segment.liveRows().mapToLong(segment.table()::id))
        .sorted()
        .toArray();
  }

  public @Nullable PlacedMesh get(long id) {
    return find(id, PlacementTable::get);
  }

  /** Of a placement that is there. */
  public @Nullable History history(long id) {
    return find(id, PlacementTable::history);
  }

  private <T> @Nullable T find(long id, BiFunction<PlacementTable, Integer, T> reader) {
    for (Segment segment : segments) {
      int row = segment.table().rowOf(id);
      if (row >= 0 && !segment.isStale(row)) {
        return reader.apply(segment.table(), row);
      }
    }
    return null;
  }

  /** The town's own source for a mesh, if a placement has it. */
  public Optional<MeshSource> inUse(MeshSource mesh) {
    return segments.reversed().stream()
        .flatMap(segment -> segment.table().inUse(mesh, segment::isStale).stream())
        .findFirst();
  }

  /** Whether a placement has had a mesh ever since a revision, which therefore has the mesh too. */
  public boolean hasKept(MeshSource mesh, long revision) {
    return segments.reversed().stream()
        .anyMatch(
            segment -> {
              PlacementTable table = segment.table();
              return table
                  .inUse(
                      mesh,
                      row -> segment.isStale(row) || !table.history(row).hadItsMeshAt(revision))
                  .isPresent();
            });
  }

  /** The meshes that placements have, each once. */
  public List<MeshSource> meshes() {
    return segments.stream()
        .flatMap(segment -> segment.liveRows().mapToObj(segment.table()::mesh))
        .distinct()
        .toList();
  }

  /** The ids, in order, of the placements that are there and were placed after a revision. */
  public long[] placedAfter(long revision) {
    return changedAfter(revision, true);
  }

  /** Likewise, of those that were there at a revision, and have changed since. */
  public long[] movedAfter(long revision) {
    return changedAfter(revision, false);
  }

  private long[] changedAfter(long revision, boolean placed) {
    return newerThan(revision)
        .flatMapToLong(
            segment ->
                segment
                    .table()
                    .rowsChangedAfter(revision)
                    .filter(
                        row ->
                            !segment.isStale(row)
                                && segment.table().history(row).mayBeNewerThan(revision) == placed)
                    .mapToLong(segment.table()::id))
        .sorted()
        .toArray();
  }

  /** Whether no removal after a revision has been forgotten. */
  public boolean knowsRemovedAfter(long revision) {
    return segments.isEmpty() || segments.getFirst().table().removed().forgottenUpTo() <= revision;
  }

  /**
   * The ids, in order, of those that were there at a revision, and are gone. They are all there
   * only if the town {@linkplain #knowsRemovedAfter knows them}.
   */
  public long[] removedAfter(long revision) {
    return newerThan(revision)
        .flatMapToLong(segment -> segment.table().removed().goneSince(revision))
        .filter(id -> history(id) == null)
        .distinct()
        .sorted()
        .toArray();
  }

  private Stream<Segment> newerThan(long revision) {
    return segments.stream().filter(segment -> segment.table().revision() > revision);
  }
}
