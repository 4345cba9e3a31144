package dev.talus.internal.town;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.Pool;
import java.util.Arrays;

/**
 * Probes a block of points: the terrain for all of them, then the town for those that it may cover.
 */
final class ProbeBlock extends Pool.Item {
  static final int POINTS = 256;
  static final Pool<ProbeBlock> POOL = new Pool<>(ProbeBlock::new);

  /** The directions of the three points of {@link ProbeMode#UPAV}: 90°, 210° and 330°. */
  private static final double[] AROUND_X = {0, -Math.sqrt(3) / 2, Math.sqrt(3) / 2};

  private static final double[] AROUND_Y = {1, -0.5, -0.5};

  /** Points with their answers. */
  static final class Points {
    final double[] xs = new double[POINTS];
    final double[] ys = new double[POINTS];
    final float[] levels = new float[POINTS];

    /** The face that is stood on, and the y at which it was met. */
    final long[] faces = new long[POINTS];

    final double[] faceYs = new double[POINTS];
  }

  final Points points = new Points();
  final float[] zs = new float[POINTS];
  final Details details = new Details();

  /** How many points the vector kernels have tested against faces with this block. */
  long vectorProbes;

  private final Rules rules = new Rules();
  private final Spots spots = new Spots();

  /**
   * For {@link ProbeMode#UPAV}: the points still open, their lowest rest so far, and a point beside
   * each.
   */
  private final int[] open = new int[POINTS];

  private final float[] lowest = new float[POINTS];
  private final Points around = new Points();

  /** Answers the first {@code count} of {@link #points}. */
  void probe(TownIndex index, Levels terrain, ProbeMode mode, ProbeSize size, int count) {
    startOnTerrain(terrain, points, count);
    rules.use(Dispatch.forBatch().faces(), index.table, size);
    if (mode == ProbeMode.UPAV) {
      probeAround(index.table, terrain, size, count);
    } else if (mode != ProbeMode.PRIMARY) {
      probeTown(index.table, mode, size, points, count);
    }
    for (int k = 0; mode == ProbeMode.NEAR && k < count; k++) {
      if (!Float.isFinite(zs[k])) {
        points.levels[k] = Float.NaN;
        points.faces[k] = Rules.NO_FACE;
      }
    }
  }

  private static void startOnTerrain(Levels terrain, Points at, int count) {
    terrain.heights(at.xs, at.ys, count, at.levels);
    Arrays.fill(at.faces, 0, count, Rules.NO_FACE);
  }

  private void probeTown(TileTable table, ProbeMode mode, ProbeSize size, Points at, int count) {
    spots.list(table, at.xs, at.ys, count, mode == ProbeMode.NEAR ? 0 : size.width() / 2);
    spots.fetch(table, at.xs, at.ys, mode == ProbeMode.UP);
    for (int n = 0; n < spots.size; n++) {
      int k = spots.point[n];
      Tile tile = spots.tile(table, n, at.xs, at.ys);
      at.levels[k] =
          switch (mode) {
            case DOWN -> rules.down(tile, spots.found[n], at.xs[k], at.ys[k], at.levels[k]);
            case NEAR -> rules.near(tile, spots.found[n], at.xs[k], at.ys[k], zs[k], at.levels[k]);
            default -> rules.up(tile, spots.found[n], at.xs[k], at.ys[k], at.levels[k]);
          };
      at.faces[k] = rules.standing;
      at.faceYs[k] = at.ys[k];
    }
    vectorProbes += rules.usesVectors() ? spots.size : 0;
  }

  /** A point is settled as soon as one of its three gives the terrain, which most do at once. */
  private void probeAround(TileTable table, Levels terrain, ProbeSize size, int count) {
    int stillOpen = 0;
    for (int k = 0; k < count; k++) {
      open[stillOpen] = k;
      lowest[k] = Float.NaN;
      stillOpen += table.isNear(points.xs[k], points.ys[k], size.spread() + size.width()) ? 1 : 0;
    }
    for (int side = 0; side < AROUND_X.length && stillOpen > 0; side++) {
      for (int n = 0; n < stillOpen; n++) {
        around.xs[n] = points.xs[open[n]] + size.spread() * AROUND_X[side];
        around.ys[n] = points.ys[open[n]] + size.spread() * AROUND_Y[side];
      }
      startOnTerrain(terrain, around, stillOpen);
      probeTown(table, ProbeMode.UP, size, around, stillOpen);
      stillOpen = keepLowest(stillOpen);
    }
    for (int n = 0; n < stillOpen; n++) {
      if (points.faces[open[n]] != Rules.NO_FACE) {
        points.levels[open[n]] = lowest[open[n]];
      }
    }
  }

  /** Takes in the answers of {@link #around}, and returns how many points are still open. */
  private int keepLowest(int count) {
    int kept = 0;
    for (int n = 0; n < count; n++) {
      int k = open[n];
      boolean onFace = around.faces[n] != Rules.NO_FACE;
      float level = onFace || Float.isNaN(around.levels[n]) ? around.levels[n] : points.levels[k];
      if (level <= points.levels[k]) {
        points.faces[k] = Rules.NO_FACE;
        continue;
      }
      if (onFace && !(level >= lowest[k])) {
        lowest[k] = level;
        points.faces[k] = around.faces[n];
        points.faceYs[k] = around.faceYs[n];
      }
      open[kept++] = k;
    }
    return kept;
  }

  @Override
  public void close() {
    // A pooled block must not keep a town from being collected.
    rules.forgetTown();
    super.close();
  }
}
