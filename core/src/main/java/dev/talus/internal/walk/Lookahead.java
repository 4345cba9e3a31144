package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.NONE;

/** Judges steep or missing ground by the ground around it. */
final class Lookahead {
  private static final int BANK_SAMPLES = 32;
  private static final int CROSSING_SAMPLES = 8;

  /**
   * The unit directions in which feet are set apart: enough to miss all gaps that meet at a joint.
   */
  private static final double[][] ASTRIDE = {
    {1, 0}, {0, 1}, {0.8, 0.6}, {-0.6, 0.8}, {0.6, 0.8}, {-0.8, 0.6}
  };

  final NearbyFaces distant;

  private final WalkLimits limits;
  private final Plumb near;
  private final Plumb far;

  Lookahead(WalkLimits limits, Surroundings around, NearbyFaces nearby) {
    this.limits = limits;
    distant = new NearbyFaces(around);
    near = new Plumb(around, nearby);
    far = new Plumb(around, distant);
  }

  /** Whether there is ground within a step of z on both sides of a gap, and a floor on one. */
  boolean isAstride(Plumb gap, double z) {
    return isAstride(gap.x, gap.y, z);
  }

  /**
   * Whether a body over a gap would be astride it, or across it, within a stride along a unit
   * direction. A fast body hops such a gap, so a slow one must get over it too.
   */
  boolean isCrossing(Plumb gap, double z, double ux, double uy) {
    for (int n = 0; n <= CROSSING_SAMPLES; n++) {
      double ahead = limits.radius / 2 * n / CROSSING_SAMPLES;
      double x = gap.x + ux * ahead;
      double y = gap.y + uy * ahead;
      if (isWithinAStep(x, y, z) || isAstride(x, y, z)) {
        return true;
      }
    }
    return false;
  }

  private boolean isAstride(double x, double y, double z) {
    for (double[] way : ASTRIDE) {
      double dx = limits.radius / 2 * way[0];
      double dy = limits.radius / 2 * way[1];
      if (isWithinAStep(x + dx, y + dy, z)) {
        boolean onFloor = near.face != NONE;
        if (isWithinAStep(x - dx, y - dy, z) && (onFloor || near.face != NONE)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isWithinAStep(double x, double y, double z) {
    near.drop(x, y, z + limits.knee);
    return near.ground >= z - limits.knee;
  }

  /** Whether steep ground gives way, uphill and under the body, to gentle ground a step above z. */
  boolean isKerb(Plumb steep, double z) {
    double nx = steep.normal(0);
    double ny = steep.normal(1);
    double half = limits.radius / 2 / Math.sqrt(nx * nx + ny * ny);
    for (int halves = 1; halves <= 2; halves++) {
      if (isWithinAStep(steep.x - nx * half * halves, steep.y - ny * half * halves, z)
          && near.ground >= steep.ground
          && !near.isSteep(limits)) {
        return true;
      }
    }
    return false;
  }

  /** Whether steep ground ends within the deepest drop from z. It follows the fall line. */
  boolean isShallowBank(Plumb steep, double z) {
    Plumb at = steep;
    for (int n = 0; n < BANK_SAMPLES && limits.fall < Double.POSITIVE_INFINITY; n++) {
      double nx = at.normal(0);
      double ny = at.normal(1);
      double tilt = Math.sqrt(nx * nx + ny * ny);
      double run = Math.max(limits.radius / 4, limits.fall / 8 * at.normal(2) / tilt) / tilt;
      double x = at.x + nx * run;
      double y = at.y + ny * run;
      double limit = at.ground + limits.knee;
      distant.gather(x, y, 1e-3, limit);
      far.drop(x, y, limit);
      at = far;
      if (!at.hasGround()) {
        return at.terrain > limit;
      }
      if (at.ground < z - limits.fall) {
        return false;
      }
      if (!at.isSteep(limits)) {
        break;
      }
    }
    return true;
  }
}
