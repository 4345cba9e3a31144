package dev.talus.proptest.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Terrain;
import java.util.Arrays;
import java.util.Random;

/** Random grids, changes and positions, weighted towards borders of every kind. */
public final class Landscapes {
  private static final int[] SIZES = {2, 3, 17, 100, 128, 129, 130, 200, 257, 300};
  private static final double[] STEPS = {1, 1, 1, -1, 0.25, 2, 7, -10, 0.1, 0.7, 30};
  private static final double[] ORIGINS = {0, 0, 0, 0, -512, 0.3, 388_096, 3_948_996};
  private static final double[] WILD = {
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    1e30,
    -1e30,
    -0.0,
    0.0,
    1e-30,
    -1e-30,
    Float.MIN_VALUE,
    -Float.MIN_VALUE,
    -Double.MIN_VALUE,
    Double.MAX_VALUE,
    Float.MAX_VALUE,
    0x1p22,
    -0x1p23,
    0x1p24,
    0x1p31,
    0x1p32,
    -0x1p32 + 5,
    0x1p52,
    -0x1.8p52,
    -0x1.8p23,
    -0x1.8p24
  };

  private Landscapes() {}

  public static Grid grid(Random random) {
    return Grid.of(SIZES[random.nextInt(SIZES.length)], SIZES[random.nextInt(SIZES.length)])
        .withFirstIndex(firstIndex(random), firstIndex(random))
        .withStep(pick(random, STEPS), pick(random, STEPS))
        .withOrigin(pick(random, ORIGINS), pick(random, ORIGINS))
        .withFold(pick(random, Fold.values()))
        .withClamp(random.nextBoolean())
        .withDefaultHeight(random.nextInt(10) == 0 ? Float.NaN : random.nextInt(-50, 50));
  }

  private static int firstIndex(Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> -4_000_000;
      case 1 -> 3_999_001;
      case 2, 3, 4 -> 0;
      default -> random.nextInt(-300, 20);
    };
  }

  private static double pick(Random random, double[] values) {
    return values[random.nextInt(values.length)];
  }

  private static <T> T pick(Random random, T[] values) {
    return values[random.nextInt(values.length)];
  }

  /** Rough ground nearly everywhere, then some changes of every kind. */
  public static void roughen(Random random, Edit edit, Reference model) {
    Grid grid = model.grid;
    int rows = random.nextBoolean() ? grid.rows() : Math.ceilDiv(grid.rows(), 2);
    setHeights(random, edit, model, grid.firstI(), grid.firstJ(), grid.columns(), rows);
    for (int n = random.nextInt(12); n > 0; n--) {
      change(random, edit, model);
    }
  }

  /** Makes one random change to both the edit and the model. */
  public static void change(Random random, Edit edit, Reference model) {
    Grid grid = model.grid;
    int kind = random.nextInt(8);
    int samplesBeyond = kind < 4 ? 1 : 0;
    int i = start(random, grid.firstI(), grid.lastI() + samplesBeyond);
    int j = start(random, grid.firstJ(), grid.lastJ() + samplesBeyond);
    int columns = 1 + random.nextInt(Math.min(40, grid.lastI() + samplesBeyond - i));
    int rows = 1 + random.nextInt(Math.min(40, grid.lastJ() + samplesBeyond - j));
    if (kind < 2) {
      setHeights(random, edit, model, i, j, columns, rows);
    } else if (kind < 4) {
      float height = kind == 2 ? random.nextInt(-100, 100) : Float.NaN;
      if (kind == 2) {
        edit.fillHeights(i, j, columns, rows, height);
      } else {
        edit.setNoData(i, j, columns, rows);
      }
      for (int r = 0; r < rows; r++) {
        Arrays.fill(
            model.heights, model.sample(i, j + r), model.sample(i, j + r) + columns, height);
      }
    } else {
      setCells(random, edit, model, i, j, columns, rows);
    }
  }

  /** Half of the rectangles start at or just before a page's border. */
  private static int start(Random random, int first, int end) {
    int offset = random.nextInt(end - first);
    if (random.nextBoolean()) {
      offset = Math.max(0, offset / 128 * 128 - random.nextInt(3));
    }
    return first + offset;
  }

  private static void setHeights(
      Random random, Edit edit, Reference model, int i, int j, int columns, int rows) {
    float[] values = new float[columns * rows];
    for (int n = 0; n < values.length; n++) {
      values[n] = random.nextFloat(-500, 500) / (random.nextBoolean() ? 1 : 1000);
      model.heights[model.sample(i + n % columns, j + n / columns)] = values[n];
    }
    edit.setHeights(i, j, columns, rows, values);
  }

  private static void setCells(
      Random random, Edit edit, Reference model, int i, int j, int columns, int rows) {
    int[] materials = new int[columns * rows];
    boolean[] holes = new boolean[materials.length];
    boolean withHoles = random.nextBoolean();
    for (int n = 0; n < materials.length; n++) {
      int cell = model.cell(i + n % columns, j + n / columns);
      model.materials[cell] = materials[n] = random.nextInt(1 << 16);
      model.holes[cell] = holes[n] = withHoles && random.nextInt(4) == 0;
    }
    edit.setMaterials(i, j, columns, rows, materials);
    edit.setHoles(i, j, columns, rows, holes);
  }

  public static double[] xs(Random random, Grid grid, int count) {
    return positions(random, grid.originX(), grid.stepX(), grid.firstI(), grid.lastI(), count);
  }

  public static double[] ys(Random random, Grid grid, int count) {
    return positions(random, grid.originY(), grid.stepY(), grid.firstJ(), grid.lastJ(), count);
  }

  private static double[] positions(
      Random random, double origin, double step, int first, int last, int count) {
    double[] positions = new double[count];
    for (int k = 0; k < count; k++) {
      int inner = Math.min(first + 1 + random.nextInt(last - first), last - 1);
      positions[k] =
          switch (random.nextInt(16)) {
            case 0 -> pick(random, WILD);
            case 1 -> origin + (random.nextBoolean() ? first : last) * step;
            case 2 -> origin + random.nextDouble(first - 3, last + 3) * step;
            case 3, 4 -> origin + inner * step;
            case 5, 6, 7 -> origin + (inner + random.nextInt(4) / 4.0) * step;
            case 8 -> inner == first ? origin + inner * step : Math.nextDown(origin + inner * step);
            default -> origin + random.nextDouble(first, last) * step;
          };
    }
    return positions;
  }

  /** Every sample, material and hole equals the model's, bit for bit. */
  public static void assertHolds(Terrain terrain, Reference model) {
    Grid grid = model.grid;
    Reference read = new Reference(grid);
    terrain.getHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), read.heights);
    terrain.getMaterials(
        grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, read.materials);
    terrain.getHoles(grid.firstI(), grid.firstJ(), grid.columns() - 1, grid.rows() - 1, read.holes);
    assertThat(Arrays.mismatch(bits(read.heights), bits(model.heights)))
        .as("first wrong sample")
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(read.materials, model.materials))
        .as("first wrong material")
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(read.holes, model.holes)).as("first wrong hole").isEqualTo(-1);
  }

  /** Raw bits, so that two different NaNs differ. */
  public static int[] bits(float[] values) {
    int[] bits = new int[values.length];
    Arrays.setAll(bits, n -> Float.floatToRawIntBits(values[n]));
    return bits;
  }
}
