package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.LEANING;
import static dev.talus.internal.walk.NearbyFaces.NONE;
import static dev.talus.internal.walk.TrunkOutline.AWAY;
import static dev.talus.internal.walk.TrunkOutline.KEEP;
import static dev.talus.internal.walk.TrunkOutline.SEGMENT;
import static dev.talus.internal.walk.WalkLimits.SKIN;

import dev.talus.Placement;
import dev.talus.Walker.Stop;
import dev.talus.internal.walk.Stance.Support;

/**
 * One level move of at most half a radius and half a cell. {@link CircleSweep} says how far the
 * body can go, and {@link Feet} whether it can be there. A move that is refused is halved, which
 * finds the border, and the rest of it is turned along the border as it is along a wall.
 */
final class Stride {
  private static final int MOST_TRIES = 1_000_000;
  private static final int MOST_TURNS = 8;

  /** In metres: how near a body gets to the border that stops it. */
  private static final double FINEST = 1e-3;

  /** In metres: a wall this near is touched. */
  private static final double TOUCH = 1e-5;

  /** In metres. Tiny, since a body that meets a post squarely starts round it very slowly. */
  private static final double LEAST_GAIN = 1e-13;

  /** In radians: how far a body veers from a border, so that rounding does not put it across. */
  private static final double VEER = 1e-5;

  /** And from a face that closes in as the ground rises or falls, at each refusal. */
  private static final double SHY = 0.25;

  Stop stopped = Stop.NONE;
  long obstacle;

  private final WalkLimits limits;
  private final Feet feet;
  private final Border border;
  private final CircleSweep sweep = new CircleSweep();
  private int tries;

  // The unit direction that is wanted, the one that is taken, and the metres left of it.
  private double wantX;
  private double wantY;
  private double ux;
  private double uy;
  private double left;

  Stride(WalkLimits limits, Surroundings around, Feet feet) {
    this.limits = limits;
    this.feet = feet;
    border = new Border(around, feet.nearby);
  }

  /** Starts on another body. */
  void reset() {
    tries = 0;
    stopped = Stop.NONE;
    obstacle = Placement.NONE;
  }

  void stop(Stop reason, int face) {
    stopped = reason;
    obstacle = face == NONE ? Placement.NONE : feet.nearby.id(face);
  }

  /**
   * Heads for a position that is some length along a unit direction. Returns whether another stride
   * could get any farther.
   */
  boolean take(double toX, double toY, double alongX, double alongY, double length) {
    if (++tries > MOST_TRIES) {
      stop(Stop.LIMIT, NONE);
      return false;
    }
    ux = alongX;
    uy = alongY;
    if (free(length) == length
        && feet.tryAt(toX, toY, ux, uy, length) == Stop.NONE
        && canReturn(length)) {
      feet.advance();
      return true;
    }
    wantX = alongX;
    wantY = alongY;
    left = length;
    double fromX = feet.here().plumb.x;
    double fromY = feet.here().plumb.y;
    return feelTheWay(toX, toY)
        // A body that rocks in a corner moves, and gets no farther in the direction that it wants.
        || (stopped != Stop.LIMIT
            && (feet.here().plumb.x - fromX) * wantX + (feet.here().plumb.y - fromY) * wantY
                > LEAST_GAIN);
  }

  /** Returns true if the body got through unturned, or has stepped aside to do so next. */
  private boolean feelTheWay(double toX, double toY) {
    double most = left;
    int turns = 0;
    boolean refused = false;
    boolean isNew = true;
    while (++tries <= MOST_TRIES) {
      double tried = Math.min(left, most);
      double free = free(tried);
      if (free < tried && free < TOUCH) {
        blame(sweep.face);
        if (!turn(sweep.towardsX, sweep.towardsY, 0) || ++turns == MOST_TURNS) {
          return false;
        }
        continue;
      }
      Plumb from = feet.here().plumb;
      boolean exact = free == left && turns == 0;
      Stop refusal =
          feet.tryAt(
              exact ? toX : from.x + ux * free, exact ? toY : from.y + uy * free, ux, uy, free);
      if (refusal == Stop.NONE && canReturn(free)) {
        feet.advance();
        if (free == left) {
          return turns == 0;
        }
        left -= free;
        most = free == FINEST && isNew ? left / 2 : refused ? most : 2 * most;
        isNew &= !refused;
        refused = false;
      } else if (free > FINEST) {
        // A body that slides is at the border already, and then one short try says so.
        most = isNew ? FINEST : free / 2;
        refused = true;
      } else if (feet.isObstacleBeside && feet.next().lastOutline().depth > 2 * FINEST) {
        blame(feet.obstacle);
        return stepAside();
      } else {
        stop(refusal, feet.obstacle);
        if (!turnAtBorder() || ++turns == MOST_TURNS) {
          return false;
        }
        most = left;
        isNew = true;
        refused = false;
      }
    }
    stop(Stop.LIMIT, NONE);
    return false;
  }

