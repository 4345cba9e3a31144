package dev.talus.internal.walk;

import static dev.talus.internal.batch.BodyMemory.ABOVE_TERRAIN;
import static dev.talus.internal.batch.BodyMemory.CRUSHED;
import static dev.talus.internal.batch.BodyMemory.KNOWN;
import static dev.talus.internal.batch.BodyMemory.RIDING;
import static dev.talus.internal.batch.BodyMemory.SUPPORTED;
import static dev.talus.internal.walk.NearbyFaces.NONE;
import static dev.talus.internal.walk.Travel.FARTHEST;
import static dev.talus.internal.walk.WalkLimits.TOLERANCE;

import dev.talus.Placement;
import dev.talus.Walker.State;
import dev.talus.Walker.Stop;
import dev.talus.internal.batch.BodyArrays;
import dev.talus.internal.surface.Surface;
import dev.talus.internal.town.MoverTable;
import dev.talus.internal.walk.Stance.Support;

/**
 * One call's work on one body, for {@code walk} and {@code move} alike. The body is carried by what
 * it stood on, put on its feet, pushed out of what overlaps it, and then sent on its way.
 */
final class Controller {
  private enum Start {
    READY,
    NO_GROUND,
    CRUSHED
  }

  final Feet feet;
  final Anchors anchors;

  private final WalkLimits limits;
  private final Surroundings around;
  private final Travel travel;
  private final PushOut push;

  // What is remembered of the body, where it starts, and the length of its first stride.
  private int memory;
  private double x;
  private double y;
  private double z;
  private double firstStride;

  Controller(WalkLimits limits, Surroundings around) {
    this.limits = limits;
    this.around = around;
    feet = new Feet(limits, around);
    anchors = new Anchors(around);
    travel = new Travel(limits, around, feet);
    push = new PushOut(limits, feet);
  }

  /** Moves the body at one place of the arrays. */
  void move(BodyArrays bodies, int k, double dx, double dy, double dz) {
    travel.reset();
    around.ignored = bodies.ignored == null ? Placement.NONE : bodies.ignored[k];
    x = bodies.xs[k];
    y = bodies.ys[k];
    z = bodies.z(k);
    double most = Math.max(Math.max(Math.abs(dx), Math.abs(dy)), Math.abs(dz));
    if (!(Math.abs(x) + Math.abs(y) <= FARTHEST
        && Math.abs(z) <= Float.MAX_VALUE
        && most <= Double.MAX_VALUE)) {
      travel.stride.stop(Stop.INVALID, NONE);
      reportUnmoved(bodies, k, State.AIRBORNE);
      return;
    }
    double shrink = most > FARTHEST ? FARTHEST / most : 1;
    double wayX = dx * shrink;
    double wayY = dy * shrink;
    double length = Math.sqrt(wayX * wayX + wayY * wayY);
    firstStride = Math.min(length, limits.stride);
    memory = bodies.memory.recall(k, x, y, z);
    feet.overlaps = false;
    if ((memory & RIDING) != 0 && anchors.hasMoved(bodies.memory, k, x, y, z)) {
      carry();
    }
    Start start = start(dz > 0);
    if (start == Start.READY) {
      travel.by(wayX, wayY, dz * shrink, length);
      report(bodies, k);
    } else {
      bodies.memory.note(
          k,
          bodies.xs[k],
          bodies.ys[k],
          bodies.z(k),
          start == Start.CRUSHED ? CRUSHED | (memory & ABOVE_TERRAIN) : 0);
      reportUnmoved(bodies, k, start == Start.CRUSHED ? State.CRUSHED : State.AIRBORNE);
    }
  }

  /** The body flies to its spot, so that the terrain and the stored town can hold it back. */
  private void carry() {
    double dx = anchors.x - x;
    double dy = anchors.y - y;
    double length = Math.sqrt(dx * dx + dy * dy);
    boolean flies = limits.flies;
    limits.flies = true;
    around.carrier = anchors.id;
    feet.put(x, y, z, Math.min(length, limits.stride), 0);
    feet.here().hang(z);
    travel.by(dx, dy, anchors.z - z, length);
    around.carrier = Placement.NONE;
    limits.flies = flies;
    boolean arrives = travel.stride.stopped == Stop.NONE;
    x = arrives ? anchors.x : feet.here().plumb.x;
    y = arrives ? anchors.y : feet.here().plumb.y;
    z = feet.here().level;
  }

  private Start start(boolean rises) {
    feet.put(x, y, z, firstStride, 0);
    Stance here = feet.here();
    if (here.plumb.terrain > z + limits.knee && !liftOntoTerrain(here)) {
      return Start.CRUSHED;
    }
    if (limits.flies ? settleOrHang(here, rises) : settle(here)) {
      return Start.READY;
    }
    if (!limits.flies) {
      if (!here.plumb.hasGround()) {
        travel.stride.stop(Stop.HOLE, NONE);
        return Start.NO_GROUND;
      }
      if (!MoverTable.isMover(feet.nearby.id(here.blocker))) {
        feet.overlaps = true;
        return Start.READY;
      }
    }
    return pushOut(rises);
  }

