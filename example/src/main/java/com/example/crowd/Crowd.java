package com.example.crowd;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import java.util.SplittableRandom;

/** People who walk straight on, and turn when something stops them. */
final class Crowd {
  private final SplittableRandom random = new SplittableRandom(1);
  private final double stride;
  private final double[] xs;
  private final double[] ys;
  private final float[] zs;
  private final double[] dxs;
  private final double[] dys;
  private final Walker.Stop[] stops;
  private final Walker.Bodies bodies;
  private final float[] ground;

  /** The stride is metres a tick. */
  Crowd(Snapshot now, int people, double stride) {
    this.stride = stride;
    xs = random.doubles(people, 0, Valley.METRES).toArray();
    ys = random.doubles(people, 0, Valley.METRES).toArray();
    zs = new float[people];
    dxs = new double[people];
    dys = new double[people];
    stops = new Walker.Stop[people];
    ground = new float[people];
    bodies = Walker.Bodies.of(xs, ys, zs).withStops(stops);
    now.ground(Probe.collisionUp(), xs, ys, zs);
    for (int k = 0; k < people; k++) {
      turn(k);
    }
  }

  /** Returns how many had to turn. */
  int step(Snapshot now) {
    now.walk(Walker.standard(), bodies, dxs, dys);
    int turned = 0;
    for (int k = 0; k < stops.length; k++) {
      if (stops[k] != Walker.Stop.NONE) {
        turn(k);
        turned++;
      }
    }
    return turned;
  }

  private void turn(int k) {
    double heading = random.nextDouble(Math.TAU);
    dxs[k] = stride * Math.cos(heading);
    dys[k] = stride * Math.sin(heading);
  }

  /** How many are more than a centimetre above or below the ground. */
  int offTheGround(Snapshot now) {
    now.ground(Probe.near(), xs, ys, zs, ground);
    int off = 0;
    for (int k = 0; k < zs.length; k++) {
      off += Math.abs(zs[k] - ground[k]) <= 0.01 ? 0 : 1;
    }
    return off;
  }
}
