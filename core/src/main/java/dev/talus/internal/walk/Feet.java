package dev.talus.internal.walk;

import dev.talus.Walker.Stop;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Surface;

/** Where a body stands, and the rules by which the ground lets it stand somewhere else. */
final class Feet {
  private static final int BANK_SAMPLES = 32;

  /**
   * The unit directions in which feet are set apart: enough to miss all gaps that meet at a joint.
   */
  private static final double[][] ASTRIDE = {
    {1, 0}, {0, 1}, {0.8, 0.6}, {-0.6, 0.8}, {0.6, 0.8}, {-0.8, 0.6}
  };

  final NearbyFaces nearby = new NearbyFaces();

  /** The placement behind the last refusal, or 0. */
  long obstacle;

  private final NearbyFaces distant = new NearbyFaces();
  private final Stance probe = new Stance();
  private Stance here = new Stance();
  private Stance next = new Stance();

  @SuppressWarnings("NullAway.Init") // Set by use().
  private Surface surface;

  private final WalkLimits limits;

  /** The feet's height when the faces were gathered, and how far around them that went. */
  private double gatheredAt;

  private double reach;

  Feet(WalkLimits limits) {
    this.limits = limits;
  }

  void use(Surface surface, TownIndex town, int layers) {
    this.surface = surface;
    nearby.use(town, layers);
    distant.use(town, layers);
  }

  @SuppressWarnings("NullAway") // Nothing is asked before the next use().
  void forget() {
    surface = null;
    nearby.forget();
    distant.forget();
  }

  void ignore(long placement) {
    nearby.ignored = placement;
    distant.ignored = placement;
  }

  double x() {
    return here.x;
  }

  double y() {
    return here.y;
  }

  float z() {
    return here.level;
  }

  /** The placement that has a face right through the body, or 0. A walk never brings that about. */
  long pinnedBy() {
    return here.ceiling < here.level + limits.head ? here.ceilingPlacement : 0;
  }

  /** Puts the feet on the ground for strides of some length, and says whether there is any. */
  boolean settle(double x, double y, float z, double stride) {
    reach = limits.radius + stride;
    gather(x, y, z);
    find(here, x, y, z);
    if (Math.abs(here.level - z) > 1e-3) {
      // What is overhead is seen from the new level.
      float level = here.level;
      if (level > z + limits.knee) {
        gather(x, y, level);
      }
      find(here, x, y, level);
    }
    return !Float.isNaN(here.level);
  }

  /** Gathers the faces for a stride that starts here. */
  void lookAround() {
    gather(here.x, here.y, here.level);
  }

  private void gather(double x, double y, double z) {
    gatheredAt = z;
    nearby.gather(x, y, reach, z + limits.head + 2 * limits.knee);
  }

  /** Moves along a unit direction to a position, or else says why not. Walls are not looked at. */
  Stop moveTo(double x, double y, double ux, double uy) {
    find(next, x, y, here.level);
    obstacle = 0;
    Stop refusal = byLevel();
    refusal = refusal == Stop.NONE ? byHeadroom() : refusal;
    refusal = refusal == Stop.NONE ? bySlope(ux, uy) : refusal;
    if (refusal == Stop.NONE) {
      Stance left = here;
      here = next;
      next = left;
      if (here.level > gatheredAt + limits.knee) {
        lookAround();
      }
    }
    return refusal;
  }

  /** Finds the ground from a height. A gap with floor on both sides is stood astride. */
  private void find(Stance stance, double x, double y, double z) {
    stance.find(surface, nearby, x, y, z + limits.knee);
    if (nearby.count > 0 && !isWithinAStep(stance.level, z)) {
      double half = limits.radius / 2;
      for (double[] way : ASTRIDE) {
        if (straddles(stance, z, half * way[0], half * way[1])) {
          return;
        }
      }
    }
  }

  private boolean straddles(Stance stance, double z, double dx, double dy) {
    probe.find(surface, nearby, stance.x + dx, stance.y + dy, z + limits.knee);
    float one = probe.level;
    boolean onFace = probe.face != Stance.NO_FACE;
    if (!isWithinAStep(one, z)) {
      return false;
    }
    probe.find(surface, nearby, stance.x - dx, stance.y - dy, z + limits.knee);
    boolean astride = isWithinAStep(probe.level, z) && (onFace || probe.face != Stance.NO_FACE);
    if (astride) {
      stance.straddle((one + probe.level) / 2);
    }
    return astride;
  }

