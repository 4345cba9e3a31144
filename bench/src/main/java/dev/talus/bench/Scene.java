package dev.talus.bench;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.apache.commons.io.file.PathUtils;

/**
 * The standard scene: eight octaves of value noise on 1 m cells, and uniformly random points. It
 * has the anti fold, as jMonkeyEngine does.
 */
final class Scene implements AutoCloseable {
  static final int POINTS = 1 << 16;

  final int size;
  final float[] heights;
  final float[] xs = new float[POINTS];
  final float[] ys = new float[POINTS];
  final double[] wideXs = new double[POINTS];
  final double[] wideYs = new double[POINTS];
  final Snapshot snapshot;

  private final Path directory = Files.createTempDirectory("talus-bench");
  private final World world;

  Scene(int size) throws IOException {
    this.size = size;
    float[] terrain = new float[size * size];
    for (int n = 0; n < terrain.length; n++) {
      terrain[n] = noise(n % size, n / size);
    }
    heights = terrain;
    SplittableRandom random = new SplittableRandom(1);
    for (int k = 0; k < POINTS; k++) {
      xs[k] = random.nextFloat(size - 1f);
      ys[k] = random.nextFloat(size - 1f);
      wideXs[k] = xs[k];
      wideYs[k] = ys[k];
    }
    Grid grid = Grid.of(size, size).withFold(Fold.ANTI);
    world = World.create(directory, grid, edit -> edit.setHeights(0, 0, size, size, terrain));
    snapshot = world.snapshot();
  }

  /** Fails unless some answers for the scene's points are within a millimetre of Talus's. */
  void requireAgreement(String who, float[] answers) {
    requireAgreement(who, answers, _ -> true);
  }

  void requireAgreement(String who, float[] answers, IntPredicate comparable) {
    for (int k = 0; k < POINTS; k++) {
      float ours = snapshot.height(xs[k], ys[k]);
      if (comparable.test(k) && !(Math.abs(answers[k] - ours) <= 1e-3)) {
        throw new IllegalStateException(
            "%s says %s at (%s, %s), and Talus %s".formatted(who, answers[k], xs[k], ys[k], ours));
      }
    }
  }

  private static float noise(int i, int j) {
    double sum = 0;
    for (int octave = 0; octave < 8; octave++) {
      int shift = 8 - octave;
      int x = i >> shift;
      int y = j >> shift;
      double u = ease((i - (x << shift)) / (double) (1 << shift));
      double v = ease((j - (y << shift)) / (double) (1 << shift));
      double south = corner(x, y, octave) * (1 - u) + corner(x + 1, y, octave) * u;
      double north = corner(x, y + 1, octave) * (1 - u) + corner(x + 1, y + 1, octave) * u;
      sum += (south * (1 - v) + north * v) * 120 / (1 << octave);
    }
    return (float) sum;
  }

  private static double ease(double t) {
    return t * t * (3 - 2 * t);
  }

  private static double corner(int x, int y, int octave) {
    return new SplittableRandom(((long) x << 36) + ((long) y << 4) + octave).nextDouble();
  }

  @Override
  public void close() throws IOException {
    world.close();
    PathUtils.deleteDirectory(directory);
  }
}
