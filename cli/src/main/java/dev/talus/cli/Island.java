package dev.talus.cli;

import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import java.util.List;
import java.util.Random;

/** The demo's terrain: rolling hills on a dome that sinks into the sea. */
final class Island {
  static final int SIZE = 1025;
  static final Grid GRID = Grid.of(SIZE, SIZE).withFold(Fold.CHECKERBOARD);

  /** The names of the materials. */
  static final List<String> COVERS = List.of("sea bed", "sand", "grass", "rock");

  /** The height at which each cover gives way to the next. */
  private static final float[] COVER_TOPS = {0, 4, 70};

  private static final int WAVES = 14;

  private Island() {}

  static void build(Edit edit) {
    float[] heights = new float[SIZE * SIZE];
    Random random = new Random(7);
    for (int wave = 0; wave < WAVES; wave++) {
      addWave(heights, 400 / StrictMath.pow(1.3, wave), random);
    }
    int[] materials = new int[SIZE - 1];
    for (int j = 0; j < SIZE; j++) {
      for (int i = 0; i < SIZE; i++) {
        double fromCentre = StrictMath.hypot(i - 512, j - 512) / 330;
        double dome = 1 / (1 + fromCentre * fromCentre * fromCentre);
        heights[j * SIZE + i] = (float) (dome * (150 + heights[j * SIZE + i]) - 45);
      }
      if (j < SIZE - 1) {
        for (int i = 0; i < materials.length; i++) {
          materials[i] = cover(heights[j * SIZE + i]);
        }
        edit.setMaterials(0, j, materials.length, 1, materials);
      }
    }
    edit.setHeights(0, 0, SIZE, SIZE, heights);
    edit.setProperty("water", "0");
  }

  private static int cover(float height) {
    int cover = 0;
    while (cover < COVER_TOPS.length && height >= COVER_TOPS[cover]) {
      cover++;
    }
    return cover;
  }

  /**
   * Adds ripples in a random direction, as the sine of a sum so that two tables do for all samples.
   */
  private static void addWave(float[] heights, double length, Random random) {
    double direction = random.nextDouble(2 * Math.PI);
    double phase = random.nextDouble(2 * Math.PI);
    double perColumn = 2 * Math.PI / length * StrictMath.cos(direction);
    double perRow = 2 * Math.PI / length * StrictMath.sin(direction);
    double[] sines = new double[SIZE];
    double[] cosines = new double[SIZE];
    for (int i = 0; i < SIZE; i++) {
      sines[i] = StrictMath.sin(i * perColumn);
      cosines[i] = StrictMath.cos(i * perColumn);
    }
    for (int j = 0; j < SIZE; j++) {
      double sine = StrictMath.sin(j * perRow + phase);
      double cosine = StrictMath.cos(j * perRow + phase);
      for (int i = 0; i < SIZE; i++) {
        heights[j * SIZE + i] += (float) (length / 30 * (sines[i] * cosine + cosines[i] * sine));
      }
    }
  }
}
