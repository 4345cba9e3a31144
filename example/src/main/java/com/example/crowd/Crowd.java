package com.example.crowd;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.SplittableRandom;

/**
 * People who walk straight on, jump now and then, and turn when something stops them. The first one
 * stands on the lift.
 */
final class Crowd {
  static final double GRAVITY = 9.81;

  private static final double METRES_A_SECOND = 1.4;
  private static final double JUMP_SPEED = 4;
  private static final double SECONDS_BETWEEN_JUMPS = 10;
  private static final int RIDER = 0;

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

  long turns;
  long jumps;

  /** The tick is in seconds. */
  Crowd(Snapshot now, int people, double tick) {
    this.tick = tick;
    xs = random.doubles(people, 1, Valley.METRES - 1).toArray();
    ys = random.doubles(people, 1, Valley.METRES - 1).toArray();
    zs = new float[people];
    dxs = new double[people];
    dys = new double[people];
    dzs = new double[people];
    stops = new Walker.Stop[people];
    states = new Walker.State[people];
    bumped = new boolean[people];
    standsOn = new long[people];
    bodies =
        Walker.Bodies.of(xs, ys, zs)
            .withStops(stops)
            .withStates(states)
            .withCeilings(bumped)
            .withPlacements(standsOn);
    xs[RIDER] = Machinery.LIFT_X;
    ys[RIDER] = Machinery.Y;
    now.ground(Probe.collisionUp(), xs, ys, zs);
    zs[RIDER] = now.ground(Probe.collisionDown(), xs[RIDER], ys[RIDER]);
    for (int k = RIDER + 1; k < people; k++) {
      turn(k);
    }
  }

  void step(Snapshot now) {
    now.move(Walker.standard(), bodies, dxs, dys, dzs);
    for (int k = RIDER + 1; k < stops.length; k++) {
      if (stops[k] != Walker.Stop.NONE || isLeavingTheValley(k)) {
        do {
          turn(k);
        } while (isLeavingTheValley(k));
        turns++;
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

  private void turn(int k) {
    double heading = random.nextDouble(Math.TAU);
    dxs[k] = METRES_A_SECOND * tick * Math.cos(heading);
    dys[k] = METRES_A_SECOND * tick * Math.sin(heading);
  }

  /** Unlike a walk, a move would go over the end of the world. */
  private boolean isLeavingTheValley(int k) {
    return (xs[k] < 1 && dxs[k] < 0)
        || (ys[k] < 1 && dys[k] < 0)
        || (xs[k] > Valley.METRES - 1 && dxs[k] > 0)
        || (ys[k] > Valley.METRES - 1 && dys[k] > 0);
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
