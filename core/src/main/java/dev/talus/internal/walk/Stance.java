package dev.talus.internal.walk;

import static dev.talus.internal.walk.Nearby.DOUBLES;
import static dev.talus.internal.walk.Nearby.NORMAL;

import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Surface;

/** What one vertical line meets: the ground that a body would stand on, and what else is there. */
final class Stance {
  static final int NO_FACE = -1;

  /** In metres: a line this near to a face crosses it, so that it finds no crack between two. */
  private static final double SEAM = 1e-6;

  double x;
  double y;
  float terrain;

  /** The ground as the {@code near} probe has it. That is the terrain if nothing is low enough. */
  float level;

  /** The face of {@link Nearby} that is the ground, or {@link #NO_FACE} for the terrain. */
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
  void find(Surface surface, Nearby nearby, double x, double y, double limit) {
    this.x = x;
    this.y = y;
    terrain = Point.height(surface, x, y);
    face = NO_FACE;
    ceiling = Double.POSITIVE_INFINITY;
    obstruction = Double.NEGATIVE_INFINITY;
    double highest = terrain <= limit ? terrain : Double.NEGATIVE_INFINITY;
    for (int n = 0; n < nearby.count; n++) {
      double z = crossing(nearby.faces, n * DOUBLES, x - nearby.originX, y - nearby.originY);
      if (z > limit) {
        if (z < ceiling) {
          ceiling = z;
          ceilingPlacement = nearby.placements[n];
        }
      } else if (nearby.floors[n]) {
        if (z > highest) {
          highest = z;
          face = n;
        }
      } else if (z > obstruction) {
        obstruction = z;
        obstructionPlacement = nearby.placements[n];
      }
    }
    level = face == NO_FACE ? terrain : (float) highest;
    hasNormal = face != NO_FACE;
    if (hasNormal) {
      for (int axis = 0; axis < 3; axis++) {
        normal[axis] = (float) nearby.normal(face, axis);
      }
    }
  }

  /** The height at which a vertical line crosses a face, or NaN. */
  private static double crossing(double[] f, int at, double x, double y) {
    double area = f[at + NORMAL + 2];
    if (area == 0) {
      return Double.NaN;
    }
    double ax = f[at] - x;
    double ay = f[at + 1] - y;
    double bx = f[at + 3] - x;
    double by = f[at + 4] - y;
    double cx = f[at + 6] - x;
    double cy = f[at + 7] - y;
    double turn = Math.copySign(1, area);
    double weightA = turn * (bx * cy - by * cx);
    double weightB = turn * (cx * ay - cy * ax);
    double weightC = turn * (ax * by - ay * bx);
    long outside =
        Double.doubleToRawLongBits(weightA + SEAM * (Math.abs(bx - cx) + Math.abs(by - cy)))
            | Double.doubleToRawLongBits(weightB + SEAM * (Math.abs(cx - ax) + Math.abs(cy - ay)))
            | Double.doubleToRawLongBits(weightC + SEAM * (Math.abs(ax - bx) + Math.abs(ay - by)));
    if (outside < 0 || isBeside(ax, bx, cx) || isBeside(ay, by, cy)) {
      return Double.NaN;
    }
    weightB = Math.max(0, weightB);
    weightC = Math.max(0, weightC);
    return f[at + 2]
        + (weightB * (f[at + 5] - f[at + 2]) + weightC * (f[at + 8] - f[at + 2]))
            / (Math.max(0, weightA) + weightB + weightC);
  }

  /** Widened edges meet far beyond a sharp corner, and this cuts that tip off. */
  private static boolean isBeside(double a, double b, double c) {
    return (a > SEAM && b > SEAM && c > SEAM) || (a < -SEAM && b < -SEAM && c < -SEAM);
  }

  boolean isSteep(Surface surface, Gait gait) {
    if (!hasNormal) {
      Point.normal(surface, x, y, normal, normal, normal, 0, 1);
      hasNormal = true;
    }
    return normal[2] < gait.flatness;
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