  private boolean isWithinAStep(double level, double z) {
    return Math.abs(level - z) <= limits.knee;
  }

  private Stop byLevel() {
    double knee = here.level + limits.knee;
    if (next.terrain > knee && here.terrain <= knee) {
      return Stop.SLOPE;
    }
    if (!(next.level <= knee)) {
      // Nothing, or only terrain overhead: the rim of a hole, or the end of a cellar's floor.
      return Float.isNaN(here.terrain) && !Float.isNaN(next.terrain) ? Stop.WALL : Stop.HOLE;
    }
    return next.level < here.level - limits.fall ? Stop.DROP : Stop.NONE;
  }

  /** Walls were swept at the old level. This covers the way up or down to the new one. */
  private Stop byHeadroom() {
    double head = Math.max(here.level, next.level) + limits.head;
    boolean belowTerrain =
        here.terrain >= here.level + limits.head
            || (Float.isNaN(here.terrain) && next.terrain > here.level + limits.knee);
    if (belowTerrain && next.terrain < head) {
      return Stop.WALL;
    }
    if (next.obstruction > next.level + limits.knee) {
      obstacle = next.obstructionPlacement;
      return Stop.WALL;
    }
    if (next.ceiling < head && next.ceilingPlacement != pinnedBy()) {
      obstacle = next.ceilingPlacement;
      return Stop.WALL;
    }
    return Stop.NONE;
  }

  private Stop bySlope(double ux, double uy) {
    if (!next.isSteep(surface, limits)) {
      return Stop.NONE;
    }
    obstacle = next.face == Stance.NO_FACE ? 0 : nearby.ids[next.face];
    if (next.normal[0] * ux + next.normal[1] * uy < -1e-6) {
      return isKerb(ux, uy) ? Stop.NONE : Stop.SLOPE;
    }
    // Whoever is on steep ground already must be able to get off it.
    return here.isSteep(surface, limits) || isShallowBank() ? Stop.NONE : Stop.DROP;
  }

  /** Whether steep ground gives way, under the body's rim, to gentle ground within a step. */
  private boolean isKerb(double ux, double uy) {
    for (int halves = 1; halves <= 2; halves++) {
      double ahead = limits.radius * halves / 2;
      probe.find(
          surface, nearby, here.x + ux * ahead, here.y + uy * ahead, here.level + limits.knee);
      if (probe.level >= next.level
          && isWithinAStep(probe.level, here.level)
          && !probe.isSteep(surface, limits)) {
        return true;
      }
    }
    return false;
  }

  /** Follows the fall line from the next stance, so that the answer depends on no speed. */
  private boolean isShallowBank() {
    Stance at = next;
    for (int n = 0; n < BANK_SAMPLES && limits.fall < Double.POSITIVE_INFINITY; n++) {
      float[] normal = at.normal;
      double tilt = Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1]);
      double run = Math.max(limits.radius / 4, limits.fall / 8 * normal[2] / tilt) / tilt;
      double x = at.x + normal[0] * run;
      double y = at.y + normal[1] * run;
      double limit = at.level + limits.knee;
      distant.gather(x, y, 1e-3, limit);
      probe.find(surface, distant, x, y, limit);
      at = probe;
      if (!(at.level >= here.level - limits.fall)) {
        return false;
      }
      if (at.level > limit || !at.isSteep(surface, limits)) {
        break;
      }
    }
    return true;
  }

  /** The highest that stairs or a ramp would bring the feet along a unit direction, nearby. */
  double climb(double ux, double uy, double length) {
    double pace = Math.clamp(limits.knee / 8, limits.radius / 64, limits.radius / 8);
    double level = here.level;
    double highest = level;
    for (double ahead = pace; ahead < length + pace; ahead += pace) {
      double far = Math.min(ahead, length);
      probe.find(surface, nearby, here.x + ux * far, here.y + uy * far, level + limits.knee);
      if (isWithinAStep(probe.level, level) && !probe.isSteep(surface, limits)) {
        level = probe.level;
        highest = Math.max(highest, level);
      }
    }
    return highest;
  }
}
