package dev.talus.internal.ray;

import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Surface;
import dev.talus.internal.town.Outputs;
import dev.talus.internal.town.Solids;
import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of hits. The distances go where a probe's heights would. */
public final class HitArrays {
  public final Outputs outputs;

  /** x, y and z. */
  public final double @Nullable [][] points;

  public HitArrays(Outputs outputs, double @Nullable [][] points) {
    this.outputs = outputs;
    this.points = points;
  }

  /** The length of the shortest array. */
  public int length() {
    int length = outputs.length();
    for (int axis = 0; points != null && axis < 3; axis++) {
      length = Math.min(length, points[axis].length);
    }
    return length;
  }

  void write(Surface surface, Solids town, Ray ray, int at, double[] normal) {
    double distance = ray.hit ? ray.range : Double.NaN;
    outputs.heights[at] = (float) distance;
    if (points != null) {
      points[0][at] = ray.hit ? ray.x + ray.dx * distance : Double.NaN;
      points[1][at] = ray.hit ? ray.y + ray.dy * distance : Double.NaN;
      points[2][at] = ray.hit ? ray.z + ray.dz * distance : Double.NaN;
    }
    // The terrain's queries give a miss its answers too, at a NaN position.
    double x = ray.hit ? ray.groundX : Double.NaN;
    if (outputs.nx != null && outputs.ny != null && outputs.nz != null) {
      if (ray.solid < 0) {
        Point.normal(surface, x, ray.groundY, outputs.nx, outputs.ny, outputs.nz, at, 0);
      } else {
        town.all[ray.solid].normal(ray.triangle, normal);
        outputs.nx[at] = (float) normal[0];
        outputs.ny[at] = (float) normal[1];
        outputs.nz[at] = (float) normal[2];
      }
    }
    if (outputs.materials != null) {
      outputs.materials[at] =
          ray.solid < 0
              ? Point.material(surface, x, ray.groundY)
              : town.all[ray.solid].material(ray.triangle);
    }
    if (outputs.placements != null) {
      outputs.placements[at] = ray.solid < 0 ? 0 : town.all[ray.solid].id;
    }
  }
}
