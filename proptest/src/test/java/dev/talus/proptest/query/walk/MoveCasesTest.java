package dev.talus.proptest.query.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Collision;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.Walker;
import dev.talus.Walker.State;
import dev.talus.Walker.Stop;
import dev.talus.World;
import dev.talus.proptest.query.Stage;
import dev.talus.proptest.support.Buildings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Jumps, falls, rides and pushes of one body, with known ends. The terrain is level at 0. */
@Timeout(60)
class MoveCasesTest extends Stage {
  private static final Grid FIELD = Grid.of(201, 201).withOrigin(-100, -100);

  private final Movers movers = Movers.create();
  private final double[] x = {0};
  private final double[] y = {0};
  private final double[] z = {0};
  private final State[] state = new State[1];
  private final boolean[] ceiling = new boolean[1];
  private final long[] ground = new long[1];
  private final long[] obstacle = new long[1];
  private final long[] ignored = {Placement.NONE};
  private final int[] material = new int[1];
  private final float[][] normal = new float[3][1];
  private final Walker.Bodies body =
      Walker.Bodies.of(x, y, z)
          .withStates(state)
          .withCeilings(ceiling)
          .withPlacements(ground)
          .withObstacles(obstacle)
          .withIgnored(ignored)
          .withMaterials(material)
          .withNormals(Vectors.of(normal[0], normal[1], normal[2]));

  private Walker walker = Walker.standard();
  private World world;

  private void scene(Placement... placements) {
    world = world(FIELD, edit -> List.of(placements).forEach(edit::place));
  }

  private static Placement block(double west, double east, double bottom, double top) {
    return new Buildings().box(west, -20, east, 20, bottom, top).placed();
  }

  private void put(double atX, double atY, double atZ) {
    x[0] = atX;
    y[0] = atY;
    z[0] = atZ;
    move(0, 0, 0);
  }

  private void move(double dx, double dy, double dz) {
    try (Snapshot now = world.snapshot(movers)) {
      now.move(walker, body, new double[] {dx}, new double[] {dy}, new double[] {dz});
    }
  }

  private void assertAt(double atX, double atY, double atZ, State expected) {
    assertThat(new double[] {x[0], y[0], z[0]})
        .containsExactly(new double[] {atX, atY, atZ}, within(2e-3));
    assertThat(state[0]).isEqualTo(expected);
  }

  @Test
  void aBodyClearsAFenceAndLands() {
    scene(block(2, 2.1, 0, 0.6));
    put(0, 0, 1.2);
    move(4, 0, 0);
    assertAt(4, 0, 1.2, State.AIRBORNE);
    assertThat(material[0]).isEqualTo(Snapshot.NO_MATERIAL);
    move(0, 0, -1e9);
    assertAt(4, 0, 0, State.GROUNDED);
    assertThat(List.of(normal[0][0], normal[1][0], normal[2][0])).containsExactly(0f, 0f, 1f);
    move(-4, 0, -0.1);
    assertAt(2.4, 0, 0, State.GROUNDED);
  }

  @Test
  void aBodySticksToAStepAndLeavesALedge() {
    scene(block(-5, 2, 0, 3.3), block(2, 5, 0, 3));
    put(0, 0, 3.3);
    move(4, 0, 0);
    assertAt(4, 0, 3, State.GROUNDED);
    assertThat(ground[0]).isEqualTo(2);
    move(2, 0, 0);
    assertAt(6, 0, 3, State.AIRBORNE);
    move(0, 0, -1);
    assertAt(6, 0, 2, State.AIRBORNE);
  }

  @Test
  void aCeilingEndsAJumpAtAnySpeed() {
    scene(block(-5, 5, 2.5, 2.51));
    for (double speed : new double[] {1, 1e6}) {
      put(0, 0, 0);
      move(1, 0, speed);
      assertAt(1, 0, 0.7, State.AIRBORNE);
      assertThat(ceiling[0]).isTrue();
      assertThat(obstacle[0]).isEqualTo(1);
    }
  }

  @Test
  void aBodyStandsOnAWallCrateAndFallsThroughAHole() {
    scene(block(-1, 1, 0, 0.8).withCollision(Collision.WALL));
    world.edit(edit -> edit.fillHoles(102, 90, 4, 20, true));
    put(0, 0, 5);
    move(0, 0, -10);
    assertAt(0, 0, 0.8, State.GROUNDED);
    move(4, 0, 0);
    move(0, 0, -10);
    move(10, 0, -1);
    assertAt(14, 0, -10.2, State.AIRBORNE);
  }

  @Test
  void gravityTakesABodyDownSteepGround() {
    World bank = terrain(FIELD, (i, _) -> 2 * Math.max(0, i - 105));
    Placement ramp = new Buildings().sheet(1, 20, (i, _) -> 40 * i).placed().at(5, -10, 0);
    for (World steep : List.of(bank, world(FIELD, edit -> edit.place(ramp)))) {
      world = steep;
      put(8, 0, 9);
      move(0, 0, -3.5);
      assertThat(state[0]).isEqualTo(State.SLIDING);
      for (int tick = 0; tick < 60; tick++) {
        move(0, 0, -0.3);
      }
      assertThat(x[0]).isBetween(4.6, 5.16);
      assertThat(state[0]).isEqualTo(State.GROUNDED);
    }
  }

