package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.LEANING;
import static dev.talus.internal.walk.NearbyFaces.NONE;
import static dev.talus.internal.walk.TrunkOutline.KEEP;
import static dev.talus.internal.walk.TrunkOutline.SEGMENT;
import static dev.talus.internal.walk.WalkLimits.SKIN;
import static dev.talus.internal.walk.WalkLimits.TOLERANCE;

import dev.talus.Walker.Stop;
import dev.talus.internal.town.MoverTable;
import java.util.stream.IntStream;

/**
 * Finds the shortest way out for a body that something has come to overlap: sideways by up to its
 * width, or up or down by up to half its height. The way passes through nothing else.
 */
final class PushOut {
  private static final int MOST_NUDGES = 8;
  private static final int DIRECTIONS = 32;
  private static final int RINGS = 8;
  private static final int HALVINGS = 8;
  private static final double[] COSINES =
      IntStream.range(0, DIRECTIONS)
          .mapToDouble(n -> StrictMath.cos(2 * Math.PI * n / DIRECTIONS))
          .toArray();

  /** Where the body is to go, once a way is found. */
  double x;

  double y;
  double z;

  /** The placement that pushes. */
  long pusher;

  private final WalkLimits limits;
  private final Feet feet;
  private final NearbyFaces nearby;
  private final CircleSweep sweep = new CircleSweep();

  private double shortest;
  private boolean isPierced;

  /** The face of a solid that has passed the body's axis, which must come out in front of it. */
  private int passed;

  PushOut(WalkLimits limits, Feet feet) {
    this.limits = limits;
    this.feet = feet;
    nearby = feet.nearby;
  }

  /** Returns whether there is a way. The feet are left looking around the start. */
  boolean find(double fromX, double fromY, double fromZ, boolean mayLift) {
    feet.put(fromX, fromY, fromZ, 2 * limits.radius, limits.height / 2);
    Stance here = feet.here();
    shortest = Double.POSITIVE_INFINITY;
    if (here.fits(Math.max(fromZ, here.plumb.ground), fromZ)) {
      offer(fromX, fromY, fromZ);
      return true;
    }
    pusher = nearby.id(here.blocker);
    isPierced = here.pierced;
    passed = isPierced || !hasPassed(here) ? NONE : here.blocker;
    tryDown(here);
    if (mayLift) {
      tryUp(here);
    }
    if (!nudge(here)) {
      searchAround(here);
    }
    return shortest < Double.POSITIVE_INFINITY;
  }

  /**
   * A room is solid too by this measure, so a body that stands in the mover has not been passed.
   */
  private boolean hasPassed(Stance here) {
    return MoverTable.isMover(pusher)
        && nearby.isOfSolid(here.blocker)
        && isBehind(here.blocker, here)
        && (here.plumb.face == NONE || nearby.id(here.plumb.face) != pusher)
        && !isBeforeAnother(here);
  }

