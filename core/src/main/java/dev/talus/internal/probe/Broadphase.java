package dev.talus.internal.probe;

import dev.talus.internal.index.ColumnMasks;
import java.util.Arrays;

/**
 * Pairs a block's points with the items of one table that may lie over them.
 *
 * <p>All points go down the BVH together, a level at a time, and each step keeps or drops by
 * arithmetic. Scattered points would mispredict a branch every other time, and each misprediction
 * would throw away the cache misses that are under way.
 */
final class Broadphase {
  /** Each is a point's place in the block, and in the high half an item. */
  long[] pairs = new long[2 * ProbeBlock.POINTS];

  int size;

  /**
   * Each is a point, and above it a node and the places of that node which are still to be visited.
   */
  private int[] points = new int[4 * ProbeBlock.POINTS];

  private int[] nodes = new int[points.length];
  private int[] places = new int[points.length];

  private final float[] wests = new float[ProbeBlock.POINTS];
  private final float[] easts = new float[ProbeBlock.POINTS];
  private final float[] ys = new float[ProbeBlock.POINTS];

  /** For probes that reach so far to the west and to the east. */
  void find(ColumnMasks masks, double[] worldXs, double[] worldYs, int count, double reach) {
    size = 0;
    int open = 0;
    for (int k = 0; k < count; k++) {
      wests[k] = masks.localX(worldXs[k] - reach);
      easts[k] = masks.localX(worldXs[k] + reach);
      ys[k] = masks.localY(worldYs[k]);
      open = keep(open, k, 0, test(masks, 0, k, reach));
    }
    while (open > 0) {
      open = step(masks, open, reach);
    }
  }

  private int test(ColumnMasks masks, int node, int k, double reach) {
    return reach == 0
        ? masks.at(node, wests[k], ys[k])
        : masks.along(node, wests[k], easts[k], ys[k]);
  }

  /** Puts an entry at a place, and returns the next place if anything is left of it to visit. */
  private int keep(int at, int point, int node, int left) {
    points[at] = point;
    nodes[at] = node;
    places[at] = left;
    return at + (-left >>> 31);
  }

  /** Visits one place of each open entry, and returns how many entries are open then. */
  private int step(ColumnMasks masks, int open, double reach) {
    makeRoom(open);
    int next = open;
    int found = size;
    for (int n = 0; n < open; n++) {
      int point = points[n];
      int node = nodes[n];
      int left = places[n];
      int child = masks.child(node, Integer.numberOfTrailingZeros(left));
      next = keep(next, point, node, left & (left - 1));
      // The entries of a step are mostly at one level, so this branch is predicted well.
      if ((child & 1) != 0) {
        pairs[found++] = (long) (child >> 1) << Integer.SIZE | point;
      } else {
        next = keep(next, point, child >> 1, test(masks, child >> 1, point, reach));
      }
    }
    size = found;
    System.arraycopy(points, open, points, 0, next - open);
    System.arraycopy(nodes, open, nodes, 0, next - open);
    System.arraycopy(places, open, places, 0, next - open);
    return next - open;
  }

  private void makeRoom(int open) {
    if (3 * open >= points.length) {
      points = Arrays.copyOf(points, 6 * open);
      nodes = Arrays.copyOf(nodes, points.length);
      places = Arrays.copyOf(places, points.length);
    }
    if (size + open > pairs.length) {
      pairs = Arrays.copyOf(pairs, 2 * (size + open));
    }
  }
}
