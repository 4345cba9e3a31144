package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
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
  final FootingWriter details = new FootingWriter();

  /** How many points the vector kernels have tested against faces with this block. */
  long vectorProbes;

  private final Candidates candidates = new Candidates();
  private final ProbeRules rules = new ProbeRules(candidates);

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
  void probe(TownIndex town, HeightSource terrain, Probe probe, int count, boolean named) {
    Probe.Mode mode = probe.mode();
    startOnTerrain(terrain, probe, points, count);
    rules.use(Dispatch.forBatch().faces(), probe, named);
    if (mode == Probe.Mode.UPAV) {
      probeAround(town, terrain, probe, count);
    } else if (mode != Probe.Mode.PRIMARY) {
      probeTown(town, mode, probe, points, count);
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

  private void probeTown(TownIndex town, Probe.Mode mode, Probe probe, Points at, int count) {
    candidates.list(
        town, probe, mode == Probe.Mode.NEAR ? 0 : probe.width() / 2, at.xs, at.ys, count);
    for (int n = 0; n < candidates.coveredCount; n++) {
      int k = candidates.covered[n];
      int first = candidates.first[k];
      at.levels[k] =
          switch (mode) {
            case DOWN -> rules.down(town, first, at.xs[k], at.ys[k], at.levels[k]);
            case NEAR -> rules.near(town, first, at.xs[k], at.ys[k], zs[k], at.levels[k]);
            default -> rules.up(town, first, at.xs[k], at.ys[k], at.levels[k]);
          };
      at.faces[k] = rules.standing;
    }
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
      probeTown(town, Probe.Mode.UP, probe, around, stillOpen);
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
