package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.surface.HeightSource;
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

    /** The face that is stood on, as {@link FaceHits#name} gives it. */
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

  /** Answers the first {@code count} of {@link #points}. */
  void probe(GroundIndex index, HeightSource terrain, Probe probe, int count) {
    Probe.Mode mode = probe.mode();
    startOnTerrain(terrain, points, count);
    rules.use(Dispatch.forBatch().faces(), probe);
    if (mode == Probe.Mode.UPAV) {
      probeAround(index, terrain, probe, count);
    } else if (mode != Probe.Mode.PRIMARY) {
      probeTown(index, mode, probe, points, count);
    }
    for (int k = 0; mode == Probe.Mode.NEAR && k < count; k++) {
      if (!Float.isFinite(zs[k])) {
        points.levels[k] = Float.NaN;
        points.faces[k] = FaceHits.NO_FACE;
      }
    }
  }

  private static void startOnTerrain(HeightSource terrain, Points at, int count) {
    terrain.heights(at.xs, at.ys, count, at.levels);
    Arrays.fill(at.faces, 0, count, FaceHits.NO_FACE);
  }

  private void probeTown(GroundIndex index, Probe.Mode mode, Probe probe, Points at, int count) {
    candidates.list(index, at.xs, at.ys, count, mode == Probe.Mode.UP);
    if (probe.width() > 0 && mode != Probe.Mode.NEAR) {
      // A wide probe's sides may touch a face where its middle has none.
      for (int k = 0, from = 0, to; k < count; k++, from = to) {
        to = candidates.endOf(k, from);
        if (index.table.isNear(at.xs[k], at.ys[k], probe.width())) {
          decide(index, mode, at, k, from, to);
        }
      }
    } else {
      for (int from = 0, to; from < candidates.size; from = to) {
        int k = candidates.point[candidates.entry[from]];
        to = candidates.endOf(k, from + 1);
        decide(index, mode, at, k, from, to);
      }
    }
    vectorProbes += rules.usesVectors() ? candidates.size : 0;
  }

  private void decide(GroundIndex index, Probe.Mode mode, Points at, int k, int from, int to) {
    at.levels[k] =
        switch (mode) {
          case DOWN -> rules.down(index, from, to, at.xs[k], at.ys[k], at.levels[k]);
          case NEAR -> rules.near(index, from, to, at.xs[k], at.ys[k], zs[k], at.levels[k]);
          default -> rules.up(index, from, to, at.xs[k], at.ys[k], at.levels[k]);
        };
    at.faces[k] = rules.standing;
  }

  /** A point is settled as soon as one of its three gives the terrain, which most do at once. */
  private void probeAround(GroundIndex index, HeightSource terrain, Probe probe, int count) {
    int stillOpen = 0;
    for (int k = 0; k < count; k++) {
      open[stillOpen] = k;
      lowest[k] = Float.NaN;
      stillOpen +=
          index.table.isNear(points.xs[k], points.ys[k], probe.spread() + probe.width()) ? 1 : 0;
    }
    for (int side = 0; side < AROUND_X.length && stillOpen > 0; side++) {
      for (int n = 0; n < stillOpen; n++) {
        around.xs[n] = points.xs[open[n]] + probe.spread() * AROUND_X[side];
        around.ys[n] = points.ys[open[n]] + probe.spread() * AROUND_Y[side];
      }
      startOnTerrain(terrain, around, stillOpen);
      probeTown(index, Probe.Mode.UP, probe, around, stillOpen);
      stillOpen = keepLowest(stillOpen);
    }
    for (int n = 0; n < stillOpen; n++) {
      if (points.faces[open[n]] != FaceHits.NO_FACE) {
        points.levels[open[n]] = lowest[open[n]];
      }
    }
  }

  /** Takes in the answers of {@link #around}, and returns how many points are still open. */
  private int keepLowest(int count) {
    int kept = 0;
    for (int n = 0; n < count; n++) {
      int k = open[n];
      boolean onFace = around.faces[n] != FaceHits.NO_FACE;
      float level = onFace || Float.isNaN(around.levels[n]) ? around.levels[n] : points.levels[k];
      if (level <= points.levels[k]) {
        points.faces[k] = FaceHits.NO_FACE;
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
