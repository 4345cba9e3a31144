package com.example.crowd;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.recast.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;

/** People who run errands, and jump now and then. The first one stands on the lift. */
final class Crowd {
  static final double GRAVITY = 9.81;

  private static final double METRES_A_SECOND = 1.4;
  private static final double JUMP_SPEED = 4;
  private static final double SECONDS_BETWEEN_JUMPS = 10;
  private static final int RIDER = 0;

  /** Anyone else who needs a route waits for a later tick. */
  private static final int ROUTES_A_TICK = 40;

  private final SplittableRandom random = new SplittableRandom(1);
  private final double tick;
  private final double[] xs;
  private final double[] ys;
  private final float[] zs;
  private final double[] dxs;
  private final double[] dys;
  private final double[] dzs;
  private final Walker.Stop[] stops;
  private final Walker.State[] states;
  private final boolean[] bumped;
  private final long[] standsOn;
  private final Walker.Bodies bodies;

  private final Errands errands;
  private final Queue<Integer> waiting = new ArrayDeque<>();
  private final List<List<Route.Point>> ways;

  // The corner that each is heading for, or NaN while waiting.
  private final double[] cornerXs;
  private final double[] cornerYs;

  long arrivals;
  long jumps;

  /** The tick is in seconds. */
  Crowd(Snapshot now, Errands errands, int people, double tick) {
    this.errands = errands;
    this.tick = tick;
    xs = new double[people];
    ys = new double[people];
    zs = new float[people];
    dxs = new double[people];
    dys = new double[people];
    dzs = new double[people];
    stops = new Walker.Stop[people];
    states = new Walker.State[people];
    bumped = new boolean[people];
    standsOn = new long[people];
    ways = new ArrayList<>(Collections.nCopies(people, List.of()));
    cornerXs = new double[people];
    cornerYs = new double[people];
    bodies =
        Walker.Bodies.of(xs, ys, zs)
            .withStops(stops)
            .withStates(states)
            .withCeilings(bumped)
            .withPlacements(standsOn);
    xs[RIDER] = Machinery.LIFT_X;
    ys[RIDER] = Machinery.Y;
    zs[RIDER] = now.ground(Probe.collisionDown(), xs[RIDER], ys[RIDER]);
    for (int k = RIDER + 1; k < people; k++) {
      do {
        xs[k] = random.nextDouble(2, Valley.METRES - 2);
        ys[k] = random.nextDouble(2, Valley.METRES - 2);
        zs[k] = now.height(xs[k], ys[k]);
      } while (now.ground(Probe.collisionDown(), xs[k], ys[k]) > zs[k]); // not in a house
      follow(k, errands.from(now, xs[k], ys[k]));
    }
  }

  void step(Snapshot now) {
    for (int n = 0; n < ROUTES_A_TICK && !waiting.isEmpty(); n++) {
      int k = waiting.remove();
      follow(k, errands.from(now, xs[k], ys[k]));
    }
    now.move(Walker.standard(), bodies, dxs, dys, dzs);
    for (int k = RIDER + 1; k < stops.length; k++) {
      if (!Double.isNaN(cornerXs[k])) {
        steer(k);
      }
      // Gravity is the caller's: dzs is the speed upwards, in metres a tick.
      if (states[k] == Walker.State.GROUNDED && random.nextDouble(SECONDS_BETWEEN_JUMPS) < tick) {
        dzs[k] = JUMP_SPEED * tick;
        jumps++;
      } else if (bumped[k]
          || states[k] == Walker.State.GROUNDED
          || states[k] == Walker.State.CRUSHED) {
        dzs[k] = 0;
      }
      dzs[k] -= GRAVITY * tick * tick;
    }
  }

  private void steer(int k) {
    double east = cornerXs[k] - xs[k];
    double north = cornerYs[k] - ys[k];
    double strides = Math.sqrt(east * east + north * north) / (METRES_A_SECOND * tick);
    dxs[k] = east / Math.max(1, strides);
    dys[k] = north / Math.max(1, strides);
    if (stops[k] != Walker.Stop.NONE) {
      // The mesh has no movers, and the route may be older than a crater.
      follow(k, List.of());
    } else if (strides < 1) {
      List<Route.Point> way = ways.get(k);
      arrivals += way.size() == 1 ? 1 : 0;
      follow(k, way.subList(1, way.size()));
    }
  }

  /** Heads for the first point of a way. With none, the person waits for another errand. */
  private void follow(int k, List<Route.Point> way) {
    ways.set(k, way);
    cornerXs[k] = way.isEmpty() ? Double.NaN : way.getFirst().x();
    cornerYs[k] = way.isEmpty() ? Double.NaN : way.getFirst().y();
    if (way.isEmpty()) {
      dxs[k] = 0;
      dys[k] = 0;
      waiting.add(k);
    }
  }

  /** The id of what the first person stands on. */
  long underTheRider() {
    return standsOn[RIDER];
  }

  /** How many are more than a centimetre under the terrain. */
  int buried(Snapshot now) {
    int buried = 0;
    for (int k = 0; k < zs.length; k++) {
      buried += zs[k] >= now.height(xs[k], ys[k]) - 0.01 ? 0 : 1;
    }
    return buried;
  }
}
