package dev.talus.bench.scene;

import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.bench.harness.Memo;
import java.util.SplittableRandom;

/** A set of rays, each as its two ends. */
public final class Segments {
  private static final int POINTS = Heightfield.POINTS;

  /** How far above and below the terrain a downward ray reaches. */
  private static final int REACH = 40;

  private static final Memo<Scene, Segments> OBLIQUE = new Memo<>(Segments::makeOblique);
  private static final Memo<Scene, Segments> SIGHT = new Memo<>(Segments::makeSight);

  public final int count;

  /** x, y and z. */
  public final float[][] from;

  public final float[][] to;
  public final Rays rays;

  Segments(int count) {
    this.count = count;
    from = new float[3][count];
    to = new float[3][count];
    rays = Rays.between(from[0], from[1], from[2], to[0], to[1], to[2]);
  }

  /** From 40 m up, 10 to 45 degrees down, 300 m long. */
  public static Segments oblique(Scene scene) {
    return OBLIQUE.get(scene);
  }

  /** Between two random points 20 m above the terrain. */
  public static Segments sight(Scene scene) {
    return SIGHT.get(scene);
  }

  /** Straight down through each of the terrain's first so many points. */
  public static Segments down(Heightfield terrain, int count) {
    Segments segments = new Segments(count);
    for (int k = 0; k < count; k++) {
      segments.setDown(k, terrain, k, 0, 0);
    }
    return segments;
  }

  /**
   * Straight down at the three places that {@code upav} looks at. Each point's three follow each
   * other, so that they share what is in the cache.
   */
  public static Segments threeDown(Heightfield terrain) {
    Segments segments = new Segments(3 * POINTS);
    double spread = Probe.collisionUpAv().spread();
    for (int n = 0; n < segments.count; n++) {
      double angle = Math.toRadians(90 + 120.0 * (n % 3));
      segments.setDown(n, terrain, n / 3, spread * Math.cos(angle), spread * Math.sin(angle));
    }
    return segments;
  }

  /** Level rays that clear the highest ground on their way by 2 m, and so go their whole length. */
  public static Segments skimming(Heightfield terrain, int count, int length) {
    Segments segments = new Segments(count);
    SplittableRandom random = new SplittableRandom(5);
    float[] xs = new float[length + 1];
    float[] ys = new float[length + 1];
    float[] profile = new float[length + 1];
    for (int k = 0; k < count; k++) {
      double turn = random.nextDouble(Math.TAU);
      double dx = length * Math.cos(turn);
      double dy = length * Math.sin(turn);
      double x = random.nextDouble(terrain.extent() - Math.abs(dx)) - Math.min(dx, 0);
      double y = random.nextDouble(terrain.extent() - Math.abs(dy)) - Math.min(dy, 0);
      for (int n = 0; n <= length; n++) {
        xs[n] = (float) (x + dx * n / length);
        ys[n] = (float) (y + dy * n / length);
      }
      terrain.snapshot.heights(xs, ys, profile);
      double highest = 0;
      for (float height : profile) {
        highest = Math.max(highest, height);
      }
      set(segments.from, k, x, y, highest + 2);
      set(segments.to, k, x + dx, y + dy, highest + 2);
    }
    return segments;
  }

  /** From a ray's start to its end along an axis: 0 for x, 1 for y and 2 for z. */
  public float delta(int axis, int k) {
    return to[axis][k] - from[axis][k];
  }

  public double length(int k) {
    return Math.hypot(Math.hypot(delta(0, k), delta(1, k)), delta(2, k));
  }

  private static Segments makeOblique(Scene scene) {
    Heightfield terrain = scene.terrain();
    Segments segments = new Segments(POINTS);
    SplittableRandom random = new SplittableRandom(3);
    double length = 300 * scene.rayScale();
    for (int k = 0; k < POINTS; k++) {
      double x = terrain.xs[k];
      double y = terrain.ys[k];
      double z = terrain.snapshot.height(x, y) + 40 * scene.rayScale();
      double turn = random.nextDouble(Math.TAU);
      double dip = Math.toRadians(random.nextDouble(10, 45));
      double run = length * Math.cos(dip);
      double drop = length * Math.sin(dip);
      set(segments.from, k, x, y, z);
      set(segments.to, k, x + run * Math.cos(turn), y + run * Math.sin(turn), z - drop);
    }
    return segments;
  }

  private static Segments makeSight(Scene scene) {
    Heightfield terrain = scene.terrain();
    Segments segments = new Segments(POINTS);
    float[] xs = Heightfield.positions(POINTS, terrain.extent(), 4);
    float[] ys = Heightfield.positions(POINTS, terrain.extent(), 5);
    double above = 20 * scene.rayScale();
    for (int k = 0; k < POINTS; k++) {
      float x = terrain.xs[k];
      float y = terrain.ys[k];
      set(segments.from, k, x, y, terrain.snapshot.height(x, y) + above);
      set(segments.to, k, xs[k], ys[k], terrain.snapshot.height(xs[k], ys[k]) + above);
    }
    return segments;
  }

  private void setDown(int k, Heightfield terrain, int point, double dx, double dy) {
    float x = terrain.xs[point];
    float y = terrain.ys[point];
    float z = terrain.snapshot.height(x, y);
    set(from, k, x + dx, y + dy, z + REACH);
    set(to, k, x + dx, y + dy, z - REACH);
  }

  static void set(float[][] ends, int k, double x, double y, double z) {
    ends[0][k] = (float) x;
    ends[1][k] = (float) y;
    ends[2][k] = (float) z;
  }
}
