package dev.talus.internal.town;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.Positions;
import dev.talus.internal.kernel.Surface;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Probes the terrain and the town of one revision. The caller has checked the arrays. */
public final class Ground implements Levels {
  private final Surface surface;
  private final Supplier<TownIndex> town;

  /** The town is asked for only by a probe that sees meshes, so nobody else waits for its index. */
  public Ground(Surface surface, Supplier<TownIndex> town) {
    this.surface = surface;
    this.town = town;
  }

  @Override
  public void heights(double[] xs, double[] ys, int count, float[] out) {
    Dispatch.forBatch().heights(surface, Positions.DOUBLES, xs, ys, 0, count, out);
  }

  /** One point, on any terrain. */
  public static float at(
      Levels terrain, TownIndex index, ProbeSpec probe, double x, double y, float z) {
    try (ProbeBlock block = ProbeBlock.POOL.borrow()) {
      block.points.xs[0] = x;
      block.points.ys[0] = y;
      block.zs[0] = z;
      block.probe(index, terrain, probe.mode(), probe.size(), 1);
      return block.points.levels[0];
    }
  }

  /**
   * Gives ground levels, or altitudes for z above the ground if there are {@code zs} and the mode
   * has no other use for them. An answer may overwrite its own position.
   */
  public <P> void probe(
      ProbeSpec probe,
      Positions<P> kind,
      P xs,
      P ys,
      float @Nullable [] zs,
      int from,
      int to,
      float[] out,
      @Nullable Outputs details) {
    TownIndex index = probe.seesMeshes() ? town.get() : TownIndex.EMPTY;
    if (index.isEmpty() && zs == null && details == null) {
      Dispatch.forBatch().heights(surface, kind, xs, ys, from, to, out);
      return;
    }
    try (ProbeBlock block = ProbeBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = Math.min(ProbeBlock.POINTS, to - at);
        kind.widen(xs, at, count, block.points.xs);
        kind.widen(ys, at, count, block.points.ys);
        if (zs != null) {
          System.arraycopy(zs, at, block.zs, 0, count);
        }
        block.probe(index, this, probe.mode(), probe.size(), count);
        if (details != null) {
          block.details.write(surface, index, block.points, count, details, at);
        }
        if (zs != null && probe.mode() != ProbeMode.NEAR) {
          addHeights(block.points.levels, block.zs, count);
        }
        System.arraycopy(block.points.levels, 0, out, at, count);
      }
    }
  }

  private static void addHeights(float[] levels, float[] zs, int count) {
    for (int k = 0; k < count; k++) {
      float altitude = levels[k] + zs[k];
      levels[k] = Float.isFinite(altitude) ? altitude : Float.NaN;
    }
  }

  /**
   * How many points the vector kernels have tested against faces, by which a test can tell that
   * they ran.
   */
  public static long vectorProbes() {
    return ProbeBlock.POOL.sum(block -> block.vectorProbes);
  }
}
