package dev.talus.proptest.query;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Walker;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Poses;
import java.util.List;
import java.util.Random;

/**
 * A town on bumpy terrain with holes, which ends inside the town; and points and a probe for it. A
 * third of its placements are tilted, mirrored or unevenly scaled.
 */
public final class RandomTown {
  public final Random random;
  public final Grid grid;
  public final List<Placement> placements;
  public final Probe probe;
  public final double[] xs;
  public final double[] ys;
  public final float[] zs;

  public RandomTown(long seed, int points) {
    random = new Random(seed * 31 + 11);
    boolean utm = random.nextInt(3) == 0;
    double x = utm ? 388_096 : 0;
    double y = utm ? 3_948_992 : 0;
    grid = Grid.of(30, 40).withStep(2, 2).withOrigin(x - 45, y - 45);
    Random poses = new Random(seed * 31 + 12);
    placements =
        Buildings.randomTown(random, x, y).stream()
            .map(placement -> poses.nextInt(3) == 0 ? Poses.skewed(placement, poses) : placement)
            .map(placement -> placement.withLayers(someLayers(poses)))
            .toList();
    probe =
        Probe.primary()
            .withWidth(random.nextBoolean() ? 0 : random.nextDouble(3))
            .withHeadroom(random.nextDouble(0.5, 3))
            .withSpread(random.nextDouble(0.6))
            .withStep(random.nextDouble())
            .withHeightMaximum(
                random.nextBoolean() ? Double.POSITIVE_INFINITY : random.nextDouble(8));
    xs = random.doubles(points, x - 22, x + 22).toArray();
    ys = random.doubles(points, y - 22, y + 22).toArray();
    zs = new float[points];
    for (int k = 0; k < points; k++) {
      zs[k] = random.nextFloat(-5, 10);
    }
  }

  /** At least one of the first two layers and the last. */
  static int someLayers(Random random) {
    return Integer.rotateRight(random.nextInt(1, 8), 1);
  }

  public Walker someWalker() {
    return Walker.standard()
        .withRadius(random.nextDouble(0.05, 0.8))
        .withHeight(random.nextDouble(1.2, 2.5))
        .withStep(random.nextDouble(0.05, 0.9))
        .withSteepestSlope(random.nextDouble(30, 90))
        .withDeepestDrop(random.nextBoolean() ? 99 : random.nextDouble(2));
  }

  public void build(Edit edit) {
    shapeTerrain(edit);
    placements.forEach(edit::place);
  }

  void shapeTerrain(Edit edit) {
    Random bumps = new Random(1);
    float[] heights = new float[grid.columns() * grid.rows()];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = bumps.nextFloat(-1, 1);
    }
    edit.setHeights(0, 0, grid.columns(), grid.rows(), heights);
    edit.fillHoles(18, 20, 3, 4, true);
    edit.fillMaterials(0, 0, 20, 39, 50_000);
  }
}
