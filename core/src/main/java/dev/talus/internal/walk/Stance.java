package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.NONE;
import static dev.talus.internal.walk.WalkLimits.SKIN;
import static dev.talus.internal.walk.WalkLimits.TOLERANCE;

/**
 * A place where a body is or might be, and whether it fits there. That depends on the place alone,
 * and never on how the body came.
 */
final class Stance {
  /** What holds a body up. */
  enum Support {
    /** The ground under its middle. */
    GROUND,
    /** A face under its rim, since it would not fit lower down. */
    RIM,
    NOTHING
  }

  final Plumb plumb;

  /** The altitude of the feet. */
  double level;

  Support support = Support.NOTHING;

  /** For a body on a rim: the face, and the highest point of any that is under the knee. */
  int rimFace;

  double rimTop;

  /** After a failed {@link #fits}: the face in the way, and whether it crosses the axis. */
  int blocker;

  boolean pierced;

  private final WalkLimits limits;
  private final NearbyFaces nearby;
  private final TrunkOutline outline;
  private final DiscSpan span = new DiscSpan();

  // What the outline was traced for.
  private double tracedLevel;
  private double tracedTop;

  Stance(WalkLimits limits, Surroundings around, NearbyFaces nearby) {
    this.limits = limits;
    this.nearby = nearby;
    plumb = new Plumb(around, nearby);
    outline = new TrunkOutline(limits, nearby);
  }

  /** Goes to a position, with the feet at z until they are put elsewhere. */
  void look(double x, double y, double z) {
    plumb.drop(x, y, z + limits.knee);
    level = z;
    tracedLevel = Double.NaN;
  }

  /** The outline for the body as it stands. */
  TrunkOutline outline() {
    return outline(level, level + limits.head);
  }

  private TrunkOutline outline(double feet, double top) {
    if (feet != tracedLevel || top != tracedTop) {
      outline.trace(plumb, feet, top);
      tracedLevel = feet;
      tracedTop = top;
    }
    return outline;
  }

  /** The outline that the last {@link #fits} was judged by. */
  TrunkOutline lastOutline() {
    return outline;
  }

  /** Whether no face is in the body with its feet at some level, or on its way there from z. */
  boolean fits(double feet, double z) {
    if (nearby.count == 0) {
      return true;
    }
    double top = Math.max(feet, z) + limits.head;
    outline(feet, top);
    pierced = plumb.ceiling < top || plumb.obstruction > feet + limits.knee;
    if (pierced) {
      blocker = plumb.ceiling < top ? plumb.ceilingFace : plumb.obstructionFace;
      return false;
    }
    blocker = outline.depth > SKIN ? outline.faces[outline.deepest] : NONE;
    return blocker == NONE;
  }

  /** Puts the feet on the ground under the middle, if the body can get there from z. */
  boolean standFrom(double z) {
    if (!plumb.hasGround() || !fits(plumb.ground, z)) {
      return false;
    }
    level = plumb.ground;
    support = Support.GROUND;
    return true;
  }

  /**
   * The level at which faces under the body's rim hold it on its way down from z, or negative
   * infinity. It goes up only with a ramp that it has come along for some distance.
   */
  double rim(double z, double distance) {
    double best = Double.NEGATIVE_INFINITY;
    double bestRank = best;
    rimTop = best;
    rimFace = NONE;
    for (int face = 0; face < nearby.count; face++) {
      if (span.measure(nearby, face, plumb.x, plumb.y, limits.radius - SKIN)
          && span.low <= z + limits.knee) {
        double up = nearby.normal(face, 2);
        boolean gentle = up > 0 && up >= limits.flatness;
        boolean rises =
            gentle && span.low > z && span.low <= z + distance * Math.sqrt(1 - up * up) / up;
        double held = rises ? span.low : Math.min(span.high, z);
        best = Math.max(best, held);
        rimTop = Math.max(rimTop, span.high);
        // At the edge of a crate, its top holds the body rather than its side.
        double rank = held + (gentle ? 2 * TOLERANCE : up > 0 ? TOLERANCE : 0);
        if (rank > bestRank) {
          bestRank = rank;
          rimFace = face;
        }
      }
    }
    return best == z ? z : (float) best;
  }

  /** Puts the feet at the level of a {@link #rim}, if the body can get there from z. */
  boolean perchFrom(double rim, double z) {
    if (!(rim > plumb.ground) || !fits(rim, z)) {
      return false;
    }
    level = rim;
    support = Support.RIM;
    return true;
  }

  /** Lowers the body from z as far as it goes, which may be for ever. False if it does not fit. */
  boolean restFrom(double z) {
    if (standFrom(z)) {
      return true;
    }
    double rim = rim(z, 0);
    if (rim > Double.NEGATIVE_INFINITY || plumb.hasGround()) {
      return perchFrom(rim, z);
    }
    hang(rim);
    return fits(z, z);
  }

  /** Leaves the body in the air. */
  void hang(double z) {
    level = z;
    support = Support.NOTHING;
  }

  /** The lowest point of any face over the body that is above a height. It sets the blocker. */
  double lowestAbove(double z) {
    double lowest = Double.POSITIVE_INFINITY;
    blocker = NONE;
    for (int face = 0; face < nearby.count; face++) {
      if (nearby.isBetween(face, z, lowest)
          && span.measure(nearby, face, plumb.x, plumb.y, limits.radius - SKIN)
          && span.low > z
          && span.low < lowest) {
        lowest = span.low;
        blocker = face;
      }
    }
    return lowest;
  }

  /** The face that holds the body; {@code NONE} for the terrain and in the air. */
  int face() {
    return switch (support) {
      case GROUND -> plumb.face;
      case RIM -> rimFace;
      case NOTHING -> NONE;
    };
  }

  /** One coordinate of the unit normal of what holds the body. The top of a sheet is level. */
  double normal(int axis) {
    if (support == Support.GROUND) {
      return plumb.normal(axis);
    }
    return nearby.normal(rimFace, 2) > 0 ? nearby.normal(rimFace, axis) : axis == 2 ? 1 : 0;
  }
}
