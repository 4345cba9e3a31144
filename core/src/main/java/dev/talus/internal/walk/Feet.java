package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.NONE;

import dev.talus.Placement;
import dev.talus.Walker.Stop;
import dev.talus.internal.walk.Stance.Support;

/** Where a body is, and the rules by which it may go from there to a place close by. */
final class Feet {
  /** The cosine of the angle beyond which a face is behind a body, and no longer beside it. */
  private static final double BEHIND = -0.5;

  /** As a share of the radius: the longest stride beside a drop. */
  private static final double CAREFUL = 1.0 / 32;

  final NearbyFaces nearby;
  final Lookahead lookahead;

  /** Whether the caller put the body where it does not fit, and it has not walked free yet. */
  boolean overlaps;

  /** The face behind the last refusal, or {@code NONE}. */
  int obstacle;

  /** Whether that face is beside the body, so that the outline of {@link #next} has it. */
  boolean isObstacleBeside;

  private final WalkLimits limits;
  private final Stance first;
  private final Stance second;

  /** The stances take turns, since swapping references would cost the collector's barriers. */
  private boolean swapped;

  /** Faces were gathered for feet up to this high. */
  private double gatheredFor;

  Feet(WalkLimits limits, Surroundings around) {
    this.limits = limits;
    nearby = new NearbyFaces(around);
    lookahead = new Lookahead(limits, around, nearby);
    first = new Stance(limits, around, nearby);
    second = new Stance(limits, around, nearby);
  }

  Stance here() {
    return swapped ? second : first;
  }

  /** The place that was tried last. */
  Stance next() {
    return swapped ? first : second;
  }

  /** Puts the body somewhere, ready to go some distance and to rise by some height. */
  void put(double x, double y, double z, double distance, double rise) {
    gatheredFor = z + rise + limits.knee;
    nearby.gather(x, y, limits.radius + distance, gatheredFor + limits.knee + limits.height);
    here().look(x, y, z);
  }

  /** Gets ready likewise where the body is. */
  void lookAround(double distance, double rise) {
    Stance here = here();
    put(here.plumb.x, here.plumb.y, here.level, distance, rise);
    if (here.support == Support.RIM) {
      var _ = here.rim(here.level, 0);
      here.support = here.rimFace == NONE ? Support.NOTHING : Support.RIM;
    }
  }

  /** The placement that has a face right through the body, which only an overlap brings about. */
  long pinnedBy() {
    Stance here = here();
    return here.plumb.ceiling < here.level + limits.head
        ? nearby.id(here.plumb.ceilingFace)
        : Placement.NONE;
  }

  /**
   * Tries a position that is some distance along a unit direction, and says what is against it.
   * Faces beside the way there are not looked at.
   */
  Stop tryAt(double x, double y, double ux, double uy, double distance) {
    Stance here = here();
    Stance next = next();
    next.look(x, y, here.level);
    obstacle = NONE;
    isObstacleBeside = false;
    Stop refusal = byTerrain(here.plumb.terrain, next.plumb.terrain, here.level);
    if (refusal != Stop.NONE) {
      return refusal;
    }
    if (limits.flies && here.support == Support.NOTHING && !(next.plumb.ground > here.level)) {
      next.hang(here.level);
      return next.fits(here.level, here.level) ? Stop.NONE : blocked(next);
    }
    refusal = overlaps ? standOverlapping(here, next) : stand(here, next, ux, uy, distance);
    if (refusal != Stop.NONE) {
      return refusal;
    }
    if (next.plumb.terrain > here.level + limits.knee
        && next.plumb.terrain < next.level + limits.head
        && !isInTerrain(here.plumb.terrain, here.level)) {
      return Stop.WALL;
    }
    if (limits.flies && next.level < here.level - limits.knee) {
      next.hang(here.level);
      return Stop.NONE;
    }
    if (!limits.flies && distance > limits.radius * CAREFUL && mayHopADrop(here, next)) {
      return Stop.DROP;
    }
    refusal = limits.flies ? Stop.NONE : byDepth(here, next, ux, uy);
    return refusal == Stop.NONE ? bySlope(here, next, ux, uy) : refusal;
  }

  /** Goes to the position that was tried last. */
  void advance() {
    swapped = !swapped;
    Stance here = here();
    if (here.level > gatheredFor) {
      lookAround(nearby.reach - limits.radius, 0);
    }
    overlaps = overlaps && !here.fits(here.level, here.level);
  }

  /** The terrain meets only the body's axis, which must not pass through it from either side. */
  Stop byTerrain(float from, float to, double z) {
    if (from <= z + limits.knee) {
      return to > z + limits.knee ? Stop.SLOPE : Stop.NONE;
    }
    if (from >= z + limits.head) {
      return to < z + limits.head ? Stop.WALL : Stop.NONE;
    }
    return Float.isNaN(from) && isInTerrain(to, z) ? Stop.WALL : Stop.NONE;
  }

  private boolean isInTerrain(float terrain, double z) {
    return terrain > z + limits.knee && terrain < z + limits.head;
  }

