package com.example.crowd;

import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import java.util.SplittableRandom;

/**
 * Balls that are thrown, bounce for three seconds, and are thrown again. One sweep moves them all.
 */
final class Grenades {
  private static final Shape BALL = Shape.sphere(0.05);
  private static final int COUNT = 1000;
  private static final double FUSE_SECONDS = 3;

  /** The share of its speed into a surface that a grenade comes back with. */
  private static final double RESTITUTION = 0.4;

  private final SplittableRandom random = new SplittableRandom(2);
  private final double tick;

  // Each is x, y and z. Velocities are metres a tick.
  private final double[][] at = new double[3][COUNT];
  private final double[][] velocity = new double[3][COUNT];
  private final float[][] normal = new float[3][COUNT];

  private final float[] speeds = new float[COUNT];
  private final float[] distances = new float[COUNT];
  private final double[] fuses = new double[COUNT];
  private final Rays paths =
      Rays.of(at[0], at[1], at[2], velocity[0], velocity[1], velocity[2]).withRanges(speeds);
  private final Rays.Hits hits =
      Rays.Hits.of(distances).withContactNormals(Vectors.of(normal[0], normal[1], normal[2]));

  long bounces;

  /** The tick is in seconds. */
  Grenades(double tick) {
    this.tick = tick;
  }

  void step(Snapshot now) {
    for (int k = 0; k < COUNT; k++) {
      fuses[k] -= tick;
      if (fuses[k] < 0) {
        toss(now, k);
      }
      velocity[2][k] -= Crowd.GRAVITY * tick * tick;
      speeds[k] = (float) Math.hypot(Math.hypot(velocity[0][k], velocity[1][k]), velocity[2][k]);
    }
    now.sweep(BALL, paths, hits);
    for (int k = 0; k < COUNT; k++) {
      boolean hit = !Float.isNaN(distances[k]);
      double share = hit ? distances[k] / speeds[k] : 1;
      for (int axis = 0; axis < 3; axis++) {
        at[axis][k] += share * velocity[axis][k];
      }
      if (hit) {
        bounce(k);
      }
    }
  }

  private void toss(Snapshot now, int k) {
    fuses[k] = FUSE_SECONDS;
    for (int axis = 0; axis < 2; axis++) {
      at[axis][k] = random.nextDouble(50, Valley.METRES - 50);
      velocity[axis][k] = random.nextDouble(-10, 10) * tick;
    }
    at[2][k] = now.height(at[0][k], at[1][k]) + 1.5;
    velocity[2][k] = random.nextDouble(2, 6) * tick;
  }

  private void bounce(int k) {
    double outwards = 0;
    for (int axis = 0; axis < 3; axis++) {
      outwards += velocity[axis][k] * normal[axis][k];
    }
    for (int axis = 0; axis < 3; axis++) {
      velocity[axis][k] -= (1 + RESTITUTION) * Math.min(0, outwards) * normal[axis][k];
    }
    bounces++;
  }
}
