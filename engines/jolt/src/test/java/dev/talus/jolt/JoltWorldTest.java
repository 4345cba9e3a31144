package dev.talus.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.github.stephengold.joltjni.Shape;
import com.github.stephengold.joltjni.ShapeRefC;
import dev.talus.Box;
import dev.talus.Brush;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Following a world: what is redone, regions, starting afresh, and refusals. */
class JoltWorldTest {
  private static final Placement CRATE = Placement.of(Mesh.box(2, 2, 2));

  @TempDir Path folder;

  private static void assertHeight(Physics physics, double x, double y, double height) {
    assertThat(physics.height(x, y)).isBetween(height - 0.01, height + 0.01);
  }

  private static int references(ShapeRefC shape) {
    return ((Shape) shape.getPtr()).getRefCount();
  }

  @Test
  void onlyTheChangedTileIsRedoneAndOldShapesAreFreed() {
    JoltOptions options = JoltOptions.defaults().withTerrainSettings(body -> body.setFriction(1));
    try (Physics physics = new Physics(options, 16);
        World world = World.create(folder, Grid.openSim(240))) {
      physics.follow(world);
      int dug = physics.down(40, 40).body();
      try (ShapeRefC old = physics.bodies.getShape(dug);
          ShapeRefC beside = physics.bodies.getShape(physics.down(100, 40).body())) {
        physics.edit(
            world,
            edit -> {
              edit.brushCircle(Brush.lower(1), 40, 40, 3);
              edit.brushCircle(Brush.paint(1), 100, 40, 3);
            });
        assertThat(physics.down(40, 40).body()).isEqualTo(dug);
        assertThat(physics.bodies.getFriction(dug)).isOne();
        assertThat(references(old)).as("only the test's").isOne();
        assertThat(physics.shapeAt(100, 40)).isEqualTo(beside.targetVa());

        physics.ground.close();
        assertThat(references(beside)).as("only the test's").isOne();
        assertThat(physics.system.getNumBodies()).isZero();
        assertThatIllegalStateException().isThrownBy(() -> physics.follow(world));
      }
    }
  }

  @Test
  void anOlderRevisionOrAnotherWorldStartsAfresh() {
    try (Physics physics = new Physics();
        World world = World.create(folder.resolve("a"), Grid.openSim(128));
        World other = World.create(folder.resolve("b"), Grid.of(40, 40).withOrigin(5, 5));
        Snapshot first = world.snapshot()) {
      physics.edit(
          world,
          edit -> {
            edit.fillHeights(90, 90, 5, 5, 22);
            edit.place(CRATE.at(10, 10, 30));
          });
      int ball = physics.ball(92, 92, 22.5);
      physics.step(90);
      physics.ground.update(first);
      assertThat(physics.bodies.isActive(ball)).isTrue();
      physics.bodies.removeBody(ball);
      physics.bodies.destroyBody(ball);
      assertHeight(physics, 92, 92, 21);
      assertHeight(physics, 10, 10, 21);

      physics.follow(world);
      physics.edit(other, edit -> edit.place(CRATE.at(20, 20, 4)));
      assertThat(physics.system.getNumBodies()).isEqualTo(2);
      assertHeight(physics, 10, 10, 0);
      assertHeight(physics, 20, 20, 5);
      assertThat(physics.height(4, 4)).isNaN();
    }
  }

  @Test
  void aHugeGridNeedsARegionWhichMayMove() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.activeWorlds())) {
      world.publish(
          edit -> {
            edit.place(CRATE.at(100, 100, 1));
            edit.place(CRATE.at(5000, 100, 1));
          });
      assertThatIllegalArgumentException()
          .isThrownBy(() -> physics.follow(world))
          .withMessageContainingAll("1199025 tiles", "setRegion");
      assertThat(physics.system.getNumBodies()).isZero();

      physics.ground.setRegion(Box.of(10, 10, 400, 200));
      physics.follow(world);
      assertThat(physics.system.getNumBodies()).isEqualTo(3);
      int onCrate = physics.ball(100, 100, 2.5);
      int onGround = physics.ball(200, 100, 0.5);
      physics.step(90);
      physics.edit(world, edit -> edit.brushCircle(Brush.raise(3), 5100, 100, 30));
      assertThat(physics.height(5100, 100)).isNaN();

      physics.ground.setRegion(Box.of(4900, 10, 5110, 200));
      physics.follow(world);
      assertHeight(physics, 5100, 100, 3);
      assertHeight(physics, 5000, 100, 2);
      assertThat(physics.height(300, 100)).isNaN();
      assertThat(physics.ground.bodyOf(1)).isEmpty();
      assertThat(physics.bodies.isActive(onCrate) || physics.bodies.isActive(onGround)).isFalse();

      physics.edit(world, edit -> edit.move(1, CRATE.at(4950, 100, 7)));
      assertHeight(physics, 4950, 100, 8);
      physics.ground.setRegion(Box.of(1e7, 1e7, 2e7, 2e7));
      physics.follow(world);
      assertThat(physics.system.getNumBodies()).isEqualTo(2);
    }
  }

  @Test
  void aMapsCoordinatesNeedAnOrigin() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.of(101, 101).withOrigin(388_000, 3_948_000))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> physics.follow(world))
          .withMessageContaining("withOrigin(388050, 3948050, 0)");
    }
  }

  @Test
  void anUpdateThatFailsIsMadeGoodByTheNext() {
    try (Physics physics = new Physics(JoltOptions.defaults(), 6);
        World world = World.create(folder, Grid.openSim(240))) {
      assertThatIllegalStateException()
          .isThrownBy(() -> physics.follow(world))
          .withMessageContaining("at most 6 bodies, and needs 16 more");
      physics.ground.setRegion(Box.of(0, 0, 100, 100));
      physics.follow(world);

      world.publish(edit -> edit.fillHeights(9, 9, 1, 1, -3e38f));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> physics.follow(world))
          .withMessageContaining("sample (9, 9)");
      world.publish(
          edit -> {
            edit.fillHeights(9, 9, 1, 1, 20);
            for (int n = 1; n <= 3; n++) {
              edit.place(CRATE.at(20 * n, 50, 30));
            }
          });
      assertThatIllegalStateException()
          .isThrownBy(() -> physics.follow(world))
          .withMessageContaining("3 more for placements");
      physics.edit(world, edit -> edit.remove(1));
      assertThat(physics.system.getNumBodies()).isEqualTo(6);
      assertHeight(physics, 9, 9, 20);
      assertHeight(physics, 60, 50, 31);
    }
  }

  @Test
  void badOptionsAreRefused() {
    JoltOptions options = JoltOptions.defaults();
    assertThatIllegalArgumentException().isThrownBy(() -> options.withOrigin(0, Double.NaN, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> options.withTolerance(-1));
    try (Physics physics = new Physics();
        World inDegrees = World.create(folder, Grid.of(9, 9).withStep(1 / 3600.0, 1 / 3600.0))) {
      assertThatIllegalArgumentException().isThrownBy(() -> JoltWorld.create(physics.system, -1));
      assertThatIllegalArgumentException()
          .isThrownBy(() -> physics.follow(inDegrees))
          .withMessageContaining("at least 0.01 m");
    }
  }
}