  /** At the corner of a solid, the axis may be behind one face and yet outside. */
  private boolean isBeforeAnother(Stance here) {
    TrunkOutline outline = here.lastOutline();
    double[] s = outline.segments;
    for (int n = 0; n < outline.count; n++) {
      if (s[n * SEGMENT + KEEP] - s[n * SEGMENT + TrunkOutline.AWAY] > outline.depth - SKIN
          && Math.abs(nearby.normal(outline.faces[n], 2)) < LEANING
          && !isBehind(outline.faces[n], here)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the body's middle is behind a wall. */
  private boolean isBehind(int face, Stance here) {
    double[] f = nearby.faces;
    int at = face * NearbyFaces.DOUBLES;
    return Math.abs(nearby.normal(face, 2)) < LEANING
        && nearby.normal(face, 0) * f[at]
                + nearby.normal(face, 1) * f[at + 1]
                + nearby.normal(face, 2) * (f[at + 2] - here.level - limits.height / 2)
            > 0;
  }

  private void tryDown(Stance here) {
    double to = here.lowestAbove(here.level + limits.height / 2) - limits.height;
    Stance next = feet.next();
    if (to < here.level && to >= here.plumb.ground) {
      next.look(here.plumb.x, here.plumb.y, to);
      if (next.fits(to, to)) {
        offer(here.plumb.x, here.plumb.y, to);
      }
    }
  }

  /** Only a floor that has come from below lifts a body, so not one with an underside in it. */
  private void tryUp(Stance here) {
    Plumb plumb = here.plumb;
    if (plumb.ceiling <= here.level + limits.height / 2
        && nearby.normal(plumb.ceilingFace, 2) > 0
        && plumb.obstruction <= here.level + TOLERANCE
        && isFree(plumb.x, plumb.y, plumb.ceiling)) {
      offer(plumb.x, plumb.y, plumb.ceiling);
    }
  }

  /** Moves away from whatever reaches deepest, again and again. Mostly once is enough. */
  private boolean nudge(Stance here) {
    double toX = here.plumb.x;
    double toY = here.plumb.y;
    if (passed != NONE) {
      TrunkOutline outline = here.outline();
      double through = 2 * limits.radius - outline.depth + SKIN;
      toX += outline.towards(outline.deepest, 0) * through;
      toY += outline.towards(outline.deepest, 1) * through;
    }
    for (int n = 0; n < MOST_NUDGES && !isPierced; n++) {
      if (isFree(toX, toY, here.level)) {
        boolean isWay = isOpen(here, toX - here.plumb.x, toY - here.plumb.y);
        if (isWay) {
          offer(toX, toY, here.level);
        }
        return isWay;
      }
      Stance next = feet.next();
      if (next.blocker == NONE || next.pierced) {
        return false;
      }
      TrunkOutline outline = next.lastOutline();
      toX -= outline.towards(outline.deepest, 0) * outline.depth;
      toY -= outline.towards(outline.deepest, 1) * outline.depth;
    }
    return false;
  }

  private void searchAround(Stance here) {
    double spacing = 2 * limits.radius / RINGS;
    for (int ring = 1; ring <= RINGS && (ring - 1) * spacing < shortest; ring++) {
      for (int n = 0; n < DIRECTIONS; n++) {
        double ux = COSINES[n];
        double uy = COSINES[(n + 3 * DIRECTIONS / 4) % DIRECTIONS];
        double far = ring * spacing;
        if (isWay(here, ux * far, uy * far)) {
          double near = far - spacing;
          for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (near + far) / 2;
            boolean isWay = isWay(here, ux * middle, uy * middle);
            near = isWay ? near : middle;
            far = isWay ? middle : far;
          }
          offer(here.plumb.x + ux * far, here.plumb.y + uy * far, here.level);
        }
      }
    }
  }

  private boolean isWay(Stance here, double dx, double dy) {
    return isFree(here.plumb.x + dx, here.plumb.y + dy, here.level) && isOpen(here, dx, dy);
  }

  private boolean isFree(double atX, double atY, double atZ) {
    Stance next = feet.next();
    next.look(atX, atY, atZ);
    next.blocker = NONE;
    return feet.byTerrain(feet.here().plumb.terrain, next.plumb.terrain, atZ) == Stop.NONE
        && next.fits(Math.max(atZ, next.plumb.ground), atZ);
  }

  /**
   * The body keeps its distance from all but the pusher, whose faces its axis only comes out of.
   */
  private boolean isOpen(Stance here, double dx, double dy) {
    double length = Math.sqrt(dx * dx + dy * dy);
    if (length > 2 * limits.radius + TOLERANCE
        || (passed != NONE && nearby.normal(passed, 0) * dx + nearby.normal(passed, 1) * dy <= 0)) {
      return false;
    }
    TrunkOutline outline = here.outline();
    sweep.start(dx / length, dy / length, length);
    for (int n = 0; n < outline.count; n++) {
      int face = outline.faces[n];
      if (nearby.id(face) != pusher) {
        sweep.meet(outline, n, outline.segments[n * SEGMENT + KEEP] - 2 * SKIN);
      } else if (!(isPierced || passed != NONE)
          || (Math.abs(nearby.normal(face, 2)) < LEANING && !isBehind(face, here))) {
        sweep.meet(outline, n, SKIN);
      }
    }
    return sweep.free == length;
  }

  private void offer(double toX, double toY, double toZ) {
    Stance here = feet.here();
    double dx = toX - here.plumb.x;
    double dy = toY - here.plumb.y;
    double length = Math.sqrt(dx * dx + dy * dy + (toZ - here.level) * (toZ - here.level));
    if (length < shortest) {
      shortest = length;
      x = toX;
      y = toY;
      z = toZ;
    }
  }
}
