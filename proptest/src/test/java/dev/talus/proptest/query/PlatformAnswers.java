package dev.talus.proptest.query;

import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Answers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * Prints the kernels' name and digests of their answers, for {@code .ci/platforms} to compare
 * between two platforms. The first run creates the worlds in the given directory. It uses no test
 * library.
 */
final class PlatformAnswers {
  private static final int SIDE = 200;
  private static final int POINTS = 1024;

  /** Between them they take every way of locating a point. */
  private static final List<Grid> GRIDS =
      List.of(
          Grid.of(SIDE, SIDE),
          Grid.of(SIDE, SIDE).withStep(2, -4).withFold(Fold.ANTI).withClamp(true),
          Grid.of(SIDE, SIDE)
              .withStep(30, 0.7)
              .withOrigin(388_565, 3_948_535)
              .withFold(Fold.CHECKERBOARD));

  private PlatformAnswers() {}

  public static void main(String[] args) {
    Path worlds = Path.of(args[0]);
    RandomTown town = new RandomTown(1, POINTS);
    if (!Files.exists(worlds)) {
      for (int n = 0; n < GRIDS.size(); n++) {
        World.create(worlds.resolve("grid" + n), GRIDS.get(n), PlatformAnswers::roughen).close();
      }
      World.create(worlds.resolve("town"), town.grid, town::build).close();
    }
    System.out.println("kernel " + World.kernel());
    for (int n = 0; n < GRIDS.size(); n++) {
      try (World world = World.openReadOnly(worlds.resolve("grid" + n));
          Snapshot now = world.snapshot()) {
        printSurface(now);
        printRays(now, xs(now.grid(), 3), ys(now.grid(), 4));
      }
    }
    try (World world = World.openReadOnly(worlds.resolve("town"));
        Snapshot now = world.snapshot()) {
      for (Probe.Mode mode : Probe.Mode.values()) {
        float[] levels = new float[POINTS];
        now.ground(town.probe.withMode(mode), town.xs, town.ys, town.zs, levels);
        print("probes " + mode, levels);
      }
      printRays(now, town.xs, town.ys);
    }
  }

  private static void roughen(Edit edit) {
    Random random = new Random(1);
    float[] heights = new float[SIDE * SIDE];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextFloat(-5, 5);
    }
    edit.setHeights(0, 0, SIDE, SIDE, heights);
    edit.setNoData(20, 120, 30, 20);
    edit.fillHoles(110, 10, 40, 30, true);
    edit.fillMaterials(0, 0, 90, 150, 7);
  }

  private static void printSurface(Snapshot now) {
    Grid grid = now.grid();
    double[] xs = xs(grid, 1);
    double[] ys = ys(grid, 2);
    Lattice lattice =
        Lattice.of(grid.x(-2), grid.y(5), 1.9 * grid.stepX(), 9 * grid.stepY(), 110, 16);
    for (Answers answers :
        List.of(
            Answers.singly(now, xs, ys),
            Answers.batched(now, xs, ys),
            Answers.batched(now, narrow(xs), narrow(ys), 0),
            Answers.packed(now, narrow(xs), narrow(ys)),
            Answers.batched(now, lattice))) {
      print("heights and normals", answers.heights, answers.nx, answers.ny, answers.nz);
      System.out.println("materials " + Arrays.hashCode(answers.materials));
    }
  }

  /** Lines from above each point to below the point at the other end of the list. */
  private static void printRays(Snapshot now, double[] xs, double[] ys) {
    double[] toXs = new double[POINTS];
    double[] toYs = new double[POINTS];
    Arrays.setAll(toXs, k -> xs[POINTS - 1 - k]);
    Arrays.setAll(toYs, k -> ys[POINTS - 1 - k]);
    double[] zs = new Random(5).doubles(POINTS, 5, 30).toArray();
    double[] toZs = new Random(6).doubles(POINTS, -8, 5).toArray();
    float[] distances = new float[POINTS];
    now.cast(Rays.between(xs, ys, zs, toXs, toYs, toZs), Rays.Hits.of(distances));
    print("rays", distances);
  }

  private static double[] xs(Grid grid, long seed) {
    return indices(seed).map(i -> grid.originX() + i * grid.stepX()).toArray();
  }

  private static double[] ys(Grid grid, long seed) {
    return indices(seed).map(j -> grid.originY() + j * grid.stepY()).toArray();
  }

  private static DoubleStream indices(long seed) {
    return new Random(seed).doubles(POINTS, -2, SIDE + 1);
  }

  private static float[] narrow(double[] positions) {
    float[] narrow = new float[positions.length];
    for (int k = 0; k < narrow.length; k++) {
      narrow[k] = (float) positions[k];
    }
    return narrow;
  }

  /** Of the raw bits, so that two different NaNs differ. */
  private static void print(String name, float[]... answers) {
    long digest = 0;
    for (float[] values : answers) {
      for (float value : values) {
        digest = digest * 1_000_003 + Float.floatToRawIntBits(value);
      }
    }
    System.out.println(name + " " + digest);
  }
}
