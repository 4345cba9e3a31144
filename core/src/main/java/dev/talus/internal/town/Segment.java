package dev.talus.internal.town;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A table as one revision sees it: without the rows that newer tables have replaced or removed. */
public final class Segment {
  private static final int CHUNK_SHIFT = 12;
  private static final long[] NONE_STALE = new long[(1 << CHUNK_SHIFT) / Long.SIZE];

  private final PlacementTable table;

  /** A bit for each row, in chunks that revisions share, so that a change copies little. */
  private final long[][] stale;

  private final boolean whole;

  Segment(PlacementTable table) {
    this(table, new long[(table.rows() >> CHUNK_SHIFT) + 1][], true);
    Arrays.fill(stale, NONE_STALE);
  }

  private Segment(PlacementTable table, long[][] stale, boolean whole) {
    this.whole = whole;
    this.table = table;
    this.stale = stale;
  }

  public PlacementTable table() {
    return table;
  }

  /** Whether no row is stale. */
  public boolean isWhole() {
    return whole;
  }

  public boolean isStale(int row) {
    return !whole && (stale[row >> CHUNK_SHIFT][word(row)] & 1L << row) != 0;
  }

  private static int word(int row) {
    return (row & ((1 << CHUNK_SHIFT) - 1)) / Long.SIZE;
  }

  IntStream liveRows() {
    return IntStream.range(0, table.rows()).filter(row -> !isStale(row));
  }

  /** This segment without what a newer table has another word on. */
  @SuppressWarnings("ReferenceEquality") // A chunk is copied if it is still the shared one.
  Segment under(PlacementTable newer) {
    long[][] next = stale.clone();
    LongStream.concat(IntStream.range(0, newer.rows()).mapToLong(newer::id), newer.removed().ids())
        .mapToInt(table::rowOf)
        .filter(row -> row >= 0 && !isStale(row))
        .forEach(
            row -> {
              int chunk = row >> CHUNK_SHIFT;
              next[chunk] = next[chunk] == stale[chunk] ? stale[chunk].clone() : next[chunk];
              next[chunk][word(row)] |= 1L << row;
            });
    return Arrays.equals(next, stale) ? this : new Segment(table, next, false);
  }
}
