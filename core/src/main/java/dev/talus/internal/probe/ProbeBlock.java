package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.index.NearRule;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.surface.HeightSource;
import dev.talus.internal.town.PlacedMesh;
import java.util.Arrays;

/**
 * Probes a block of points: the terrain for all of them, then the town for those that it may cover.
 */
final class ProbeBlock extends Pool.Item {
  static final int POINTS = 256;
  static final Pool<ProbeBlock> POOL = new Pool<>(ProbeBlock::new);

  /** The directions of the three points of {@link Probe.Mode#UPAV}: 90°, 210° and 330°. */
  private static final double[] AROUND_X = {0, -Math.sqrt(3) / 2, Math.sqrt(3) / 2};

  private static final double[] AROUND_Y = {1, -0.5, -0.5};

  /** Points with their answers. */
  static final class Points {
    final double[] xs = new double[POINTS];
    final double[] ys = new double[POINTS];
    final float[] levels = new float[POINTS];

    /** The face that is stood on, as {@link TownIndex#face} gives it. */
    final long[] faces = new long[POINTS];
  }

  final Points points = new Points();
  final float[] zs = new float[POINTS];
  final NearTables nearTables = new NearTables();
  final FootingWriter details = new FootingWriter();

  /** How many points the vector kernels have tested against faces with this block. */
  long vectorProbes;

  private final Candidates candidates = new Candidates();
  private final ProbeRules rules = new ProbeRules(candidates);
  private final HighestFloors floors = new HighestFloors(candidates);

  /** The altitudes between which each point looks for a floor. */
  private final float[] lows = new float[POINTS];

  private final float[] highs = new float[POINTS];

  /**
   * For {@link Probe.Mode#UPAV}: the points still open, their lowest rest so far, and a point
   * beside each.
   */
  private final int[] open = new int[POINTS];

  private final float[] lowest = new float[POINTS];
  private final Points around = new Points();

  /**
   * Answers the first {@code count} of {@link #points}. Their faces name triangles only if asked
   * to.
   */
  void probe(
      TownIndex town, int tables, HeightSource terrain, Probe probe, int count, boolean named) {
    candidates.tables = tables;
    Probe.Mode mode = probe.mode();
    startOnTerrain(terrain, probe, points, count);
    FaceKernels kernels = Dispatch.forBatch().faces();
    rules.use(kernels, probe, named);
    if (mode == Probe.Mode.UPAV) {
      probeAround(town, terrain, probe, count);
    } else if (mode == Probe.Mode.UP) {
      findRests(town, probe, points, count);
    } else if (mode != Probe.Mode.PRIMARY) {
      findFloors(town, kernels, probe, count, named);
    }
    for (int k = 0; mode == Probe.Mode.NEAR && k < count; k++) {
      if (!Float.isFinite(zs[k])) {
        points.levels[k] = Float.NaN;
        points.faces[k] = TownIndex.NO_FACE;
      }
    }
  }

  static boolean seesTerrain(Probe probe) {
    return (probe.layers() & PlacedMesh.FIRST_LAYER) != 0;
  }

  @Override
  public void close() {
    rules.forget();
    super.close();
  }

  private static void startOnTerrain(HeightSource terrain, Probe probe, Points at, int count) {
    if (seesTerrain(probe)) {
      terrain.heights(at.xs, at.ys, count, at.levels);
    } else {
      Arrays.fill(at.levels, 0, count, Float.NaN);
    }
    Arrays.fill(at.faces, 0, count, TownIndex.NO_FACE);
  }

  private void findRests(TownIndex town, Probe probe, Points at, int count) {
    list(town, probe, probe.width() / 2, at, count);
    candidates.link(town, count);
    for (int n = 0; n < candidates.coveredCount; n++) {
      int k = candidates.covered[n];
      at.levels[k] = rules.up(town, candidates.first[k], at.xs[k], at.ys[k], at.levels[k]);
      at.faces[k] = rules.standing;
    }
  }

