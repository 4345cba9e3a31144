package dev.talus.jolt;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.stephengold.joltjni.Vec3;
import dev.talus.Brush;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a simulated ball does on the ground. */
class JoltBallTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aDroppedBallRestsInTheNewCrater(Fold fold) {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.openSim(120).withFold(fold))) {
      physics.follow(world);
      physics.edit(world, edit -> edit.brushCircle(Brush.lower(2), 60, 60, 5));
      int ball = physics.ball(62, 59, 24);
      physics.step(1200);
      double[] at = physics.position(ball);
      assertThat(physics.bodies.isActive(ball)).isFalse();
      assertThat(Math.hypot(at[0] - 60, at[1] - 60)).isLessThan(0.2);
      assertThat(at[2] - Physics.RADIUS).isBetween(18.97, 19.05);
    }
  }

  @Test
  void onlyBallsWhoseSupportChangedAreWoken() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.openSim(60))) {
      Placement crate = Placement.of(Mesh.box(2, 2, 2));
      physics.edit(
          world,
          edit -> {
            edit.place(crate.at(40, 8, 22));
            edit.place(crate.at(50, 8, 22));
          });
      int overCrater = physics.ball(8, 8, 21.5);
      int overHole = physics.ball(8, 40, 21.5);
      int onRemoved = physics.ball(40, 8, 23.5);
      int onMoved = physics.ball(50, 8, 23.5);
      int overPaint = physics.ball(40, 40, 21.5);
      physics.step(90);
      assertThat(physics.bodies.isActive(overCrater)).isFalse();
      assertThat(physics.bodies.isActive(onMoved)).isFalse();
      physics.edit(
          world,
          edit -> {
            edit.brushCircle(Brush.lower(2), 8, 8, 5);
            edit.brushCircle(Brush.hole(), 8, 40, 2);
            edit.remove(1);
            edit.move(2, crate.at(56, 8, 22));
            edit.brushCircle(Brush.paint(3), 40, 40, 2);
          });
      assertThat(physics.bodies.isActive(overPaint)).isFalse();
      physics.step(120);
      assertThat(physics.position(overCrater)[2]).isBetween(19.4, 19.6);
      assertThat(physics.position(overHole)[2]).isLessThan(10);
      assertThat(physics.position(onRemoved)[2]).isBetween(21.4, 21.6);
      assertThat(physics.position(onMoved)[2]).isBetween(21.4, 21.6);
    }
  }

  @ParameterizedTest
  @EnumSource
  void raisedGroundLiftsWhatItWouldBuryAndNothingElse(Fold fold) {
    JoltOptions options = JoltOptions.defaults().withOrigin(30, 40, 10);
    try (Physics physics = new Physics(options, 100);
        World world = World.create(folder, Grid.openSim(120).withFold(fold));
        Snapshot low = world.snapshot()) {
      physics.edit(world, edit -> edit.place(Placement.of(Mesh.box(4, 4, 2)).at(50, 50, 10)));
      int onSeams = physics.ball(60.5, 60.5, 21.5);
      int inTunnel = physics.ball(50, 50, 11.5);
      physics.step(90);
      int flying = physics.ball(55, 50, 40);
      int[] stack = IntStream.range(0, 5).map(n -> physics.ball(50, 55, 21.5 + n)).toArray();
      physics.edit(world, edit -> edit.fillHeights(40, 40, 40, 40, 23.5f));
      assertThat(physics.position(onSeams)[2]).isBetween(23.95, 24.02);
      assertThat(physics.position(flying)[2]).isEqualTo(40);
      for (int n = 0; n < stack.length; n++) {
        assertThat(physics.position(stack[n])[2] - n).isBetween(23.98, 24.02);
      }
      physics.step(90);
      assertThat(physics.position(onSeams)[2]).isBetween(23.95, 24.02);
      assertThat(physics.position(inTunnel)[2]).isBetween(11.45, 11.52);

      // Starting afresh lifts too.
      physics.edit(world, edit -> edit.fillHeights(40, 40, 40, 40, 15));
      physics.step(180);
      physics.ground.update(low);
      physics.step(90);
      assertThat(physics.position(onSeams)[2]).isBetween(21.45, 21.52);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBallDoesNotHopAtTheSeams(Fold fold) {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.openSim(120).withFold(fold))) {
      physics.follow(world);
      for (int run = 0; run < 32; run++) {
        double heading = Math.PI / 2 * run + 0.2;
        double east = Math.cos(heading);
        double north = Math.sin(heading);
        double back = 3 + run * 0.037;
        int ball =
            physics.ball(60.5 - back * east + run * north, 60.5 - back * north + run * east, 21.5);
        physics.bodies.setFriction(ball, 0);
        physics.bodies.setLinearVelocity(ball, new Vec3(15 * east, 0, -15 * north));
        for (int tick = 0; tick < 60; tick++) {
          physics.step(1);
          assertThat(physics.position(ball)[2]).as("run " + run).isBetween(21.47, 21.501);
        }
        physics.bodies.removeBody(ball);
      }
    }
  }

  /** Smoothing the seams must not blunt the other edges. */
  @Test
  void aBallRollsOffARidge() {
    try (Physics physics = new Physics();
        World world = World.create(folder, Grid.openSim(60))) {
      physics.edit(world, edit -> edit.fillHeights(30, 0, 1, 60, 21.6f));
      int ball = physics.ball(30.05, 30.3, 22.1);
      physics.step(180);
      assertThat(physics.position(ball)[0]).isGreaterThan(31);
    }
  }
}
