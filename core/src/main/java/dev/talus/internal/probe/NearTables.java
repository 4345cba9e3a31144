package dev.talus.internal.probe;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TownIndex;
/** Finds the tables of a town that have anything over the box around many points, so that probes skip the others. */
final class NearTables {
  /** A bit for every table. A town has far fewer than 32. */
  static final int ALL = -1;

  /** Fewer points do not repay the search. */
  private static final int FEWEST = 64;

  private final BvhTraversal search = new BvhTraversal();
  private final BoxBuilder box = new BoxBuilder();

  // What span() has found.
  private double least;
  private double greatest;

  /** A bit for each table that a probe may meet, if it reaches so far from its point. */
  int find(TownIndex town, Object xs, Object ys, int from, int to, double reach) {
    if (to - from < FEWEST) { return ALL; }
    span(xs, from, to);
    double west = least - reach;
    double east = greatest + reach;
    span(ys, from, to);
    if (Double.isNaN(west + east + least + greatest)) { return ALL; }
    box.clear().add(west, least - reach, Double.NEGATIVE_INFINITY).add(east, greatest + reach, Double.POSITIVE_INFINITY);
    search.prepare();
    int near = 0;
    for (int table = 0; table < town.tables(); table++) {
      search.inBox(town.table(table).bvh, box);
      near |= search.next() == BvhTraversal.DONE ? 0 : 1 << table;
    }
    search.forget();
    return near;
  }

  /** On ints that sort like the floats, whose least and greatest the compiler finds many at a time. */
  private void span(Object coordinates, int from, int to) {
    int low = Integer.MAX_VALUE;
    int high = Integer.MIN_VALUE;
    if (coordinates instanceof float[] floats) {
      for (int k = from; k < to; k++) { int key = sortable(Float.floatToRawIntBits(floats[k])); low = Math.min(low, key); high = Math.max(high, key); }
    } else if (coordinates instanceof double[] doubles) {
      for (int k = from; k < to; k++) { int key = sortable(Float.floatToRawIntBits((float) doubles[k])); low = Math.min(low, key); high = Math.max(high, key); }
    }
    // Any other kind of positions gives NaN.
    least = Math.nextDown(Float.intBitsToFloat(sortable(low)));
    greatest = Math.nextUp(Float.intBitsToFloat(sortable(high)));
  }

  /** It is its own inverse. */
  private static int sortable(int bits) { return bits ^ (bits >> 31 >>> 1); }
}
