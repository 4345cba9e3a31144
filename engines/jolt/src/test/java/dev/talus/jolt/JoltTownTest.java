package dev.talus.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.github.stephengold.joltjni.ScaledShape;
import com.github.stephengold.joltjni.Shape;
import com.github.stephengold.joltjni.ShapeRefC;
import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Placements as bodies. */
class JoltTownTest {
  private static final double EAST = 388_000;
  private static final double NORTH = 3_948_000;
  private static final Placement CRATE = Placement.of(Mesh.box(2, 2, 2));

  @TempDir Path folder;
  private final Random random = new Random(17);

  /** No mirror or turn maps it onto itself. */
  private static Mesh wedge(double unit, double x, double y) {
    double[] corners = {0, 0, 0, 4, 0, 0, 0, 3, 0, 1, 0.5, 2};
    double[] offset = {x, y, 0};
    Arrays.setAll(corners, n -> corners[n] * unit + offset[n % 3]);
    return Mesh.of(corners, new int[] {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3});
  }

  private Placement anyPlacement() {
    if (random.nextInt(8) == 0) {
      return Placement.of(wedge(3, EAST + random.nextDouble(50), NORTH + 20)).at(0, 0, 10);
    }
    double unit = random.nextBoolean() ? 1 : 1e-5;
    Placement placement = Placement.of(wedge(unit, 0, 0));
    double[] scales = random.doubles(3, 1, 4).map(s -> random.nextBoolean() ? s : -s).toArray();
    return anyPose(placement.withScale(scales[0] / unit, scales[1] / unit, scales[2] / unit));
  }

  private Placement anyPose(Placement placement) {
    double[] q = random.doubles(4, -1, 1).toArray();
    return (random.nextBoolean()
            ? placement.withTurn(360 * q[0])
            : placement.withRotation(q[0], q[1], q[2], q[3]))
        .at(EAST + random.nextDouble(60), NORTH + random.nextDouble(60), random.nextDouble(5, 20));
  }

  @Test
  void raysMeetTheSamePlacementsAsTheTownChanges() {
    Grid grid = Grid.of(61, 61).withOrigin(EAST, NORTH);
    try (Physics physics = new Physics(JoltOptions.defaults().withOrigin(EAST, NORTH, 5), 100);
        World world = World.create(folder, grid)) {
      for (int round = 0; round < 8; round++) {
        // Two edits between updates, so that some placements come and go unseen.
        for (int n = 0; n < 2; n++) {
          world.publish(
              edit -> {
                for (int k = 0; k < 30; k++) {
                  long id = random.nextLong(1, 60);
                  Placement old = edit.placement(id).orElse(null);
                  if (old == null || k % 3 == 0) {
                    edit.put(id, anyPlacement());
                  } else if (k % 3 == 1 && old.x() != 0) {
                    edit.move(id, anyPose(old));
                  } else {
                    edit.remove(id);
                  }
                }
              });
        }
        try (Snapshot now = world.snapshot()) {
          physics.ground.update(now);
          assertThat(physics.system.getNumBodies()).isEqualTo(1 + now.placements().size());
          assertAgree(physics, now);
        }
      }
    }
  }

  private void assertAgree(Physics physics, Snapshot now) {
    Hit hit = new Hit();
    int onTown = 0;
    for (int n = 0; n < 500; n++) {
      double x = EAST + random.nextDouble(10, 50);
      double y = NORTH + random.nextDouble(10, 50);
      double dx = random.nextDouble(-9, 9);
      double dy = random.nextDouble(-9, 9);
      assertThat(now.cast(x, y, 60, dx, dy, -61, 100, hit)).isTrue();
      Physics.RayHit jolt = physics.cast(x, y, 60, dx, dy, -61);
      assertThat(jolt.distance()).isFinite().isCloseTo(hit.distance(), within(0.005));
      if (physics.ground.placementOf(jolt.body()) == hit.placement()) {
        onTown += hit.placement() == Placement.NONE ? 0 : 1;
      } else {
        assertThat(now.placement(hit.placement()).orElseThrow().x()).as("coplanar").isZero();
      }
    }
    assertThat(onTown).isGreaterThan(40);
  }

