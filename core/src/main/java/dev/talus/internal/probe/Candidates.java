package dev.talus.internal.probe;

import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.PlacedGrid;
import dev.talus.internal.index.TileTable;
import dev.talus.internal.kernel.FacePack;
import java.util.Arrays;

/**
 * The pairs of a point and a leaf that may have a face over it, in the order of a block's points.
 *
 * <p>Each step narrows the list in two short loops: one looks things up, and the next keeps or
 * drops by arithmetic. Scattered points would mispredict a branch every other time, and each
 * misprediction would throw away the cache misses that are under way.
 */
final class Candidates {
  int size;
  int[] point = new int[2 * ProbeBlock.POINTS];
  int[] slot = new int[point.length];

  /** For each candidate, where its point, slot, leaf and position are. */
  int[] entry = new int[point.length];

  long[] leaf = new long[point.length];

  /** From the centre of the leaf, in its grid's coordinates. */
  float[] dx = new float[point.length];

  float[] dy = new float[point.length];

  private final int[] words = new int[ProbeBlock.POINTS];
  private int[] keep = new int[point.length];

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  int prefetched;

  void list(GroundIndex index, double[] xs, double[] ys, int count, boolean withDowns) {
    index.table.words(xs, ys, count, words);
    int pairs = pair(index.table, xs, ys, count);
    testBoxes(index.slots, xs, ys, pairs);
    int kept = 0;
    for (int n = 0; n < pairs; n++) {
      entry[kept] = n;
      kept += keep[n];
    }
    findLeaves(index.slots, xs, ys, kept);
    size = 0;
    for (int n = 0; n < kept; n++) {
      entry[size] = entry[n];
      size += keep[n];
    }
    if (index.isLarge) {
      prefetch(index.slots, withDowns);
    }
  }

  /** Touches the faces that the probes will want, so that their cache misses overlap. */
  private void prefetch(GroundIndex.Slots slots, boolean withDowns) {
    int sum = 0;
    for (int n = 0; n < size; n++) {
      FaceGrid grid = slots.get(slot[entry[n]]).grid;
      long word = leaf[entry[n]];
      sum += touch(grid, FaceGrid.upStart(word), FaceGrid.upCount(word));
    }
    for (int n = 0; withDowns && n < size; n++) {
      FaceGrid grid = slots.get(slot[entry[n]]).grid;
      long word = leaf[entry[n]];
      sum += touch(grid, FaceGrid.downStart(word), grid.downCount(word));
    }
    prefetched = sum;
  }

  /** Each field and the end: all the cache lines of a pack of up to 16 faces. */
  private static int touch(FaceGrid grid, int start, int faces) {
    int sum = 0;
    for (int field = 0; field <= FacePack.FIELDS; field++) {
      sum += grid.intAt(start + field * faces);
    }
    return sum;
  }

  /** Where the candidates of point k end, if they start at {@code from}. */
  int endOf(int k, int from) {
    int end = from;
    while (end < size && point[entry[end]] == k) {
      end++;
    }
    return end;
  }

  /** Pairs each point with the placements that its tile lists for it. */
  private int pair(TileTable table, double[] xs, double[] ys, int count) {
    int pairs = 0;
    for (int k = 0; k < count; k++) {
      if (words[k] < 0) {
        pairs = pairWithList(table.parts(table.metresX(xs[k]), table.metresY(ys[k])), k, pairs);
      } else {
        point[pairs] = k;
        slot[pairs] = words[k];
        pairs += -words[k] >>> 31;
      }
    }
    return pairs;
  }

  private int pairWithList(int[] parts, int k, int first) {
    int pairs = first;
    for (int at = -words[k]; parts[at] != 0; at++) {
      if (pairs + ProbeBlock.POINTS >= point.length) {
        grow();
      }
      point[pairs] = k;
      slot[pairs++] = parts[at];
    }
    return pairs;
  }

  private void testBoxes(GroundIndex.Slots slots, double[] xs, double[] ys, int pairs) {
    for (int n = 0; n < pairs; n++) {
      keep[n] = slots.get(slot[n]).holds(xs[point[n]], ys[point[n]]);
    }
  }

  private void findLeaves(GroundIndex.Slots slots, double[] xs, double[] ys, int count) {
    for (int n = 0; n < count; n++) {
      int e = entry[n];
      PlacedGrid placement = slots.get(slot[e]);
      long[] nodes = placement.grid.nodes;
      double x = placement.gridX(xs[point[e]], ys[point[e]]);
      double y = placement.gridY(xs[point[e]], ys[point[e]]);
      long unitsX = FaceGrid.units(x);
      long unitsY = FaceGrid.units(y);
      int shift = placement.grid.shift;
      int at = 0;
      for (long node = nodes[0]; node < 0; node = nodes[at]) {
        int bits = FaceGrid.sideBits(node);
        shift -= bits;
        at = FaceGrid.firstChild(node) + 2 * FaceGrid.child(unitsX, unitsY, shift, bits);
      }
      int part = FaceGrid.child(unitsX, unitsY, shift - FaceGrid.COVER_BITS, FaceGrid.COVER_BITS);
      keep[n] = (int) (nodes[at + 1] >>> part) & 1;
      leaf[e] = nodes[at];
      dx[e] = (float) (x - FaceGrid.centre(unitsX, shift));
      dy[e] = (float) (y - FaceGrid.centre(unitsY, shift));
    }
  }

  private void grow() {
    point = Arrays.copyOf(point, 2 * point.length);
    slot = Arrays.copyOf(slot, point.length);
    entry = new int[point.length];
    keep = new int[point.length];
    leaf = new long[point.length];
    dx = new float[point.length];
    dy = new float[point.length];
  }
}