  /**
   * Terrain over the knee has been raised, unless the body is in a cellar or has fallen through a
   * hole. Returns false if something keeps the body from being lifted.
   */
  private boolean liftOntoTerrain(Stance here) {
    float terrain = here.plumb.terrain;
    boolean hasFloor = here.plumb.hasGround() || here.rim(z, 0) >= z - limits.knee;
    boolean isPutThere = !hasFloor && !(limits.flies && (memory & KNOWN) != 0);
    boolean isRaised = (memory & ABOVE_TERRAIN) != 0 || (limits.flies && terrain < z + limits.head);
    if (isRaised && !isPutThere) {
      feet.put(x, y, z, 0, terrain - z);
      if (here.plumb.ceiling < terrain + limits.head) {
        travel.stride.stop(Stop.WALL, here.plumb.ceilingFace);
        return false;
      }
    }
    if (isRaised || isPutThere) {
      z = terrain;
      feet.put(x, y, z, firstStride, 0);
    }
    return true;
  }

  /** Puts a body that walks on the ground, however far below. Returns whether it fits there. */
  private boolean settle(Stance here) {
    if (here.restFrom(z)
        && (here.level >= z - limits.knee || here.support == Support.GROUND)
        && here.level <= z) {
      return true;
    }
    if (!here.plumb.hasGround()) {
      return false;
    }
    z = here.plumb.ground;
    feet.put(x, y, z, firstStride, 0);
    here.level = here.plumb.ground;
    here.support = Support.GROUND;
    return here.fits(here.level, here.level);
  }

  /** Finds out whether a body that may fly is on the ground. Returns whether it fits. */
  private boolean settleOrHang(Stance here, boolean rises) {
    if (!here.restFrom(z)) {
      return false;
    }
    boolean sticks = (memory & SUPPORTED) != 0 && !rises;
    if (here.level < z - (sticks ? limits.knee : TOLERANCE)) {
      here.hang(z);
    } else if (here.level > z + TOLERANCE) {
      feet.lookAround(firstStride, 0);
    }
    return true;
  }

  private Start pushOut(boolean rises) {
    boolean found = push.find(x, y, z, (memory & CRUSHED) == 0);
    travel.stride.stop(Stop.WALL, NONE);
    travel.stride.obstacle = push.pusher;
    if (!found) {
      return Start.CRUSHED;
    }
    x = push.x;
    y = push.y;
    z = push.z;
    feet.put(x, y, z, firstStride, 0);
    Stance here = feet.here();
    if (!here.restFrom(z)) {
      return Start.CRUSHED;
    }
    if (limits.flies) {
      var _ = settleOrHang(here, rises);
    } else if (here.support == Support.NOTHING) {
      here.hang(z);
    }
    return Start.READY;
  }

  private void report(BodyArrays bodies, int k) {
    Stance here = feet.here();
    Plumb at = here.plumb;
    int face = here.face();
    boolean isHeld = here.support != Support.NOTHING;
    bodies.xs[k] = at.x;
    bodies.ys[k] = at.y;
    bodies.setZ(k, here.level);
    long id = face == NONE ? Placement.NONE : feet.nearby.id(face);
    if (face != NONE) {
      anchors.note(bodies.memory, k, id, feet.nearby.pose(face), at.x, at.y, bodies.z(k));
    }
    bodies.memory.note(
        k,
        at.x,
        at.y,
        bodies.z(k),
        (isHeld ? SUPPORTED : 0)
            | (face != NONE ? RIDING : 0)
            | (at.terrain <= here.level + limits.knee ? ABOVE_TERRAIN : 0));
    bodies.setMet(k, travel.stride.stopped, travel.stride.obstacle, travel.metCeiling);
    if (bodies.states != null) {
      State state = !isHeld ? State.AIRBORNE : feet.isSliding() ? State.SLIDING : State.GROUNDED;
      if (bodies.states[k] != state) {
        bodies.states[k] = state;
      }
    }
    if (!isHeld) {
      bodies.setNoGround(k);
      return;
    }
    if (bodies.normals != null) {
      bodies.normals.setNormal(k, here.normal(0), here.normal(1), here.normal(2));
    }
    if (bodies.materials != null) {
      Surface surface = around.cells.surface;
      bodies.materials[k] =
          face == NONE ? surface.material(at.x, at.y) : feet.nearby.material(face);
    }
    if (bodies.placements != null) {
      bodies.placements[k] = id;
    }
  }

  private void reportUnmoved(BodyArrays bodies, int k, State state) {
    bodies.setMet(k, travel.stride.stopped, travel.stride.obstacle, travel.metCeiling);
    bodies.setNoGround(k);
    if (bodies.states != null) {
      bodies.states[k] = state;
    }
  }
}