  /** Jolt refuses a whole mesh for one triangle that its rounding leaves without an area. */
  @Test
  void sliversAndDuplicatesDoNotSpoilAMesh() {
    double[] corners = {0, 0, 0, 4000, 0, 0, 0, 4000, 0, 2000, -1e-9, 0, 1, -1e-4, 0};
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(20, 20))) {
      physics.edit(
          world,
          edit -> {
            int[] triangles = {0, 1, 2, 1, 2, 0, 0, 3, 1, 0, 4, 1};
            edit.place(Placement.of(Mesh.of(corners, triangles)).at(0, 0, 5));
            edit.place(Placement.of(Mesh.of(corners, new int[] {0, 3, 1})));
          });
      assertThat(physics.height(9, 9)).isBetween(4.999, 5.001);
    }
  }

  /** Jolt lets bodies through the back of a triangle. */
  @Test
  void aMirroredMeshStillCarriesABall() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(20, 20))) {
      physics.edit(world, edit -> edit.place(CRATE.withScale(-3, 2, 1).at(10, 10, 5)));
      int ball = physics.ball(10.5, 10, 7);
      physics.step(120);
      assertThat(physics.position(ball)[2]).isBetween(6.47, 6.51);
    }
  }

  @Test
  void placementsShareTheirMeshsShapeUntilTheLastIsGone() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(20, 20))) {
      physics.edit(world, edit -> edit.place(CRATE.at(3, 3, 1)));
      physics.edit(
          world,
          edit -> {
            edit.place(Placement.of(Mesh.box(2, 2, 2)).withTurn(30).at(9, 3, 1));
            edit.place(CRATE.withScale(1, -2, 1).at(15, 3, 1));
          });
      try (ShapeRefC shared = physics.bodies.getShape(physics.ground.bodyOf(1).orElseThrow())) {
        assertThat(physics.shapeAt(9, 3)).isEqualTo(shared.targetVa());
        try (ShapeRefC scaled = physics.bodies.getShape(physics.ground.bodyOf(3).orElseThrow())) {
          assertThat(((ScaledShape) scaled.getPtr()).getInnerShape().targetVa())
              .isEqualTo(shared.targetVa());
        }
        physics.edit(world, edit -> edit.placements().keySet().forEach(edit::remove));
        assertThat(((Shape) shared.getPtr()).getRefCount()).as("only the test's").isOne();
        assertThat(physics.ground.bodyOf(1)).isEmpty();
      }
    }
  }

  @Test
  @Tag("campaign")
  @Tag("campaign-only")
  void aRemovalThatTheWorldHasForgottenIsFollowed() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(9, 9))) {
      physics.edit(world, edit -> edit.place(CRATE));
      physics.edit(world, edit -> edit.place(CRATE));
      world.publish(edit -> edit.remove(1));
      physics.edit(
          world, edit -> IntStream.range(0, 65_536).forEach(_ -> edit.remove(edit.place(CRATE))));
      assertThat(physics.system.getNumBodies()).isEqualTo(2);
    }
  }

  @Test
  void layersChooseTheBodiesAndSettingsReachThem() {
    int glass = 2;
    int solid = 4;
    JoltOptions options =
        JoltOptions.defaults()
            .withLayers(glass | solid)
            .withPlacementSettings(
                (placement, body) -> body.setFriction(placement.layers() == glass ? 0.1f : 0.9f));
    Movers movers = Movers.create();
    movers.add(CRATE.withLayers(solid));
    try (Physics physics = new Physics(options, 10);
        World world = World.create(folder, Grid.of(20, 20))) {
      world.publish(
          edit -> {
            edit.place(CRATE.withLayers(glass));
            edit.place(CRATE);
            edit.place(Placement.of(Mesh.of(new double[0], new int[0])).withLayers(solid));
          });
      try (Snapshot now = world.snapshot(movers)) {
        physics.ground.update(now);
      }
      assertThat(physics.system.getNumBodies()).isOne();
      int body = physics.ground.bodyOf(1).orElseThrow();
      assertThat(physics.bodies.getFriction(body)).isEqualTo(0.1f);

      physics.edit(world, edit -> edit.move(1, CRATE.withLayers(glass).at(5, 5, 5)));
      assertThat(physics.down(5, 5).body()).isEqualTo(body);
      physics.edit(world, edit -> edit.move(1, CRATE.withLayers(solid)));
      assertThat(physics.bodies.getFriction(physics.ground.bodyOf(1).orElseThrow()))
          .isEqualTo(0.9f);
      physics.edit(world, edit -> edit.move(1, CRATE));
      assertThat(physics.system.getNumBodies()).isZero();
    }
  }
}