  private Stop stand(Stance here, Stance next, double ux, double uy, double distance) {
    double z = here.level;
    if (next.standFrom(z)) {
      return Stop.NONE;
    }
    double rim = next.rim(z, here.support == Support.RIM ? distance : 0);
    if (rim == Double.NEGATIVE_INFINITY && !next.plumb.hasGround()) {
      next.hang(rim);
      return next.fits(z, z) ? Stop.NONE : blocked(next);
    }
    boolean mayPerch =
        rim > next.plumb.ground + limits.knee
            || (here.support == Support.RIM && (!isOverDrop(here.plumb, z) || mayDrop(next)))
            || next.plumb.isSteep(limits)
            || isLeavingALedge(next, ux, uy);
    return mayPerch && next.perchFrom(rim, z) ? Stop.NONE : blocked(next);
  }

  /**
   * Whether what keeps a body from stepping down is a ledge behind it, which it may drop from. Any
   * other step that could not be taken back is refused.
   */
  private boolean isLeavingALedge(Stance next, double ux, double uy) {
    TrunkOutline outline = next.lastOutline();
    return !next.pierced
        && outline.towards(outline.deepest, 0) * ux + outline.towards(outline.deepest, 1) * uy
            < BEHIND
        && mayDrop(next);
  }

  private boolean mayDrop(Stance fromRim) {
    return limits.flies || fromRim.rimTop - fromRim.plumb.ground <= limits.fall;
  }

  private Stop blocked(Stance next) {
    obstacle = next.blocker;
    isObstacleBeside = !next.pierced;
    return Stop.WALL;
  }

  /** A body that does not fit anyway only keeps new faces off its axis. */
  private Stop standOverlapping(Stance here, Stance next) {
    Plumb plumb = next.plumb;
    if (plumb.ground < here.level - limits.knee && lookahead.isAstride(plumb, here.level)) {
      var _ = next.rim(here.level, 0);
      next.support = next.rimFace == NONE ? Support.NOTHING : Support.RIM;
    } else {
      next.level = plumb.ground;
      next.support = plumb.hasGround() ? Support.GROUND : Support.NOTHING;
    }
    if (plumb.hasGround() && plumb.obstruction > next.level + limits.knee) {
      obstacle = plumb.obstructionFace;
    } else if (plumb.ceiling < Math.max(here.level, next.level) + limits.head
        && nearby.id(plumb.ceilingFace) != pinnedBy()) {
      obstacle = plumb.ceilingFace;
    }
    return obstacle == NONE ? Stop.NONE : Stop.WALL;
  }

  /** A walk keeps the body's middle from going out over a deep drop, but not from coming back. */
  private Stop byDepth(Stance here, Stance next, double ux, double uy) {
    double z = here.level;
    if (next.level < z
        && next.level >= z - limits.knee
        && isOverDrop(here.plumb, z)
        && !overlaps
        && !canRecross(here, next.level)) {
      return Stop.DROP;
    }
    if (!isOverDrop(next.plumb, z)
        || (next.level >= z - limits.knee
            && (lookahead.isCrossing(next.plumb, z, ux, uy)
                || (isOverDrop(here.plumb, z) && !lookahead.isAstride(here.plumb, z))))) {
      return Stop.NONE;
    }
    return next.plumb.hasGround() ? Stop.DROP : Stop.HOLE;
  }

  /**
   * Whether a body that steps down from over a gap could get back over it at that level. If the
   * gap's floor is then within a step, it would have to fit on that floor.
   */
  private boolean canRecross(Stance overGap, double level) {
    float floor = overGap.plumb.ground;
    return overGap.fits(floor >= level - limits.knee ? floor : level, overGap.level);
  }

  /**
   * Such a stride is cut shorter, so that a fast body gets nowhere that a slow one cannot leave.
   */
  private boolean mayHopADrop(Stance here, Stance next) {
    return isOverDrop(next.plumb, here.level)
        || Math.abs(here.level - next.level) > 0.75 * limits.knee;
  }

  private boolean isOverDrop(Plumb plumb, double z) {
    return !plumb.hasGround() || plumb.ground < z - limits.fall;
  }

  private Stop bySlope(Stance here, Stance next, double ux, double uy) {
    Plumb plumb = next.plumb;
    if (!plumb.isSteep(limits)) {
      return Stop.NONE;
    }
    obstacle = plumb.face;
    if (next.support == Support.GROUND
        && (plumb.normal(0) * ux + plumb.normal(1) * uy < -1e-6
            || here.support == Support.NOTHING)) {
      return lookahead.isKerb(plumb, here.level) ? Stop.NONE : Stop.SLOPE;
    }
    // Whoever is on steep ground already must be able to get off it.
    return limits.flies
            || here.plumb.isSteep(limits)
            || (next.support == Support.RIM && lookahead.isAstride(plumb, here.level))
            || lookahead.isShallowBank(plumb, here.level)
        ? Stop.NONE
        : Stop.DROP;
  }

  /** Whether the body is on ground that it cannot stand on. */
  boolean isSliding() {
    Stance here = here();
    return here.support != Support.NOTHING
        && here.normal(2) < limits.flatness
        && !(here.support == Support.GROUND && lookahead.isKerb(here.plumb, here.level));
  }
}
