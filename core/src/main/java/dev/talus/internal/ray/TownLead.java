package dev.talus.internal.ray;

import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Cells;

/**
 * Keeps a block's hits on the town aside while the terrain is searched up to them. The answers have
 * the same bits as when the terrain goes first.
 */
final class TownLead {
  /**
   * In cells: how far the terrain is searched beyond a hit on the town. A hit on the terrain has
   * its usual bits only if the ray goes on through its whole cell.
   */
  private static final double BEYOND = 1.0625;

  /** Each ray's origin and direction, which {@link GroundStart} may change. */
  private final double[] aims = new double[6 * RayBlock.RAYS];

  private final double[] distances = new double[RayBlock.RAYS];
  private final long[] faces = new long[RayBlock.RAYS];

  /** Takes ray k's hit from it, and leaves it as long as the terrain's search has to be. */
  void setAside(Cells cells, Ray ray, int k) {
    aims[6 * k] = ray.x;
    aims[6 * k + 1] = ray.y;
    aims[6 * k + 2] = ray.z;
    aims[6 * k + 3] = ray.dx;
    aims[6 * k + 4] = ray.dy;
    aims[6 * k + 5] = ray.dz;
    distances[k] = ray.range;
    faces[k] = ray.face;
    double cellsAMetre = Math.max(Math.abs(ray.dx * cells.perX), Math.abs(ray.dy * cells.perY));
    ray.restart();
    ray.range = Math.min(ray.range, distances[k] + BEYOND / cellsAMetre);
  }

  /** Gives ray k its hit back, unless the terrain's is as near. */
  void takeBack(Ray ray, int k) {
    if (faces[k] != TownIndex.NO_FACE && !(ray.hit && ray.range <= distances[k])) {
      ray.hit = true;
      ray.range = distances[k];
      ray.face = faces[k];
    }
  }

  /** Makes ray k as it was before any cast. */
  void reset(Ray ray, int k) {
    ray.x = aims[6 * k];
    ray.y = aims[6 * k + 1];
    ray.z = aims[6 * k + 2];
    ray.dx = aims[6 * k + 3];
    ray.dy = aims[6 * k + 4];
    ray.dz = aims[6 * k + 5];
    ray.groundSettled = false;
    ray.touchesTown = false;
    ray.restart();
  }
}
