package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.FacePack;
import dev.talus.internal.town.PoseColumn;
import java.util.Arrays;

/**
 * For each point of a block, the parts of placements that may have a face over it, in the order of
 * the placements' ids. Like the {@link Broadphase}, it works in short loops over all the points, so
 * that their cache misses overlap.
 */
final class Candidates {
  /** Ends a point's list. */
  static final int NONE = -1;

  /** The {@link #leaf} of a placement that is not upright, and so has no face grid. */
  static final long TILTED = -1;

  /** Floats in a cache line. */
  private static final int LINE = 16;

  /** Each point's first candidate. */
  final int[] first = new int[ProbeBlock.POINTS];

  /** The points that have any. */
  final int[] covered = new int[ProbeBlock.POINTS + 1];

  int coveredCount;
  int size;

  int[] next = new int[2 * ProbeBlock.POINTS];
  int[] table = new int[next.length];
  int[] item = new int[next.length];
  long[] leaf = new long[next.length];

  /** From the centre of the leaf, in its grid's coordinates. */
  float[] dx = new float[next.length];

  float[] dy = new float[next.length];

  /** A height in the grid, times the first plus the second, is an altitude. */
  float[] stretch = new float[next.length];

  float[] lift = new float[next.length];

  private int[] point = new int[next.length];
  private final Broadphase broadphase = new Broadphase();

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  float prefetched;

  void list(TownIndex town, Probe probe, double reach, double[] xs, double[] ys, int count) {
    size = 0;
    for (int number = 0; number < town.tables(); number++) {
      TableIndex index = town.table(number);
      broadphase.find(index.masks(), xs, ys, count, reach);
      int from = size;
      admit(town, number, probe.layers());
      findLeaves(index, from, reach > 0, xs, ys);
      prefetch(index, from, probe.mode());
    }
    link(town, count);
  }

  /** Takes the pairs whose placement is ground that the probe sees. */
  private void admit(TownIndex town, int number, int layers) {
    TableIndex index = town.table(number);
    if (size + broadphase.size > next.length) {
      grow(2 * (size + broadphase.size));
    }
    for (int n = 0; n < broadphase.size; n++) {
      long pair = broadphase.pairs[n];
      point[size] = (int) pair;
      item[size] = (int) (pair >>> Integer.SIZE);
      table[size] = number;
      int row = index.row(item[size]);
      size += index.table.isGround(row) && town.sees(number, row, layers) ? 1 : 0;
    }
  }

  /** Drops the candidates whose leaf has no face near the point, unless the probe is wide. */
  private void findLeaves(TableIndex index, int from, boolean wide, double[] xs, double[] ys) {
    PoseColumn poses = index.table.poses();
    int kept = from;
    for (int n = from; n < size; n++) {
      int k = point[n];
      int row = index.row(item[n]);
      point[kept] = k;
      item[kept] = item[n];
      if (poses.isUpright(row)) {
        FaceGrid grid = index.grid(item[kept]);
        double perMetre = grid.scale / poses.scale(row);
        stretch[kept] = (float) (poses.scale(row) / grid.scale);
        lift[kept] = (float) poses.altitude(row);
        int covers =
            findLeaf(
                grid,
                kept,
                poses.alongX(row, xs[k], ys[k]) * perMetre - grid.west,
                poses.alongY(row, xs[k], ys[k]) * perMetre - grid.south);
        kept += wide ? 1 : covers;
      } else {
        leaf[kept++] = TILTED;
      }
    }
    size = kept;
  }

  /**
   * Returns 1 if a face may cover a position in the grid. Otherwise the leaf is empty, and this is
   * 0.
   */
  private int findLeaf(FaceGrid grid, int candidate, double x, double y) {
    long unitsX = FaceGrid.units(x);
    long unitsY = FaceGrid.units(y);
    long[] nodes = grid.nodes;
    int shift = grid.shift;
    int at = 0;
    for (long node = nodes[0]; node < 0; node = nodes[at]) {
      int bits = FaceGrid.sideBits(node);
      shift -= bits;
      at = FaceGrid.firstChild(node) + 2 * FaceGrid.child(unitsX, unitsY, shift, bits);
    }
    long outside =
        Double.doubleToRawLongBits(x)
            | Double.doubleToRawLongBits(grid.width - x)
            | Double.doubleToRawLongBits(y)
            | Double.doubleToRawLongBits(grid.depth - y);
    int part = FaceGrid.child(unitsX, unitsY, shift - FaceGrid.COVER_BITS, FaceGrid.COVER_BITS);
    long covers = (nodes[at + 1] >>> part) & (~outside >>> 63);
    leaf[candidate] = nodes[at] & -covers;
    dx[candidate] = (float) (x - FaceGrid.centre(unitsX, shift));
    dy[candidate] = (float) (y - FaceGrid.centre(unitsY, shift));
    return (int) covers;
  }

  /** Touches the packs that the probes will start with. */
  private void prefetch(TableIndex index, int from, Probe.Mode mode) {
    boolean upwards = mode == Probe.Mode.UP || mode == Probe.Mode.UPAV;
    float sum = 0;
    for (int n = from; n < size; n++) {
      if (leaf[n] > 0) {
        float[] packs = index.grid(item[n]).packs;
        int downs = FaceGrid.downStart(leaf[n]);
        sum +=
            upwards
                ? touch(packs, FaceGrid.upStart(leaf[n])) + touch(packs, downs)
                : touch(packs, downs - FacePack.FLOATS);
      }
    }
    prefetched = sum;
  }

  private static float touch(float[] packs, int pack) {
    float sum = 0;
    for (int at = Math.max(0, pack),
            end = Math.min(packs.length, pack + FacePack.TRIANGLE + LINE - 1);
        at < end;
        at += LINE) {
      sum += packs[at];
    }
    return sum;
  }

  /** In the order of ids, so that a tie does not depend on how the town is cut into tables. */
  private void link(TownIndex town, int count) {
    Arrays.fill(first, 0, count, NONE);
    coveredCount = 0;
    for (int n = 0; n < size; n++) {
      int k = point[n];
      covered[coveredCount] = k;
      coveredCount += first[k] >>> 31;
      int before = NONE;
      int after = first[k];
      while (after != NONE && precedes(town, after, n)) {
        before = after;
        after = next[after];
      }
      next[n] = after;
      if (before == NONE) {
        first[k] = n;
      } else {
        next[before] = n;
      }
    }
  }

  private boolean precedes(TownIndex town, int a, int b) {
    return town.id(face(a, 0)) < town.id(face(b, 0));
  }

  long face(int candidate, int triangle) {
    return TownIndex.face(table[candidate], item[candidate], triangle);
  }

  /** Tells a shell of a candidate's placement from those of all others. */
  long shell(TownIndex town, int candidate, int shell) {
    long row = town.table(table[candidate]).row(item[candidate]);
    return shell == MeshPart.SHEET
        ? FaceHits.NO_SOLID
        : (long) table[candidate] << 56 | row << 25 | shell;
  }

  float altitude(int candidate, float gridHeight) {
    return gridHeight * stretch[candidate] + lift[candidate];
  }

  private void grow(int length) {
    next = new int[length];
    point = Arrays.copyOf(point, length);
    table = Arrays.copyOf(table, length);
    item = Arrays.copyOf(item, length);
    leaf = Arrays.copyOf(leaf, length);
    dx = Arrays.copyOf(dx, length);
    dy = Arrays.copyOf(dy, length);
    stretch = Arrays.copyOf(stretch, length);
    lift = Arrays.copyOf(lift, length);
  }
}
