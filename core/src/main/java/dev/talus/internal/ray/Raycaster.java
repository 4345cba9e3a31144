package dev.talus.internal.ray;

import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.index.HeightBounds;
import dev.talus.internal.index.TownBvh;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Raycasts and sight lines of one revision. A batch is the rays {@code from} up to but not
 * including {@code to}, whose bounds the caller has checked. An answer may overwrite its own ray.
 */
public final class Raycaster {
  private final HeightBounds bounds;
  private final Supplier<TownBvh> towns;

  /**
   * The town is asked for only by rays that can hit it, and before any scratch is borrowed, since
   * that may wait.
   */
  public Raycaster(HeightBounds bounds, Supplier<TownBvh> towns) {
    this.bounds = bounds;
    this.towns = towns;
  }

  /** Metres to the first hit, or NaN. */
  public float cast(double x, double y, double z, double dx, double dy, double dz, double range) {
    TownBvh town = towns.get();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      Ray ray = block.rays[0];
      ray.aim(x, y, z, dx, dy, dz, range, false);
      block.trace(bounds, town, 1, false);
      return ray.hit ? (float) ray.range : Float.NaN;
    }
  }

  public boolean blocked(double x, double y, double z, double toX, double toY, double toZ) {
    TownBvh town = towns.get();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      block.rays[0].aim(x, y, z, toX - x, toY - y, toZ - z, Double.POSITIVE_INFINITY, true);
      block.trace(bounds, town, 1, true);
      return block.rays[0].hit;
    }
  }

  public void cast(RayInputs<?> rays, Rays.Target target, int from, int to, HitOutputs out) {
    TownBvh town = townFor(target);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = block.aim(rays, at, to);
        block.trace(terrainFor(target), town, count, false);
        for (int k = 0; k < count; k++) {
          write(town, block.rays[k], block.normal, out, at + k);
        }
      }
    }
  }

  public void blocked(RayInputs<?> lines, Rays.Target target, int from, int to, boolean[] out) {
    TownBvh town = townFor(target);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = block.aim(lines, at, to);
        block.trace(terrainFor(target), town, count, true);
        for (int k = 0; k < count; k++) {
          out[at + k] = block.rays[k].hit;
        }
      }
    }
  }

  private TownBvh townFor(Rays.Target target) {
    return target == Rays.Target.TERRAIN ? TownBvh.EMPTY : towns.get();
  }

  private @Nullable HeightBounds terrainFor(Rays.Target target) {
    return target == Rays.Target.TOWN ? null : bounds;
  }

  private void write(TownBvh town, Ray ray, double[] normal, HitOutputs hits, int at) {
    SurfaceOutputs out = hits.outputs;
    double distance = ray.hit ? ray.range : Double.NaN;
    out.heights[at] = (float) distance;
    if (hits.points != null) {
      hits.points[0][at] = ray.hit ? ray.x + ray.dx * distance : Double.NaN;
      hits.points[1][at] = ray.hit ? ray.y + ray.dy * distance : Double.NaN;
      hits.points[2][at] = ray.hit ? ray.z + ray.dz * distance : Double.NaN;
    }
    // The terrain's queries give a miss its answers too, at a NaN position.
    double x = ray.hit ? ray.groundX : Double.NaN;
    if (out.nx != null && out.ny != null && out.nz != null) {
      if (ray.placement < 0) {
        bounds.cells.surface.normal(x, ray.groundY, out.nx, out.ny, out.nz, at);
      } else {
        town.placement(ray.placement).normal(ray.triangle, normal);
        out.nx[at] = (float) normal[0];
        out.ny[at] = (float) normal[1];
        out.nz[at] = (float) normal[2];
      }
    }
    if (out.materials != null) {
      out.materials[at] =
          ray.placement < 0
              ? bounds.cells.surface.material(x, ray.groundY)
              : town.placement(ray.placement).material(ray.triangle);
    }
    if (out.placements != null) {
      out.placements[at] = ray.placement < 0 ? Placement.NONE : town.id(ray.placement);
    }
  }

  /**
   * How many steps over the terrain vector code has taken, by which a test can tell that it ran.
   */
  public static long vectorSteps() {
    return RayBlock.POOL.sum(block -> block.terrainCaster.vectorSteps());
  }

  /** How many nodes of BVHs it has tested for rays. */
  public static long vectorNodes() {
    return RayBlock.POOL.sum(block -> block.townCaster.vectorTests());
  }
}
