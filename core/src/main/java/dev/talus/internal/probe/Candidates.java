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

  /** A bit for each table that is to be searched. */
  int tables;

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

  int[] point = new int[next.length];
  private final Broadphase broadphase = new Broadphase();

  /** Keeps the compiler from dropping the loads of {@link #prefetchPacks}. */
  double prefetched;

  void list(TownIndex town, Probe probe, double reach, double[] xs, double[] ys, int count) {
    size = 0;
    for (int number = 0; number < town.tables(); number++) {
      if ((tables & 1 << number) == 0) {
        continue;
      }
      TableIndex index = town.table(number);
      if (reach > 0) {
        broadphase.findWide(index, xs, ys, count, reach);
      } else {
        broadphase.find(index.ground(), xs, ys, count);
      }
      if (!town.seesAll(number, probe.layers())) {
        broadphase.filter(town, number, probe.layers());
      }
      if (size + broadphase.size > next.length) {
        grow(2 * (size + broadphase.size));
      }
      int from = size;
      if (!index.staysCached()) {
        prefetchGrids(index);
      }
      findLeaves(index, xs, ys);
      keepCovered(number, reach > 0);
      if (!index.staysCached()) {
        prefetchPacks(index, from, probe.mode());
      }
    }
  }

  private void prefetchGrids(TableIndex index) {
    double sum = 0;
    for (int n = 0; n < broadphase.size; n++) {
      sum += index.touch(broadphase.items[n]);
    }
    prefetched = sum;
  }

  /** Fills in a candidate for each pair of the broadphase. */
  private void findLeaves(TableIndex index, double[] xs, double[] ys) {
    PoseColumn poses = index.table.poses();
    for (int pair = 0, n = size; pair < broadphase.size; pair++, n++) {
      int k = broadphase.points[pair];
      int row = index.row(broadphase.items[pair]);
      if (poses.isUpright(row)) {
        FaceGrid grid = index.grid(broadphase.items[pair]);
        double perMetre = grid.scale / poses.scale(row);
        stretch[n] = (float) (poses.scale(row) / grid.scale);
        lift[n] = (float) poses.altitude(row);
        findLeaf(
            grid,
            n,
            poses.alongX(row, xs[k], ys[k]) * perMetre - grid.west,
            poses.alongY(row, xs[k], ys[k]) * perMetre - grid.south);
      } else {
        leaf[n] = TILTED;
      }
    }
  }

  /** Drops the new candidates whose leaf has no face near the point, unless the probe is wide. */
  private void keepCovered(int number, boolean wide) {
    int kept = size;
    long always = wide ? 1 : 0;
    for (int pair = 0, n = size; pair < broadphase.size; pair++, n++) {
      long word = leaf[n];
      point[kept] = broadphase.points[pair];
      item[kept] = broadphase.items[pair];
      table[kept] = number;
      leaf[kept] = word;
      dx[kept] = dx[n];
      dy[kept] = dy[n];
      stretch[kept] = stretch[n];
      lift[kept] = lift[n];
      kept += (int) ((word | -word) >>> 63 | always);
    }
    size = kept;
  }

  /** Gives the empty leaf unless a face may cover a position in the grid. */
  private void findLeaf(FaceGrid grid, int candidate, double x, double y) {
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
  }

  /** Touches the packs that the probes will start with. */
  private void prefetchPacks(TableIndex index, int from, Probe.Mode mode) {
    boolean upwards = mode == Probe.Mode.UP || mode == Probe.Mode.UPAV;
    float sum = 0;
    for (int n = from; n < size; n++) {
      if (leaf[n] > 0) {
        float[] packs = index.grid(item[n]).packs;
        int downs = FaceGrid.downStart(leaf[n]);
        sum +=
            upwards
                ? touch(packs, FaceGrid.upStart(leaf[n])) + touch(packs, downs)
                : touch(packs, downs - FacePack.FLOATS)
                    + (mode == Probe.Mode.NEAR ? touch(packs, downs - 2 * FacePack.FLOATS) : 0);
      }
    }
    prefetched = sum;
  }

  private static float touch(float[] packs, int pack) {
    int at = Math.clamp(pack, 0, packs.length - FacePack.FLOATS);
    return (packs[at] + packs[at + LINE])
        + (packs[at + 2 * LINE] + packs[at + 3 * LINE])
        + (packs[at + 4 * LINE] + packs[at + FacePack.TRIANGLE - 1]);
  }

  /**
   * Lists each point's candidates. That is in the order of ids, so that a tie does not depend on
   * how the town is cut into tables.
   */
  void link(TownIndex town, int count) {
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
    return town.precedes(face(a, 0), face(b, 0));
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
