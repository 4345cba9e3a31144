package dev.talus.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.stephengold.joltjni.enumerate.EShapeSubType;
import dev.talus.Brush;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Jolt's rays against Talus's. */
class JoltTerrainTest {
  private static final double TOLERANCE = 0.01;

  /** Of the floats in the test's own rays. */
  private static final double ROUNDING = 0.001;

  @TempDir Path folder;
  private final Random random = new Random(17);

  static List<Grid> grids() {
    List<Grid> all =
        List.of(
            Grid.of(63, 140).withStep(-1, 3).withClamp(true).withFirstIndex(-31, 8),
            Grid.of(131, 62).withStep(1, -2).withFold(Fold.ANTI).withOrigin(388_096.3, 3_948_996.7),
            Grid.of(70, 61).withFold(Fold.CHECKERBOARD).withClamp(true),
            Grid.openSim(120),
            Grid.openSim(121).withFold(Fold.ANTI),
            Grid.of(150, 70).withStep(2, 0.5),
            Grid.of(80, 70).withStep(-10, 10).withFold(Fold.CHECKERBOARD).withFirstIndex(-41, -30));
    return Boolean.getBoolean("talus.campaign") ? all : all.subList(0, 3);
  }

  @ParameterizedTest
  @MethodSource("grids")
  @Tag("campaign")
  void raysAgreeBeforeAndAfterEachKindOfEdit(Grid grid) {
    int i = grid.firstI() + 58;
    int j = grid.firstJ() + 57;
    double cell = Math.max(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
    JoltOptions options = JoltOptions.defaults().withOrigin(grid.x(i), grid.y(j), 15);
    try (Physics physics = new Physics(options, 100);
        World world = World.create(folder, grid, edit -> roughen(edit, 2))) {
      physics.follow(world);
      assertAgree(physics, world, i, j);
      assertThat(kindAt(physics, grid.x(i), grid.y(j)))
          .isEqualTo(
              grid.fold() == Fold.CHECKERBOARD ? EShapeSubType.Mesh : EShapeSubType.HeightField);

      physics.edit(world, edit -> edit.brushCircle(Brush.lower(2), grid.x(i), grid.y(j), 5 * cell));
      assertAgree(physics, world, i, j);

      physics.edit(world, edit -> edit.fillHoles(i + 2, j + 1, 1, 1, true));
      assertAgree(physics, world, i, j);
      assertThat(physics.height(grid.x(i + 2) + grid.stepX() / 3, grid.y(j + 1) + grid.stepY() / 2))
          .isNaN();

      physics.edit(world, edit -> edit.fillHoles(i + 2, j + 1, 1, 1, false));
      physics.edit(world, edit -> edit.fillHeights(i - 2, j - 2, 2, 2, 300));
      assertAgree(physics, world, i, j);
      assertThat(physics.height(grid.x(i - 2) + grid.stepX() / 3, grid.y(j - 2) + grid.stepY() / 2))
          .isBetween(300 - TOLERANCE, 300 + TOLERANCE);

      physics.edit(world, edit -> edit.setNoData(i + 3, j + 2, 1, 1));
      assertAgree(physics, world, i, j);

      physics.edit(
          world,
          edit -> {
            edit.fillHoles(grid.lastI() - 1, grid.lastJ() - 1, 1, 1, true);
            edit.setNoData(grid.lastI() - 1, grid.lastJ() - 4, 1, 1);
            edit.fillHeights(grid.lastI() - 4, grid.lastJ(), 1, 1, 23);
          });
      assertAgree(physics, world, grid.lastI() - 1, grid.lastJ() - 1);
    }
  }

  @Test
  void everySampleOfTheRoughestHeightfieldIsWithinTheTolerance() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(70, 70), edit -> roughen(edit, 4.99f));
        Snapshot now = world.snapshot()) {
      physics.ground.update(now);
      assertThat(kindAt(physics, 9, 9)).isEqualTo(EShapeSubType.HeightField);
      double worst = 0;
      for (double y = 0.002; y < 69; y++) {
        for (double x = 0.001; x < 69; x++) {
          worst = Math.max(worst, Math.abs(physics.height(x, y) - now.height(x, y)));
        }
      }
      assertThat(worst).isBetween(TOLERANCE / 2, TOLERANCE);
    }
  }

  @Test
  void aTileTooRoughForTheToleranceIsAMesh() {
    try (Physics strict = new Physics();
        Physics lax = new Physics(JoltOptions.defaults().withTolerance(0.1), 10);
        World world = World.create(folder, Grid.of(20, 20), edit -> roughen(edit, 40))) {
      strict.follow(world);
      lax.follow(world);
      assertThat(kindAt(strict, 9, 9)).isEqualTo(EShapeSubType.Mesh);
      assertThat(kindAt(lax, 9, 9)).isEqualTo(EShapeSubType.HeightField);
    }
  }

  @Test
  void aTileHasABodyOnlyWhileItHasGround() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(200, 200).withDefaultHeight(Float.NaN))) {
      physics.follow(world);
      assertThat(physics.system.getNumBodies()).isZero();
      physics.edit(world, edit -> edit.fillHeights(100, 100, 5, 5, 7));
      assertThat(physics.system.getNumBodies()).isOne();
      assertThat(physics.height(102.5, 102.2)).isFinite().isCloseTo(7, within(ROUNDING));
      assertThat(physics.height(99.8, 100.1)).isNaN();
      physics.edit(world, edit -> edit.fillHoles(100, 100, 4, 4, true));
      assertThat(physics.system.getNumBodies()).isZero();
    }
  }

  private void roughen(Edit edit, float metres) {
    Grid grid = edit.grid();
    float[] heights = new float[grid.columns() * grid.rows()];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = 20 + random.nextFloat(metres);
    }
    edit.setHeights(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows(), heights);
  }

  private static EShapeSubType kindAt(Physics physics, double x, double y) {
    try (var shape = physics.bodies.getShape(physics.down(x, y).body())) {
      return shape.getSubType();
    }
  }

  /** Half of the rays go to the cells round a sample, and half anywhere, also past the border. */
  private void assertAgree(Physics physics, World world, int i, int j) {
    Grid grid = world.grid();
    int hits = 0;
    int oblique = 0;
    try (Snapshot now = world.snapshot()) {
      for (int n = 0; n < 600; n++) {
        boolean near = n % 2 == 0;
        int cellI =
            near ? i + random.nextInt(-5, 6) : random.nextInt(grid.firstI() - 2, grid.lastI() + 3);
        int cellJ =
            near ? j + random.nextInt(-5, 6) : random.nextInt(grid.firstJ() - 2, grid.lastJ() + 3);
        double x = grid.x(cellI) + random.nextDouble(0.01, 0.99) * grid.stepX();
        double y = grid.y(cellJ) + random.nextDouble(0.01, 0.99) * grid.stepY();
        Hit hit = new Hit();
        boolean found = now.cast(x, y, 500, 0, 0, -1, 1000, hit);
        Physics.RayHit jolt = physics.down(x, y);
        assertThat(physics.ground.isTerrain(jolt.body())).as(() -> x + ", " + y).isEqualTo(found);
        if (found) {
          hits++;
          // Rounding a ray sideways counts for much on a cliff.
          double slack = TOLERANCE + ROUNDING / 10 / hit.normalZ();
          assertThat(jolt.distance())
              .as(() -> x + ", " + y)
              .isCloseTo(hit.distance(), within(slack));
          oblique += agreesAtASlant(physics, now, hit) ? 1 : 0;
        }
      }
    }
    assertThat(hits).isGreaterThan(250);
    // The others graze a ridge, and so hit it in only one of the two.
    assertThat(oblique).isGreaterThan(hits * 98 / 100);
  }

  private boolean agreesAtASlant(Physics physics, Snapshot now, Hit target) {
    double dx = random.nextDouble(-10, 10);
    double dy = random.nextDouble(-10, 10);
    double x = target.x() - dx;
    double y = target.y() - dy;
    double z = target.z() + 10;
    Hit hit = new Hit();
    assertThat(now.cast(x, y, z, dx, dy, -10, 100, hit)).isTrue();
    double length = Math.sqrt(dx * dx + dy * dy + 100);
    double cosine = (dx * hit.normalX() + dy * hit.normalY() - 10 * hit.normalZ()) / length;
    double distance = physics.cast(x, y, z, 2 * dx, 2 * dy, -20).distance();
    return Math.abs((distance - hit.distance()) * cosine) <= TOLERANCE + ROUNDING;
  }
}