  @Test
  void aLiftCarriesABodyAtAnySpeedAndCancelsNoJump() {
    scene();
    long lift = movers.add(Placement.of(Mesh.box(4, 4, 0.2)).at(0, 0, 4.9));
    put(1, 1, 5);
    for (int tick = 1; tick <= 20; tick++) {
      movers.move(lift, 0, 0, 4.9 + 0.5 * tick);
      move(0, 0, -0.01);
    }
    assertAt(1, 1, 15, State.GROUNDED);
    assertThat(ground[0]).isEqualTo(lift);
    movers.move(lift, 30, 0, 99.9);
    try (Snapshot now = world.snapshot(movers)) {
      now.walk(walker, body, new double[1], new double[1]);
    }
    assertAt(31, 1, 100, State.GROUNDED);
    movers.move(lift, 30, 0, 99.4);
    move(0, 0, 0.1);
    assertAt(31, 1, 99.6, State.AIRBORNE);
    move(0, 0, -1);
    movers.move(lift, 30, 0, 50);
    put(31.5, 1, 99.5);
    assertAt(31.5, 1, 99.5, State.AIRBORNE);
  }

  @Test
  void aStoredPlacementCarriesABodyToo() {
    scene(block(-1, 1, 0, 1));
    put(0, 0, 1);
    world.edit(edit -> edit.move(1, block(-1, 1, 0, 1).at(7, 0, 2)));
    move(0, 0, 0);
    assertAt(7, 0, 3, State.GROUNDED);
  }

  @Test
  void nothingDriftsOnATurntable() {
    scene();
    long table = movers.add(Placement.of(Mesh.box(14, 14, 0.2)).at(0, 0, 0.9));
    put(5, 0, 1);
    for (int tick = 1; tick <= 3600; tick++) {
      movers.move(table, 0, 0, 0.9, 0, 0, Math.sin(tick / 120.0), Math.cos(tick / 120.0));
      move(0, 0, -0.003);
    }
    assertThat(new double[] {x[0], y[0]})
        .containsExactly(new double[] {-4.762065, -1.524053}, within(1e-6));
  }

  @Test
  void aDoorPushesABodyAndCrushesItAgainstAWall() {
    scene(block(3, 4, 0, 3));
    long door = movers.add(Placement.of(Mesh.box(1, 6, 2)).at(-1, 0, 1));
    put(0, 0, 0);
    for (double at : new double[] {-0.7, -0.5, 0, 0.5, 1, 1.5, 1.8}) {
      movers.move(door, at, 0, 1);
      move(0, 0, -0.01);
      assertAt(at + 0.8, 0, 0, State.GROUNDED);
    }
    movers.move(door, 2, 0, 1);
    move(0, 1, 0);
    assertAt(2.6, 0, 0, State.CRUSHED);
    assertThat(obstacle[0]).isEqualTo(door);
  }

  @Test
  void aLiftCrushesWhomItComesDownOnOrTakesToACeiling() {
    scene(block(10, 30, 5, 6));
    long lift = movers.add(Placement.of(Mesh.box(4, 4, 0.2)).at(0, 0, 3));
    put(0, 0, 0);
    for (double at = 1.7; at > 0.5; at -= 0.2) {
      movers.move(lift, 0, 0, at);
      move(0, 0, -0.01);
      assertAt(0, 0, 0, State.CRUSHED);
    }
    movers.move(lift, 20, 0, 2.9);
    put(20, 0, 3);
    movers.move(lift, 20, 0, 3.4);
    move(0, 0, 0);
    assertAt(20, 0, 3, State.CRUSHED);
  }

  @Test
  void raisedTerrainLiftsABodyOffASlab() {
    scene(block(-5, 5, 0, 0.3));
    put(0, 0, 0.3);
    world.edit(edit -> edit.fillHeights(90, 90, 20, 20, 3));
    move(0, 0, -0.01);
    assertAt(0, 0, 3, State.GROUNDED);
  }

  @Test
  void layersAndIgnoredIdsAreNotSeen() {
    scene(block(2, 3, 0, 3).withLayers(2), block(5, 6, 0, 3), block(8, 9, 0, 3));
    walker = walker.withLayers(1);
    ignored[0] = 2;
    move(20, 0, -1);
    assertAt(7.7, 0, 0, State.GROUNDED);
  }

  @Test
  void nanInOneLaneHarmsNoOther() {
    scene(block(2, 3, 0, 3));
    double nan = Double.NaN;
    double[] xs = {0, nan, 0, 0, 0};
    double[] zs = {1, 1, nan, 1, 1};
    Stop[] stops = new Stop[5];
    try (Snapshot now = world.snapshot()) {
      now.move(
          walker,
          Walker.Bodies.of(xs, new double[5], zs).withStops(stops),
          new double[] {1, 1, 1, 1, 1},
          new double[5],
          new double[] {-2, -2, -2, nan, -2});
    }
    assertThat(stops)
        .containsExactly(Stop.NONE, Stop.INVALID, Stop.INVALID, Stop.INVALID, Stop.NONE);
    assertThat(xs).containsExactly(1, nan, 0, 0, 1);
    assertThat(zs).containsExactly(0, 1, nan, 1, 0);
  }
}