  /** For the modes that take the highest floor between two altitudes. */
  private void findFloors(
      TownIndex town, FaceKernels kernels, Probe probe, int count, boolean named) {
    boolean wide = probe.mode() == Probe.Mode.DOWN && probe.width() > 0;
    list(town, probe, wide ? probe.width() / 2 : 0, points, count);
    float[] levels = points.levels;
    for (int n = 0; n < candidates.size; n++) {
      setRange(probe, candidates.point[n]);
    }
    boolean quick = !wide && !named;
    if (quick) {
      floors.find(kernels, town, lows, highs, count);
      if (takeQuickLevels()) {
        return;
      }
    }
    candidates.link(town, count);
    for (int n = 0; n < candidates.coveredCount; n++) {
      int k = candidates.covered[n];
      if (!quick || Float.isNaN(floors.best[k])) {
        levels[k] =
            rules.highest(
                town,
                candidates.first[k],
                points.xs[k],
                points.ys[k],
                lows[k],
                highs[k],
                levels[k]);
        points.faces[k] = rules.standing;
      }
    }
  }

  private void setRange(Probe probe, int k) {
    float terrain = points.levels[k];
    if (probe.mode() == Probe.Mode.NEAR) {
      float limit = (float) (zs[k] + probe.step());
      lows[k] = NearRule.above(terrain, limit);
      highs[k] = NearRule.below(limit);
    } else {
      boolean none = Float.isNaN(terrain);
      lows[k] = none ? Float.NEGATIVE_INFINITY : terrain;
      highs[k] =
          none ? Float.POSITIVE_INFINITY : Math.nextUp((float) (terrain + probe.heightMaximum()));
    }
  }

  /** Returns whether that settles every point. */
  private boolean takeQuickLevels() {
    boolean settled = true;
    for (int n = 0; n < candidates.size; n++) {
      int k = candidates.point[n];
      float best = floors.best[k];
      points.levels[k] = best > lows[k] ? best : points.levels[k];
      settled &= !Float.isNaN(best);
    }
    return settled;
  }

  private void list(TownIndex town, Probe probe, double reach, Points at, int count) {
    candidates.list(town, probe, reach, at.xs, at.ys, count);
    vectorProbes += rules.usesVectors() ? candidates.size : 0;
  }

  /** A point is settled as soon as one of its three gives the terrain, which most do at once. */
  private void probeAround(TownIndex town, HeightSource terrain, Probe probe, int count) {
    int stillOpen = town.isEmpty() ? 0 : count;
    for (int k = 0; k < stillOpen; k++) {
      open[k] = k;
      lowest[k] = Float.NaN;
    }
    for (int side = 0; side < AROUND_X.length && stillOpen > 0; side++) {
      for (int n = 0; n < stillOpen; n++) {
        around.xs[n] = points.xs[open[n]] + probe.spread() * AROUND_X[side];
        around.ys[n] = points.ys[open[n]] + probe.spread() * AROUND_Y[side];
      }
      startOnTerrain(terrain, probe, around, stillOpen);
      findRests(town, probe, around, stillOpen);
      stillOpen = keepLowest(stillOpen);
    }
    for (int n = 0; n < stillOpen; n++) {
      if (points.faces[open[n]] != TownIndex.NO_FACE) {
        points.levels[open[n]] = lowest[open[n]];
      }
    }
  }

  /** Takes in the answers of {@link #around}, and returns how many points are still open. */
  private int keepLowest(int count) {
    int kept = 0;
    for (int n = 0; n < count; n++) {
      int k = open[n];
      boolean onFace = around.faces[n] != TownIndex.NO_FACE;
      float level = onFace || Float.isNaN(around.levels[n]) ? around.levels[n] : points.levels[k];
      if (level <= points.levels[k]) {
        points.faces[k] = TownIndex.NO_FACE;
        continue;
      }
      if (onFace && !(level >= lowest[k])) {
        lowest[k] = level;
        points.faces[k] = around.faces[n];
      }
      open[kept++] = k;
    }
    return kept;
  }
}
