package dev.talus.proptest.query.height;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Editor;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.VectorCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs on which terrain libraries are known to go wrong. */
class HeightCasesTest {
  @TempDir Path directory;
  private World world;

  private interface Shape {
    double height(int i, int j);
  }

  @BeforeAll
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  @AfterEach
  void close() {
    world.close();
  }

  private Snapshot build(Grid grid, Editor<RuntimeException> editor) {
    world = World.create(directory, grid, editor);
    return world.snapshot();
  }

  private Snapshot shaped(Grid grid, Shape shape) {
    float[] heights = new float[grid.columns() * grid.rows()];
    for (int n = 0; n < heights.length; n++) {
      heights[n] =
          (float)
              shape.height(grid.firstI() + n % grid.columns(), grid.firstJ() + n / grid.columns());
    }
    return build(
        grid,
        edit ->
            edit.setHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), heights));
  }

  private static void assertSamplesAreExact(Snapshot now) {
    Grid grid = now.grid();
    Lattice samples = Lattice.of(0, 0, 1, 1, grid.columns(), grid.rows());
    float[] stored = new float[samples.size()];
    now.getHeights(0, 0, grid.columns(), grid.rows(), stored);
    assertThat(Arrays.mismatch(Answers.batched(now, samples).heights, stored)).isEqualTo(-1);
  }

  @ParameterizedTest
  @CsvSource({"MAIN, 2", "ANTI, 0"})
  void aCellIsTwoTrianglesAndNeverBilinear(Fold fold, float centre) {
    assertThat(shaped(Grid.of(2, 2).withFold(fold), (i, j) -> 4.0 * i * j).height(0.5, 0.5))
        .isEqualTo(centre);
  }

  @Test
  void aCheckerboardFoldsThroughTheEvenSamples() {
    Grid grid = Grid.of(300, 300).withFirstIndex(-151, -150).withFold(Fold.CHECKERBOARD);
    Snapshot now = shaped(grid, (i, j) -> ((i + j) & 1) == 0 ? 1 : -1);
    assertThat(Answers.batched(now, Lattice.of(-150.5, -149.5, 1, 1, 299, 299)).heights)
        .containsOnly(1);
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "3, 1000", "256, 256", "257, 257", "908, 908", "1025, 1025"})
  void everySampleOfAnySizeIsExactUpToTheFarBorder(int columns, int rows) {
    Random random = new Random(columns);
    Snapshot now = shaped(Grid.of(columns, rows), (_, _) -> random.nextDouble(-300, 9000));
    assertSamplesAreExact(now);
    assertThat(now.height(columns - 1 + 2e-6, 0)).isNaN();
    assertThat(now.height(0, -2e-6)).isNaN();
  }

  @ParameterizedTest
  @CsvSource({"30.923611, 500015.4618055", "1, 0", "0.05, -12.475"})
  void aPositionWithinRoundingOfTheBorderHasItsHeight(double step, double origin) {
    Grid grid = Grid.of(40, 40).withStep(step, step).withOrigin(origin, origin);
    Snapshot now = shaped(grid, (i, j) -> i + 40 * j);
    double stretched = step + 1e-6 / 39;
    float[] heights =
        Answers.batched(now, Lattice.of(origin - 5e-7, origin - 5e-7, stretched, stretched, 40, 40))
            .heights;
    float[] lattice = new float[heights.length];
    now.heights(Lattice.of(origin - 5e-7, origin - 5e-7, stretched, stretched, 40, 40), lattice);
    assertThat(lattice).isEqualTo(heights).startsWith(0).endsWith(1599);
    for (int n = 0; n < heights.length; n++) {
      float single =
          now.height(
              origin - 5e-7 + n % 40 * stretched, origin - 5e-7 + Math.floorDiv(n, 40) * stretched);
      assertThat(single).isFinite().isEqualTo(heights[n]);
    }
  }

  @Test
  void rampsPeaksAndCliffsAreKeptExactly() {
    double[] profile = {578.07, 0, 0.01, 500.01, 0.01, 0.02};
    Snapshot now =
        shaped(Grid.of(189, 7), (i, j) -> j == 6 ? 320 + i : profile[(i + j) % profile.length]);
    assertSamplesAreExact(now);
    assertThat(now.height(0, 0)).isEqualTo(578.07f);
    assertThat(now.height(3, 0)).isEqualTo(500.01f);
    assertThat(now.height(4, 0)).isEqualTo(0.01f);
    assertThat(now.height(187.5, 6)).isEqualTo(507.5f);
  }

  @ParameterizedTest
  @CsvSource({"MAIN, 1, 0", "MAIN, 0, 1", "ANTI, 0, 0", "ANTI, 1, 1"})
  void aLevelTriangleIsExactBesideACliffInItsCell(Fold fold, int cliffI, int cliffJ) {
    Snapshot now =
        shaped(Grid.of(2, 2).withFold(fold), (i, j) -> i == cliffI && j == cliffJ ? 4807.3 : 0.1);
    Lattice lattice = Lattice.of(0.003, 0.001, 0.0123, 0.0123, 80, 80);
    float[] heights = Answers.batched(now, lattice).heights;
    for (int k = 0; k < heights.length; k++) {
      double x = 0.003 + 0.0123 * (k % 80);
      double y = 0.001 + 0.0123 * Math.floorDiv(k, 80);
      if (Math.abs(x - cliffI) + Math.abs(y - cliffJ) > 1) {
        assertThat(new float[] {heights[k], now.height(x, y)}).containsOnly(0.1f);
      }
    }
  }

  @Test
  void aMillimetreShowsAtUtmCoordinates() {
    Snapshot now = shaped(Grid.of(200, 200).withOrigin(388_000, 3_948_900), (i, j) -> i + j);
    float[] east = Answers.batched(now, Lattice.of(388_096, 3_948_996, 0.001, 0, 2000, 1)).heights;
    float[] north = Answers.batched(now, Lattice.of(388_096, 3_948_996, 0, 0.001, 1, 2000)).heights;
    for (int k = 1; k < 2000; k++) {
      assertThat(east[k] - east[k - 1]).isCloseTo(0.001f, within(2e-5f));
      assertThat(north[k] - north[k - 1]).isCloseTo(0.001f, within(2e-5f));
    }
  }

  @Test
  void aHoleIsExactlyItsCell() {
    Snapshot now = build(Grid.of(5, 5), edit -> edit.fillHoles(1, 2, 1, 1, true));
    double[] xs = new double[41 * 41];
    double[] ys = new double[xs.length];
    Arrays.setAll(xs, k -> (k % 41) / 10.0);
    Arrays.setAll(ys, k -> Math.floorDiv(k, 41) / 10.0);
    float[] heights = Answers.batched(now, xs, ys).heights;
    for (int k = 0; k < xs.length; k++) {
      boolean inHole = xs[k] >= 1 && xs[k] < 2 && ys[k] >= 2 && ys[k] < 3;
      assertThat(Float.isNaN(heights[k])).as("at %s, %s", xs[k], ys[k]).isEqualTo(inHole);
    }
  }

  @Test
  void aSampleWithoutDataTakesItsFourCellsAcrossFourPages() {
    Snapshot now = build(Grid.of(257, 257), edit -> edit.setNoData(128, 128, 1, 1));
    float[] heights =
        Answers.batched(now, Lattice.of(126.125, 126.125, 0.25, 0.25, 16, 16)).heights;
    for (int k = 0; k < heights.length; k++) {
      boolean beside = k % 16 >= 4 && k % 16 < 12 && k / 16 >= 4 && k / 16 < 12;
      assertThat(Float.isNaN(heights[k])).as("point %s", k).isEqualTo(beside);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 15, 17, 257})
  void wildPositionsDisturbNoOtherLane(int count) {
    Snapshot now = shaped(Grid.openSim(64), (i, j) -> i + 100.0 * j);
    float[] wild = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1e30f, -0f};
    float[] wildAnswers = {Float.NaN, Float.NaN, Float.NaN, 263, 200};
    float[] xs = new float[count];
    float[] ys = new float[count];
    float[] expected = new float[count];
    for (int k = 0; k < count; k++) {
      xs[k] = k % 2 == 0 ? wild[k / 2 % 5] : k / 8f;
      ys[k] = 2;
      expected[k] = k % 2 == 0 ? wildAnswers[k / 2 % 5] : 200 + xs[k];
      assertThat(Float.floatToRawIntBits(now.height(xs[k], 2)))
          .isEqualTo(Float.floatToRawIntBits(expected[k]));
    }
    assertThat(Landscapes.bits(Answers.batched(now, xs, ys, 0).heights))
        .isEqualTo(Landscapes.bits(expected));
  }

  @Test
  void levelGroundIsExactAndFacesStraightUpToItsBorder() {
    Snapshot now = shaped(Grid.of(130, 130).withStep(-2, 7), (_, _) -> -50);
    Answers answers = Answers.batched(now, Lattice.of(0, 0, -258 / 256.0, 903 / 256.0, 257, 257));
    assertThat(answers.heights).containsOnly(-50);
    assertThat(Landscapes.bits(answers.nx)).containsOnly(0);
    assertThat(Landscapes.bits(answers.ny)).containsOnly(0);
    assertThat(answers.nz).containsOnly(1);
  }

  @Test
  void beyondAClampedBorderTheNormalIsThatOfTheHeightsThere() {
    Snapshot now = shaped(Grid.openSim(2), (i, j) -> 5.0 * i + j + 3.0 * i * j);
    float[] normal = new float[3];
    now.normal(-7, 0, normal);
    assertThat(normal).containsExactly(new float[] {0, -0.70710677f, 0.70710677f}, within(1e-6f));
    now.normal(1, 9, normal);
    assertThat(normal[0] / normal[2]).isCloseTo(-8, within(1e-5f));
    assertThat(normal[1]).isZero();
    now.normal(9, 9, normal);
    assertThat(normal).containsExactly(0, 0, 1);
  }

  @ParameterizedTest
  @CsvSource({"0.7, 0, 2.1", "0.1, 0, 0.3", "0.1, 0, 0.30000000000000004", "0.3, 388096.1, 388097"})
  void theFarBorderAnswersWhenItsPositionDoesNotDivideBack(
      double step, double origin, double border) {
    Snapshot now =
        shaped(Grid.of(4, 4).withStep(step, step).withOrigin(origin, origin), (i, j) -> i + j);
    assertThat(now.height(border, border)).isEqualTo(6);
    assertThat(now.height(border + 1e-5, border)).isNaN();
  }
}
