package dev.talus.internal.probe;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TownIndex;

/**
 * Finds the tables of a town that have anything over the box around many points, so that probes
 * skip the others.
 */
final class NearTables {
  /** A bit for every table. A town has far fewer than 32. */
  static final int ALL = -1;

  /** Fewer points do not repay the search. */
  private static final int FEWEST = 64;

  private final BvhTraversal search = new BvhTraversal();
  private final BoxBuilder box = new BoxBuilder();

  /** The least and the greatest of one coordinate. */
  private final double[] span = new double[2];

  /** A bit for each table that a probe may meet, if it reaches so far from its point. */
  int find(TownIndex town, Object xs, Object ys, int from, int to, double reach) {
    if (to - from < FEWEST) {
      return ALL;
    }
    span(xs, from, to);
    double west = span[0] - reach;
    double east = span[1] + reach;
    span(ys, from, to);

    if (Double.isNaN(west) || Double.isNaN(span[0])) {
      return ALL;
    }
    box.clear()
        .add(west, span[0] - reach, Double.NEGATIVE_INFINITY)
        .add(east, span[1] + reach, Double.POSITIVE_INFINITY);
    search.prepare();
    int near = 0;
    for (int table = 0; table < town.tables(); table++) {
      search.inBox(town.table(table).bvh, box);
      near |= search.next() == BvhTraversal.DONE ? 0 : 1 << table;
    }
    search.forget();
    return near;
  }

  /** Plain loops, which C2 vectorizes itself. Written as kernels, they were not compiled on Arm. */
  private void span(Object coordinates, int from, int to) {
    if (coordinates instanceof float[] floats) {
      float least = Float.POSITIVE_INFINITY;
      float greatest = Float.NEGATIVE_INFINITY;
      for (int k = from; k < to; k++) {
        least = Math.min(least, floats[k]);
        greatest = Math.max(greatest, floats[k]);
      }
      span[0] = least;
      span[1] = greatest;
    } else if (coordinates instanceof double[] doubles) {
      double least = Double.POSITIVE_INFINITY;
      double greatest = Double.NEGATIVE_INFINITY;
      for (int k = from; k < to; k++) {
        least = Math.min(least, doubles[k]);
        greatest = Math.max(greatest, doubles[k]);
      }
      span[0] = least;
      span[1] = greatest;
    } else {
      span[0] = Double.NEGATIVE_INFINITY;
      span[1] = Double.POSITIVE_INFINITY;
    }
  }
}
