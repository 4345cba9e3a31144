package dev.talus.internal.ray;

import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.town.PlacedMesh;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Raycasts and sight lines of one revision. A batch is the rays {@code from} up to but not
 * including {@code to}, whose bounds the caller has checked. An answer may overwrite its own ray.
 */
public final class Raycaster {
  private final HeightBounds bounds;
  private final Supplier<TownIndex> towns;

  /**
   * The town is asked for only by rays that can hit it, and before any scratch is borrowed, since
   * that may wait.
   */
  public Raycaster(HeightBounds bounds, Supplier<TownIndex> towns) {
    this.bounds = bounds;
    this.towns = towns;
  }

  /** Metres to the first hit, or NaN. */
  public float cast(double x, double y, double z, double dx, double dy, double dz, double range) {
    TownIndex town = towns.get();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      Ray ray = block.single();
      ray.aim(x, y, z, dx, dy, dz, range, false);
      block.trace(bounds, town, 1, false);
      return ray.hit ? (float) ray.range : Float.NaN;
    }
  }

  public boolean blocked(double x, double y, double z, double toX, double toY, double toZ) {
    TownIndex town = towns.get();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      block.single().aim(x, y, z, toX - x, toY - y, toZ - z, Double.POSITIVE_INFINITY, true);
      block.trace(bounds, town, 1, true);
      return block.rays[0].hit;
    }
  }

  public void cast(RayInputs rays, Rays.Target target, int from, int to, HitOutputs out) {
    rays.requireAccess();
    out.requireAccess();
    TownIndex town = townFor(target);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = block.aim(rays, at, to);
        block.trace(terrainFor(rays, target), town, count, false);
        for (int k = 0; k < count; k++) {
          write(town, block, block.rays[k], out, at + k);
        }
      }
    }
  }

  public void blocked(RayInputs lines, Rays.Target target, int from, int to, boolean[] out) {
    lines.requireAccess();
    TownIndex town = townFor(target);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = block.aim(lines, at, to);
        block.trace(terrainFor(lines, target), town, count, true);
        for (int k = 0; k < count; k++) {
          out[at + k] = block.rays[k].hit;
        }
      }
    }
  }

  private TownIndex townFor(Rays.Target target) {
    return target == Rays.Target.TERRAIN ? TownIndex.EMPTY : towns.get();
  }

  private @Nullable HeightBounds terrainFor(RayInputs rays, Rays.Target target) {
    return target == Rays.Target.TOWN || (rays.layers() & PlacedMesh.FIRST_LAYER) == 0
        ? null
        : bounds;
  }

  private void write(TownIndex town, RayBlock block, Ray ray, HitOutputs hits, int at) {
    SurfaceOutputs out = hits.outputs;
    double distance = ray.hit ? ray.range : Double.NaN;
    out.heights[at] = (float) distance;
    if (hits.points != null) {
      // A miss's distance makes them all NaN.
      hits.points.set(
          at, ray.x + ray.dx * distance, ray.y + ray.dy * distance, ray.z + ray.dz * distance);
    }
    boolean onTown = ray.face != TownIndex.NO_FACE;
    if (out.normals != null || hits.contactNormals != null || hits.backFaces != null) {
      double[] n = normal(town, block, ray);
      boolean back = n[0] * ray.dx + n[1] * ray.dy + n[2] * ray.dz > 0;
      double side = back ? -1 : 1;
      hits.setNormal(at, n[0], n[1], n[2]);
      hits.setContactNormal(at, side * n[0], side * n[1], side * n[2]);
      hits.setSides(at, back, false);
    } else {
      hits.setSides(at, false, false);
    }
    if (out.materials != null) {
      out.materials[at] =
          onTown
              ? town.material(ray.face)
              : bounds.cells.surface.material(groundX(ray), ray.groundY);
    }
    if (out.placements != null) {
      out.placements[at] = onTown ? town.id(ray.face) : Placement.NONE;
    }
    if (hits.triangles != null) {
      hits.triangles[at] = onTown ? town.triangle(ray.face) : HitOutputs.NO_TRIANGLE;
    }
  }

  private double[] normal(TownIndex town, RayBlock block, Ray ray) {
    if (ray.face != TownIndex.NO_FACE) {
      town.normal(ray.face, block.townCaster.transform, block.normal);
    } else {
      bounds.cells.surface.normal(groundX(ray), ray.groundY, block.terrainNormal);
      for (int axis = 0; axis < 3; axis++) {
        block.normal[axis] = block.terrainNormal[axis];
      }
    }
    return block.normal;
  }

  /** The terrain's queries give a miss its answers too, at a NaN position. */
  private static double groundX(Ray ray) {
    return ray.hit ? ray.groundX : Double.NaN;
  }

  /** How many nodes of BVHs vector code has tested, by which a test can tell that it ran. */
  public static long vectorNodes() {
    return RayBlock.POOL.sum(block -> block.townCaster.vectorTests());
  }
}
