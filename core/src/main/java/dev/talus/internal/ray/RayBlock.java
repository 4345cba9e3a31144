package dev.talus.internal.ray;

import dev.talus.internal.kernel.Flights;
import dev.talus.internal.kernel.Pool;
import dev.talus.internal.town.Solids;
import java.util.Arrays;

/** Casts rays a block at a time: first at the terrain, which shortens them, then at the town. */
public final class RayBlock extends Pool.Item {
  public static final Pool<RayBlock> POOL = new Pool<>(RayBlock::new);

  /** More than fly at once, so that the lanes stay full while the slowest rays finish. */
  static final int RAYS = 4 * Flights.LANES;

  /** In metres: left off both ends of a sight line, so that points on a surface can be seen. */
  private static final double SIGHT_MARGIN = 1e-3;

  private final Ray[] rays = new Ray[RAYS];
  private final Soundings soundings = new Soundings();
  private final TerrainCaster terrainCaster = new TerrainCaster();
  private final TownCaster townCaster = new TownCaster();
  private final double[] normal = new double[3];

  private RayBlock() {
    Arrays.setAll(rays, _ -> new Ray());
  }

  /** The caller has checked the arrays. An answer may overwrite its own ray. */
  public void cast(Bounds bounds, Solids town, RaySpec spec, int from, int to, HitArrays out) {
    for (int at = from, count; at < to; at += count) {
      count = Math.min(RAYS, to - at);
      spec.aim(rays, at, count);
      trace(bounds, spec.terrain, town, count, false);
      for (int k = 0; k < count; k++) {
        out.write(bounds.facets.surface, town, rays[k], at + k, normal);
      }
    }
  }

  public void blocked(Bounds bounds, Solids town, RaySpec spec, int from, int to, boolean[] out) {
    for (int at = from, count; at < to; at += count) {
      count = Math.min(RAYS, to - at);
      spec.aim(rays, at, count);
      trace(bounds, spec.terrain, town, count, true);
      for (int k = 0; k < count; k++) {
        out[at + k] = rays[k].hit;
      }
    }
  }

  /** Sets up the one ray of {@link #distance}. */
  public RayBlock aim(
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      boolean segment) {
    rays[0].aim(x, y, z, dx, dy, dz, range, segment);
    return this;
  }

  /** NaN for a miss. For a sight line, only that says anything. */
  public float distance(Bounds bounds, Solids town, boolean sight) {
    trace(bounds, true, town, 1, sight);
    return rays[0].hit ? (float) rays[0].range : Float.NaN;
  }

  private void trace(Bounds bounds, boolean terrain, Solids town, int count, boolean sight) {
    for (int k = 0; sight && k < count; k++) {
      rays[k].freeEnds(SIGHT_MARGIN);
    }
    if (terrain) {
      if (sight) {
        soundings.settle(bounds, rays, count);
      }
      terrainCaster.cast(bounds, rays, count);
    }
    if (!town.isEmpty()) {
      townCaster.cast(town, rays, count, sight);
    }
  }
}