  /** How far the faces beside the body let it go. */
  private double free(double length) {
    if (feet.nearby.count == 0) {
      return length;
    }
    TrunkOutline outline = feet.here().outline();
    if (!feet.overlaps) {
      return sweep.through(outline, ux, uy, length);
    }
    sweep.start(ux, uy, length);
    long pinnedBy = feet.pinnedBy();
    for (int n = 0; n < outline.count; n++) {
      int face = outline.faces[n];
      if (feet.nearby.id(face) != pinnedBy || Math.abs(feet.nearby.normal(face, 2)) < LEANING) {
        sweep.meet(outline, n, keepWhileOverlapping(outline, n));
      }
    }
    return sweep.free;
  }

  /** The rest of an overlapped wall is kept no farther off than the part that is overlapped. */
  private static double keepWhileOverlapping(TrunkOutline outline, int segment) {
    double[] s = outline.segments;
    int at = segment * SEGMENT;
    if (outline.depth > 0) {
      double away = s[outline.deepest * SEGMENT + AWAY];
      double nx = outline.towards(outline.deepest, 0);
      double ny = outline.towards(outline.deepest, 1);
      if (away > TOUCH
          && s[at] * nx + s[at + 1] * ny >= away - TOUCH
          && s[at + 2] * nx + s[at + 3] * ny >= away - TOUCH) {
        return Math.min(away, s[at + KEEP]);
      }
    }
    return s[at + KEEP];
  }

  /**
   * Whether the way back from the place that was tried is open too. Where the footing changes,
   * other faces are in the way, and a fast body must not hop past one that would then shut it in.
   */
  private boolean canReturn(double length) {
    if (feet.nearby.count == 0 || length <= FINEST || feet.overlaps) {
      return true;
    }
    Stance here = feet.here();
    Stance next = feet.next();
    TrunkOutline back = next.outline();
    return back.count == 0
        || (here.face() == next.face()
            && Math.abs(back.clearance - here.outline().clearance) < FINEST)
        || sweep.through(back, -ux, -uy, length) > length - FINEST;
  }

  /** Turns the rest of the stride along a line. Returns whether any of it is left. */
  private boolean turn(double towardsX, double towardsY, double veer) {
    double along = uy * towardsX - ux * towardsY;
    double side = Math.copySign(1, along);
    double per = veer == 0 ? 1 : 1 / Math.sqrt(1 + veer * veer);
    ux = (-towardsY * side - towardsX * veer) * per;
    uy = (towardsX * side - towardsY * veer) * per;
    left *= Math.abs(along) * per;
    return Math.abs(along) >= 1e-6 && ux * wantX + uy * wantY > 0;
  }

  private boolean turnAtBorder() {
    if (feet.isObstacleBeside) {
      blame(feet.obstacle);
      TrunkOutline outline = feet.next().lastOutline();
      double nx = outline.towards(outline.deepest, 0);
      double ny = outline.towards(outline.deepest, 1);
      return turn(nx, ny, SHY + 2 * Math.max(0, -(nx * ux + ny * uy)));
    }
    Plumb from = feet.here().plumb;
    Plumb to = feet.next().plumb;
    boolean found =
        feet.here().support == Support.NOTHING
            ? border.findContour(from, to)
            : border.find(from, to);
    return found && turn(border.towardsX, border.towardsY, VEER);
  }

  /**
   * A step down or up would bring a face into the body that it is over or under now. So it spends
   * the rest of the stride on moving away from that face, if there is room beside it.
   */
  private boolean stepAside() {
    TrunkOutline outline = feet.next().lastOutline();
    double wanted = outline.depth + SKIN;
    double aheadX = ux * FINEST;
    double aheadY = uy * FINEST;
    ux = -outline.towards(outline.deepest, 0);
    uy = -outline.towards(outline.deepest, 1);
    Plumb from = feet.here().plumb;
    if (ux * wantX + uy * wantY < -0.5) {
      return false;
    }
    double length = Math.min(left, wanted);
    feet.lookAround(wanted + FINEST, 0);
    double x = from.x + ux * wanted + aheadX;
    double y = from.y + uy * wanted + aheadY;
    if (feet.tryAt(x, y, ux, uy, 0) != Stop.NONE
        || free(length) < length
        || feet.tryAt(from.x + ux * length, from.y + uy * length, ux, uy, length) != Stop.NONE
        || !canReturn(length)) {
      return false;
    }
    feet.advance();
    return true;
  }

  private void blame(int face) {
    double flatness = feet.nearby.normal(face, 2);
    boolean slope = feet.nearby.floors[face] && flatness > LEANING && flatness < limits.flatness;
    stop(slope ? Stop.SLOPE : Stop.WALL, face);
  }
}
