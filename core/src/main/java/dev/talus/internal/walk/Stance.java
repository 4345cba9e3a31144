package dev.talus.internal.walk;

import dev.talus.internal.index.NearRule;
import dev.talus.internal.surface.Surface;

/** What one vertical line meets: the ground that a body would stand on, and what else is there. */
final class Stance {
  static final int NO_FACE = -1;

  double x;
  double y;
  float terrain;

  /** The ground as the {@code near} probe has it. That is the terrain if nothing is low enough. */
  float level;

  /** The face of {@link NearbyFaces} that is the ground, or {@link #NO_FACE} for the terrain. */
  int face;

  /** The lowest face above the limit, and the highest at or below it that is no floor. */
  double ceiling;

  double obstruction;
  long ceilingPlacement;
  long obstructionPlacement;

  /** The ground's unit normal, once {@link #isSteep} has been asked. */
  final float[] normal = new float[3];

  private boolean hasNormal;

  /** Looks for the highest ground at or below a limit. */
  void find(Surface surface, NearbyFaces nearby, double x, double y, double top) {
    this.x = x;
    this.y = y;
    terrain = nearby.seesTerrain() ? surface.height(x, y) : Float.NaN;
    ceiling = Double.POSITIVE_INFINITY;
    obstruction = Double.NEGATIVE_INFINITY;
    float limit = (float) top;
    for (int n = 0; n < nearby.count; n++) {
      float z = nearby.crossing(n, x, y);
      nearby.altitudes[n] = nearby.floors[n] ? z : Float.NaN;
      if (z > limit) {
        if (z < ceiling) {
          ceiling = z;
          ceilingPlacement = nearby.ids[n];
        }
      } else if (!nearby.floors[n] && z > obstruction) {
        obstruction = z;
        obstructionPlacement = nearby.ids[n];
      }
    }
    face =
        nearby.kernels.highest(
            nearby.altitudes,
            nearby.altitudes,
            nearby.count,
            NearRule.above(terrain, limit),
            NearRule.below(limit));
    level = face == NO_FACE ? terrain : nearby.altitudes[face];
    hasNormal = face != NO_FACE;
    if (hasNormal) {
      for (int axis = 0; axis < 3; axis++) {
        normal[axis] = (float) nearby.normal(face, axis);
      }
    }
  }

  boolean isSteep(Surface surface, WalkLimits limits) {
    if (!hasNormal) {
      surface.normal(x, y, normal);
      hasNormal = true;
    }
    return normal[2] < limits.flatness;
  }

  /** Stands astride a gap, as if on level ground. */
  void straddle(float height) {
    level = height;
    normal[0] = 0;
    normal[1] = 0;
    normal[2] = 1;
    hasNormal = true;
  }
}
