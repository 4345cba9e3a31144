package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.HeightSource;
import dev.talus.internal.surface.Staging;
import dev.talus.internal.surface.Surface;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Probes the terrain and the town of one revision. The caller has checked the arrays. */
public final class GroundProbes {
  /** So many points share one look at which tables are near. */
  private static final int RUN = 16 * ProbeBlock.POINTS;

  /** Half as many of a view's points do, so that their copy stays in the cache. */
  private static final Pool<Staging> STAGINGS = new Pool<>(() -> new Staging(RUN / 2));

  private final Surface surface;
  private final Supplier<TownIndex> towns;

  /** The town is asked for only by a probe that sees meshes, so nobody else waits for its index. */
  public GroundProbes(Surface surface, Supplier<TownIndex> towns) {
    this.surface = surface;
    this.towns = towns;
  }

  public static boolean seesMeshes(Probe probe) {
    return probe.mode() != Probe.Mode.PRIMARY;
  }

  /** One point, on any terrain. */
  public static float at(
      HeightSource terrain, TownIndex town, Probe probe, double x, double y, float z) {
    try (ProbeBlock block = ProbeBlock.POOL.borrow()) {
      block.points.xs[0] = x;
      block.points.ys[0] = y;
      block.zs[0] = z;
      block.probe(town, NearTables.ALL, terrain, probe, 1, false);
      return block.points.levels[0];
    }
  }

  /** Refuses the mode that needs an altitude, for a query that has none. */
  public static void requireNoZ(Probe probe) {
    if (probe.mode() == Probe.Mode.NEAR) {
      throw new IllegalArgumentException("the mode near needs the z to look from");
    }
  }

  /**
   * Gives ground levels, from the altitudes {@code zs} if the mode has a use for them. An answer
   * may overwrite its own position.
   */
  public <P> void ground(
      Probe probe,
      Positions<P> kind,
      P xs,
      P ys,
      float @Nullable [] zs,
      int from,
      int to,
      float[] out,
      @Nullable SurfaceOutputs details) {
    if (zs == null) {
      requireNoZ(probe);
    }
    VectorView.requireAccess(details == null ? null : details.normals);
    probe(
        probe,
        kind,
        xs,
        ys,
        probe.mode() == Probe.Mode.NEAR ? zs : null,
        from,
        to,
        out,
        details,
        0);
  }

  public void ground(
      Probe probe, VectorView at, int from, int to, float[] out, @Nullable SurfaceOutputs details) {
    VectorView.requireAccess(details == null ? null : details.normals);
    stage(probe, at, probe.mode() == Probe.Mode.NEAR, from, to, out, details);
  }

  /** Gives the altitudes of heights above the ground. */
  public <P> void altitudes(
      Probe probe, Positions<P> kind, P xs, P ys, float[] zs, int from, int to, float[] out) {
    requireNoZ(probe);
    probe(probe, kind, xs, ys, zs, from, to, out, null, 0);
  }

  public void altitudes(Probe probe, VectorView at, int from, int to, float[] out) {
    requireNoZ(probe);
    stage(probe, at, true, from, to, out, null);
  }

  private void stage(
      Probe probe,
      VectorView positions,
      boolean withZ,
      int from,
      int to,
      float[] out,
      @Nullable SurfaceOutputs details) {
    VectorView.requireAccess(positions);
    if (!withZ && details == null && ProbeBlock.seesTerrain(probe) && townFor(probe).isEmpty()) {
      surface.heights(positions, from, to, out);
      return;
    }
    try (Staging run = STAGINGS.borrow()) {
      float[] zs = withZ ? run.zs : null;
      for (int at = from, count; at < to; at += count) {
        count = run.load(positions, at, to);
        if (withZ) {
          positions.z.read(at, count, run.zs);
        }
        if (positions.x.wide) {
          probe(
              probe,
              Positions.DOUBLES,
              run.doubleXs,
              run.doubleYs,
              zs,
              0,
              count,
              run.zs,
              details,
              at);
        } else {
          probe(
              probe, Positions.FLOATS, run.floatXs, run.floatYs, zs, 0, count, run.zs, details, at);
        }
        System.arraycopy(run.zs, 0, out, at, count);
      }
    }
  }

  private TownIndex townFor(Probe probe) {
    return seesMeshes(probe) ? towns.get() : TownIndex.EMPTY;
  }

  /**
   * Adds the {@code zs} to the levels if the mode has no other use for them. A point's details go
   * {@code shift} places after its own.
   */
  private <P> void probe(
      Probe probe,
      Positions<P> kind,
      P xs,
      P ys,
      float @Nullable [] zs,
      int from,
      int to,
      float[] out,
      @Nullable SurfaceOutputs details,
      int shift) {
    TownIndex town = townFor(probe);
    boolean heightsSuffice = ProbeBlock.seesTerrain(probe) && zs == null && details == null;
    if (town.isEmpty() && heightsSuffice) {
      surface.heights(kind, xs, ys, from, to, out);
      return;
    }
    try (ProbeBlock block = ProbeBlock.POOL.borrow()) {
      int tables = 0;
      for (int at = from, count, runEnd = from; at < to; at += count) {
        if (at == runEnd) {
          runEnd = at + Math.min(RUN, to - at);
          tables = block.nearTables.find(town, xs, ys, at, runEnd, probe.spread() + probe.width());
        }
        if (tables == 0 && heightsSuffice) {
          count = runEnd - at;
          surface.heights(kind, xs, ys, at, runEnd, out);
        } else {
          count = Math.min(ProbeBlock.POINTS, runEnd - at);
          kind.widen(xs, at, count, block.points.xs);
          kind.widen(ys, at, count, block.points.ys);
          if (zs != null) {
            System.arraycopy(zs, at, block.zs, 0, count);
          }
          block.probe(town, tables, surface, probe, count, details != null);
          if (details != null) {
            block.details.write(surface, town, block.points, count, details, at + shift);
          }
          if (zs != null && probe.mode() != Probe.Mode.NEAR) {
            addHeights(block.points.levels, block.zs, count);
          }
          System.arraycopy(block.points.levels, 0, out, at, count);
        }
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
