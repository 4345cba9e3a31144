package dev.talus.recast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.talus.Box;
import dev.talus.Brush;
import dev.talus.Collision;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A real walker follows routes between random places. */
@Tag("campaign")
class SeededRoutesTest {
  private static final boolean CAMPAIGN = Boolean.getBoolean("talus.campaign");
  private static final int ROUNDS = CAMPAIGN ? 5 : 1;
  private static final long SEED = Long.getLong("talus.seed", 1);
  private static final List<Walker> WALKERS =
      List.of(
          Walker.standard(),
          Walker.standard().withRadius(0.6).withHeight(2).withStep(0.9).withSteepestSlope(45),
          Walker.standard().withRadius(0.4).withHeight(1).withStep(0.1).withSteepestSlope(30));

  private SplittableRandom random = new SplittableRandom(SEED);

  @TempDir Path folder;

  @Test
  void throughARealModel() throws IOException {
    Path file = Path.of(System.getProperty("talus.root"), "../shared/fixtures/meshes/nav_test.obj");
    assumeTrue(Files.exists(file) || "true".equals(System.getenv("CI")), file + " is missing");
    Placement model = Placement.of(MeshFiles.read(file));
    Grid noGround = Grid.of(2, 2).withOrigin(500, 500).withClamp(false);
    try (World world = World.create(folder, noGround, edit -> edit.place(model));
        Snapshot now = world.snapshot()) {
      for (Walker walker : WALKERS.subList(0, CAMPAIGN ? 2 : 1)) {
        assertThat(follow(now, walker, walker.radius() / 4, model.bounds(), 500 * ROUNDS))
            .isGreaterThan(80 * ROUNDS);
      }
    }
  }

  static List<Fold> folds() {
    return CAMPAIGN ? List.of(Fold.values()) : List.of(Fold.CHECKERBOARD);
  }

  @ParameterizedTest
  @MethodSource("folds")
  void overRoughGroundWithHolesAndClutterInMapCoordinates(Fold fold) {
    random = new SplittableRandom(31 * SEED + fold.name().hashCode());
    Grid grid = Grid.of(33, 33).withOrigin(500_000, 5_200_000).withFold(fold).withClamp(false);
    Box region = Box.of(grid.x(0), grid.y(0), grid.x(32), grid.y(32));
    try (World world = World.create(folder, grid, _ -> {})) {
      for (int round = 0; round < ROUNDS; round++) {
        world.publish(edit -> clutter(edit, region));
        try (Snapshot now = world.snapshot()) {
          int found = 0;
          for (Walker walker : WALKERS) {
            found += follow(now, walker, walker.radius() / 4, region, 100);
          }
          assertThat(found).isGreaterThan(150);
          assertThat(follow(now, Walker.standard(), 0.5, region, 100)).isGreaterThan(10);
        }
      }
    }
  }

  private void clutter(Edit edit, Box region) {
    edit.placements().keySet().forEach(edit::remove);
    edit.fillHeights(0, 0, 33, 33, 1500);
    edit.fillHoles(0, 0, 32, 32, false);
    Brush hills = Brush.noise(3, 12, random.nextLong());
    edit.brushBox(hills, region.minX(), region.minY(), region.maxX(), region.maxY());
    for (int n = 0; n < 5; n++) {
      edit.fillHoles(random.nextInt(30), random.nextInt(30), 1, 1 + random.nextInt(2), true);
    }
    for (int n = 0; n < 40; n++) {
      double x = random.nextDouble(region.minX(), region.maxX());
      double y = random.nextDouble(region.minY(), region.maxY());
      double z = edit.sample((int) (x - region.minX()), (int) (y - region.minY()));
      double tilt = random.nextBoolean() ? 0 : random.nextDouble(0.5);
      Mesh box =
          Mesh.box(random.nextDouble(0.1, 4), random.nextDouble(0.1, 2), random.nextDouble(0.1, 1));
      edit.place(
          Placement.of(box)
              .at(x, y, z + random.nextDouble(-0.3, 1))
              .withRotation(tilt, 0, random.nextDouble(-1, 1), 1)
              .withScale(random.nextBoolean() ? 1 : -1, 1, 1)
              .withCollision(List.of(Collision.values()).get(random.nextInt(3))));
    }
  }

  /** Returns how many of the routes were found. */
  private int follow(Snapshot now, Walker walker, double cell, Box region, int routes) {
    Navigation navigation = Navigation.of(walker, region, cell);
    navigation.update(now);
    int found = 0;
    for (int n = 0; n < routes; n++) {
      Route.Point from = somewhere(now, region);
      Route.Point to = somewhere(now, region);
      Route route = navigation.route(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
      if (route.found()) {
        Follower.assertFollows(now, walker, route);
        found++;
      }
    }
    return found;
  }

  /** On any storey. */
  private Route.Point somewhere(Snapshot now, Box region) {
    while (true) {
      double x = random.nextDouble(region.minX(), region.maxX());
      double y = random.nextDouble(region.minY(), region.maxY());
      double top = now.ground(Probe.collisionDown(), x, y);
      if (!Double.isNaN(top)) {
        double z = now.ground(Probe.near(), x, y, top - random.nextInt(2) * random.nextDouble(8));
        return new Route.Point(x, y, Double.isNaN(z) ? top : z);
      }
    }
  }
}
