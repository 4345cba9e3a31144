package dev.talus.internal.walk;

import dev.talus.Placement;
import dev.talus.Walker;
import dev.talus.Walker.Stop;
import dev.talus.internal.batch.BodyArrays;
import dev.talus.internal.batch.Pool;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Cells;

/**
 * Walks one body after another, in strides of at most half a radius and half a cell. In each,
 * {@link CylinderSweep} says how far the body can go, and {@link Feet} whether it can stand there.
 * A stride that the ground refuses is halved, which finds the edge.
 */
public final class Walk extends Pool.Item {
  private static final Pool<Walk> POOL = new Pool<>(Walk::new);

  private static final int MOST_TRIES = 1_000_000;
  private static final int MOST_TURNS = 8;
  private static final int MOST_LIFTS = 4;
  private static final double FARTHEST = 1e15;

  /** In metres: how near a body gets to the edge that stops it. */
  private static final double FINEST = 1e-3;

  /** In metres: a wall this near is touched. */
  private static final double TOUCH = 1e-5;

  /** In metres. Tiny, since a body that meets a post squarely starts round it very slowly. */
  private static final double LEAST_GAIN = 1e-13;

  /** In metres: the radius of the part of a body that is among the steps of a flight of stairs. */
  private static final double LEG = 1e-3;

  private final WalkLimits limits = new WalkLimits();
  private final Feet feet = new Feet(limits);
  private final CylinderSweep body = new CylinderSweep();
  private final CylinderSweep leg = new CylinderSweep();

  private double longestStride;
  private int tries;
  private Stop stopped = Stop.NONE;
  private long obstacle;

  private Walk() {}

  /**
   * Moves the bodies {@code from} up to but not including {@code to}, whose bounds the caller has
   * checked.
   */
  public static void all(
      Cells cells,
      TownIndex town,
      Walker walker,
      BodyArrays bodies,
      double[] dxs,
      double[] dys,
      int from,
      int to) {
    try (Walk walk = POOL.borrow()) {
      walk.use(cells, town, walker);
      for (int k = from; k < to; k++) {
        walk.feet.ignore(bodies.ignored == null ? Placement.NONE : bodies.ignored[k]);
        walk.move(bodies.xs, bodies.ys, bodies.zs, k, dxs[k], dys[k]);
        if (bodies.stops != null) {
          bodies.stops[k] = walk.stopped;
        }
        if (bodies.obstacles != null) {
          bodies.obstacles[k] = walk.obstacle;
        }
      }
    }
  }

  private void use(Cells cells, TownIndex town, Walker walker) {
    limits.set(walker);
    double cell = 1 / Math.max(Math.abs(cells.perX), Math.abs(cells.perY));
    longestStride = Math.min(limits.radius, cell) / 2;
    feet.use(cells.surface, town, walker.layers());
  }

  @Override
  public void close() {
    feet.forget();
    super.close();
  }

  /** Moves the body at one place of the arrays. */
  private void move(double[] xs, double[] ys, float[] zs, int at, double dx, double dy) {
    stop(Stop.NONE, 0);
    double x = xs[at];
    double y = ys[at];
    double most = Math.max(Math.abs(dx), Math.abs(dy));
    if (!(Math.abs(x) + Math.abs(y) <= FARTHEST && Float.isFinite(zs[at]))
        || !Double.isFinite(most)) {
      stop(Stop.INVALID, 0);
      return;
    }
    // Far beyond what a walk's tries allow, and short enough to be squared.
    double shrink = most > FARTHEST ? FARTHEST / most : 1;
    double wayX = dx * shrink;
    double wayY = dy * shrink;
    double length = Math.sqrt(wayX * wayX + wayY * wayY);
    if (!feet.settle(x, y, zs[at], Math.min(length, longestStride))) {
      stop(Stop.HOLE, 0);
      return;
    }
    if (length > 0) {
      walk(x + wayX, y + wayY, wayX / length, wayY / length, length);
    }
    xs[at] = feet.x();
    ys[at] = feet.y();
    zs[at] = feet.z();
  }

  /**
   * Each stride sets out in the first direction again, so one long walk is like many short ones.
   */
  private void walk(double endX, double endY, double ux, double uy, double length) {
    tries = 0;
    double startX = feet.x();
    double startY = feet.y();
    double done = 0;
    while (true) {
      double stride = Math.min(length - done, longestStride);
      boolean last = stride == length - done;
      done += stride;
      double toX = feet.x() + ux * stride;
      double toY = feet.y() + uy * stride;
      if (stopped == Stop.NONE) {
        // Rounding does not add up, and an unhindered body arrives exactly.
        toX = last ? endX : startX + ux * done;
        toY = last ? endY : startY + uy * done;
      }
      if (!stride(toX, toY, ux, uy, stride) || last) {
        return;
      }
      feet.lookAround();
    }
  }

