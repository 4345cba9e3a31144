package dev.talus.internal.ray;

import dev.talus.Placement;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Casts rays a block at a time, at the terrain and at the town. Whichever goes first shortens them
 * for the other, and no answer depends on which that is.
 */
final class RayBlock extends Pool.Item {
  static final Pool<RayBlock> POOL = new Pool<>(RayBlock::new);

  /** Enough for the cache misses of each stage to overlap, and few enough to stay in the cache. */
  static final int RAYS = 64;

  /** In metres: left off both ends of a sight line, so that points on a surface can be seen. */
  private static final double SIGHT_MARGIN = 1e-3;

  final Ray[] rays = new Ray[RAYS];
  private final SightSampler sampler = new SightSampler();
  final TerrainCaster terrainCaster = new TerrainCaster();
  final TownCaster townCaster = new TownCaster();
  final double[] normal = new double[3];
  final float[] terrainNormal = new float[3];

  private final TownLead lead = new TownLead();

  /** Whether many rays of the last block ended on the town, as many of the next then will. */
  private boolean townLeads;

  private RayBlock() {
    Arrays.setAll(rays, _ -> new Ray());
  }

  /** Takes the next rays of a batch, and returns how many. */
  int aim(RayInputs in, int from, int to) {
    int count = Math.min(RAYS, to - from);
    for (int k = 0, n = from; k < count; k++, n++) {
      double x = in.x(n);
      double y = in.y(n);
      double z = in.z(n);
      rays[k].aim(x, y, z, in.dx(n, x), in.dy(n, y), in.dz(n, z), in.range(n), in.areSegments());
      rays[k].layers = in.layers();
      rays[k].ignored = in.ignored(n);
    }
    return count;
  }

  /**
   * Without bounds, the terrain is left out. For sight lines, only whether there is a hit counts.
   */
  void trace(@Nullable HeightBounds bounds, TownIndex town, int count, boolean sight) {
    for (int k = 0; sight && k < count; k++) {
      rays[k].freeEnds(SIGHT_MARGIN);
    }
    if (bounds != null && sight) {
      sampler.settle(bounds, rays, count);
    }
    if (townLeads && bounds != null && !sight && !town.isEmpty()) {
      castTownFirst(bounds, town, count);
    } else {
      cast(bounds, town, 0, count, sight);
    }
    int onTown = 0;
    for (int k = 0; k < count && !town.isEmpty(); k++) {
      Ray ray = rays[k];
      onTown += ray.groundSettled ? 0 : Long.signum(ray.face);
      if (ray.touchesTown && !(ray.hit && ray.range == 0 && ray.face == TownIndex.NO_FACE)) {
        ray.restart();
        ray.townSettled = true;
        ray.groundSettled = false;
        townCaster.start.settle(town, ray);
        if (!ray.hit) {
          cast(bounds, town, k, k + 1, false);
        }
      }
    }
    townLeads = onTown > RAYS / 3;
  }

  private void castTownFirst(HeightBounds bounds, TownIndex town, int count) {
    townCaster.cast(town, rays, 0, count, false);
    for (int k = 0; k < count; k++) {
      lead.setAside(bounds.cells, rays[k], k);
    }
    terrainCaster.cast(bounds, rays, 0, count);
    for (int k = 0; k < count; k++) {
      if (rays[k].groundSettled) {
        // It starts near the ground, and may have been moved since the town saw it.
        lead.reset(rays[k], k);
        cast(bounds, town, k, k + 1, false);
      } else {
        lead.takeBack(rays[k], k);
      }
    }
  }

  private void cast(
      @Nullable HeightBounds bounds, TownIndex town, int from, int to, boolean sight) {
    if (bounds != null) {
      terrainCaster.cast(bounds, rays, from, to);
    }
    if (!town.isEmpty()) {
      townCaster.cast(town, rays, from, to, sight);
    }
  }

  /** The first ray, for a single query, which sees everything. */
  Ray single() {
    rays[0].layers = RayInputs.ALL_LAYERS;
    rays[0].ignored = Placement.NONE;
    return rays[0];
  }
}
