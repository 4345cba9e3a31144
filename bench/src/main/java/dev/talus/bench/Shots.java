package dev.talus.bench;

import dev.talus.Rays;
import java.util.SplittableRandom;

/** The standard rays and sight lines, each as its two ends. */
final class Shots {
  /** From 40 m up, 10 to 45 degrees down, 300 m long. */
  static final Shots OBLIQUE = oblique();

  /** Between two random points 20 m above the ground. */
  static final Shots SIGHT = sight();

  /** x, y and z. */
  final float[][] from;

  final float[][] to;
  final Rays rays;

  private Shots(int count) {
    from = new float[3][count];
    to = new float[3][count];
    rays = Rays.between(from[0], from[1], from[2], to[0], to[1], to[2]);
  }

  private static void set(float[][] ends, int k, double x, double y, double z) {
    ends[0][k] = (float) x;
    ends[1][k] = (float) y;
    ends[2][k] = (float) z;
  }

  private static Shots oblique() {
    Scene scene = Scene.of(1025);
    Shots shots = new Shots(Scene.POINTS);
    SplittableRandom random = new SplittableRandom(3);
    for (int k = 0; k < Scene.POINTS; k++) {
      double x = scene.xs[k];
      double y = scene.ys[k];
      double z = scene.snapshot.height(x, y) + 40;
      double turn = random.nextDouble(2 * Math.PI);
      double dip = Math.toRadians(random.nextDouble(10, 45));
      double run = 300 * Math.cos(dip);
      set(shots.from, k, x, y, z);
      set(shots.to, k, x + run * Math.cos(turn), y + run * Math.sin(turn), z - 300 * Math.sin(dip));
    }
    return shots;
  }

  private static Shots sight() {
    Scene scene = Scene.of(1025);
    Shots shots = new Shots(Scene.POINTS);
    SplittableRandom random = new SplittableRandom(4);
    for (int k = 0; k < Scene.POINTS; k++) {
      float x = random.nextFloat(1024);
      float y = random.nextFloat(1024);
      set(shots.to, k, x, y, scene.snapshot.height(x, y) + 20);
      x = scene.xs[k];
      y = scene.ys[k];
      set(shots.from, k, x, y, scene.snapshot.height(x, y) + 20);
    }
    return shots;
  }

  /** Level rays that clear the highest ground on their way by 2 m, and so go their whole length. */
  static Shots skimming(Scene scene, int count, int length) {
    Shots shots = new Shots(count);
    SplittableRandom random = new SplittableRandom(5);
    for (int k = 0; k < count; k++) {
      double turn = random.nextDouble(2 * Math.PI);
      double dx = length * Math.cos(turn);
      double dy = length * Math.sin(turn);
      double x = random.nextDouble(scene.size - 1 - Math.abs(dx)) - Math.min(dx, 0);
      double y = random.nextDouble(scene.size - 1 - Math.abs(dy)) - Math.min(dy, 0);
      double highest = 0;
      for (int n = 0; n <= length; n++) {
        highest =
            Math.max(highest, scene.snapshot.height(x + dx * n / length, y + dy * n / length));
      }
      set(shots.from, k, x, y, highest + 2);
      set(shots.to, k, x + dx, y + dy, highest + 2);
    }
    return shots;
  }
}