  /** Returns whether another stride could get any farther. */
  private boolean stride(double toX, double toY, double wantX, double wantY, double length) {
    double ux = wantX;
    double uy = wantY;
    double left = length;
    double most = length;
    double fromX = feet.x();
    double fromY = feet.y();
    int turns = 0;
    boolean refused = false;
    while (++tries <= MOST_TRIES) {
      double tried = Math.min(left, most);
      CylinderSweep met = feet.nearby.count == 0 ? body : sweep(ux, uy, tried);
      double free = feet.nearby.count == 0 ? tried : met.free;
      if (free < tried && free < TOUCH) {
        blame(met.face);
        double along = uy * met.towardsX - ux * met.towardsY;
        ux = -met.towardsY * Math.copySign(1, along);
        uy = met.towardsX * Math.copySign(1, along);
        left *= Math.abs(along);
        if (++turns == MOST_TURNS || Math.abs(along) < 1e-6 || ux * wantX + uy * wantY <= 0) {
          return hasGained(fromX, fromY, wantX, wantY);
        }
        toX = feet.x() + ux * left;
        toY = feet.y() + uy * left;
        continue;
      }
      boolean arrives = free == left;
      Stop refusal =
          feet.moveTo(
              arrives ? toX : feet.x() + ux * free, arrives ? toY : feet.y() + uy * free, ux, uy);
      if (refusal == Stop.NONE) {
        if (arrives) {
          return turns == 0 || hasGained(fromX, fromY, wantX, wantY);
        }
        left -= free;
        most *= refused ? 1 : 2;
      } else if (free <= FINEST) {
        stop(refusal, feet.obstacle);
        return false;
      } else {
        most = free / 2;
      }
      refused = refusal != Stop.NONE;
    }
    stop(Stop.LIMIT, 0);
    return false;
  }

  /** A body that rocks in a corner moves, and gets no farther in the direction that it wants. */
  private boolean hasGained(double fromX, double fromY, double wantX, double wantY) {
    return (feet.x() - fromX) * wantX + (feet.y() - fromY) * wantY > LEAST_GAIN;
  }

  /**
   * The steps of a steep flight, or a ramp under a wide body, rise above the knee within the body's
   * radius. So where the ground leads up to what is in the way, only a leg is swept that low.
   */
  private CylinderSweep sweep(double ux, double uy, double length) {
    NearbyFaces nearby = feet.nearby;
    double z = feet.z();
    long excused = feet.pinnedBy();
    body.aim(nearby, feet.x(), feet.y(), ux, uy, length);
    body.sweep(nearby, limits.radius, z + limits.knee, z + limits.head, excused);
    double base = z;
    for (int n = 0; n < MOST_LIFTS && body.free < length && !blocksHead(); n++) {
      double x = ux * body.free + body.towardsX * body.distance;
      double y = uy * body.free + body.towardsY * body.distance;
      double away = Math.sqrt(x * x + y * y);
      double reached = feet.climb(x / away, y / away, limits.radius + length);
      if (reached <= base + FINEST) {
        break;
      }
      base = reached;
      double knee = base + limits.knee;
      body.sweep(nearby, limits.radius, knee, Math.max(z + limits.head, knee + FINEST), excused);
    }
    if (base == z) {
      return body;
    }
    leg.aim(nearby, feet.x(), feet.y(), ux, uy, length);
    leg.sweep(nearby, LEG, z + limits.knee, z + limits.head, excused);
    return leg.free < body.free ? leg : body;
  }

  /** No lift gets the body over what also meets its head, unless that is more ground to climb. */
  private boolean blocksHead() {
    return body.freeAtTop <= body.free + TOUCH && !feet.nearby.floors[body.face];
  }

  private void blame(int face) {
    double flatness = feet.nearby.normal(face, 2);
    boolean slope =
        feet.nearby.floors[face] && flatness > NearbyFaces.LEANING && flatness < limits.flatness;
    stop(slope ? Stop.SLOPE : Stop.WALL, feet.nearby.ids[face]);
  }

  private void stop(Stop reason, long placement) {
    stopped = reason;
    obstacle = placement;
  }
}
