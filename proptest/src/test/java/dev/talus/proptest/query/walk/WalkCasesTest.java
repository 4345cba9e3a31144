package dev.talus.proptest.query.walk;

import static dev.talus.proptest.support.Buildings.p;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Collision;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.Walker.Stop;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import dev.talus.io.MeshOptions;
import dev.talus.proptest.query.Stage;
import dev.talus.proptest.query.Stroll;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Walks with known ends, each at several speeds. Scenes stand on level terrain at 0. */
@Timeout(60)
class WalkCasesTest extends Stage {
  private static final Walker PERSON = Walker.standard();
  private static final Stroll START = Stroll.at(0, 0, 0);
  private static final Grid FIELD = Grid.of(201, 201).withOrigin(-100, -100);

  private Snapshot scene(Placement... placements) {
    return world(FIELD, edit -> List.of(placements).forEach(edit::place)).snapshot();
  }

  private static Placement block(double west, double east, double bottom, double top) {
    return new Buildings().box(west, -20, east, 20, bottom, top).placed();
  }

  private static Buildings wall(Buildings parts, double x0, double y0, double x1, double y1) {
    return parts.quad(p(x0, y0, 0), p(x1, y1, 0), p(x1, y1, 3), p(x0, y0, 3));
  }

  private static Stroll end(double x, double y, double z, Stop stop) {
    return new Stroll(x, y, (float) z, stop, 0);
  }

  private static void assertEnds(
      Snapshot now, Walker walker, Stroll from, double dx, double dy, Stroll expected) {
    for (int ticks : new int[] {1, 7, 200, 3000}) {
      Stroll got = from.inTicks(now, walker, dx, dy, ticks);
      String how = got + " in " + ticks + " ticks";
      assertThat(got.x()).as(how).isCloseTo(expected.x(), within(0.003));
      assertThat(got.y()).as(how).isCloseTo(expected.y(), within(0.003));
      assertThat(got.z()).as(how).isCloseTo(expected.z(), within(0.005f));
      assertThat(got.stop()).as(how).isEqualTo(expected.stop());
    }
  }

  /** Walks 10 m east. */
  private static void assertEnds(
      Snapshot now, Walker walker, Stroll from, double x, double z, Stop stop) {
    assertEnds(now, walker, from, 10, 0, end(x, from.y(), z, stop));
  }

  @Test
  void anUnhinderedBodyArrivesExactlyOnTheTerrain() {
    Snapshot now = terrain(FIELD, (i, j) -> 4 * Math.sin(i * 0.1) + 0.2 * j).snapshot();
    assertThat(Stroll.at(0.1, 0.2, 500).by(now, PERSON, 33.3, -71.7))
        .isEqualTo(end(0.1 + 33.3, 0.2 - 71.7, now.height(0.1 + 33.3, 0.2 - 71.7), Stop.NONE));
    assertThat(Stroll.at(3, 4, -500).by(now, PERSON, 0, 0).z()).isEqualTo(now.height(3, 4));
  }

  @Test
  void aThinWallStopsEverySpeedFromBothSidesAndIsNamed() {
    Placement sheet = wall(new Buildings(), 5, -20, 5, 20).placed().withCollision(Collision.WALL);
    Snapshot now = scene(block(50, 51, 0, 1), sheet);
    assertEnds(now, PERSON, START, 4.7, 0, Stop.WALL);
    for (double speed : new double[] {5, 1e3, 1e9, 1e300}) {
      assertThat(START.by(now, PERSON, speed, 0).x()).isCloseTo(4.7, within(1e-4));
      Stroll back = Stroll.at(10, 0, 0).by(now, PERSON, -speed, 0);
      assertThat(back.x()).isCloseTo(5.3, within(1e-4));
      assertThat(back.obstacle()).isEqualTo(2);
    }
    assertEnds(scene(sheet.withCollision(Collision.GROUND)), PERSON, START, 10, 0, Stop.NONE);
  }

  @Test
  void aBodySlidesAlongAWallOverItsSeamsAndStopsInACorner() {
    Buildings fence = new Buildings();
    for (int n = -20; n < 20; n++) {
      wall(fence, 5, n, 5, n + 1);
    }
    assertEnds(scene(fence.placed()), PERSON, START, 10, 10, end(4.7, 10, 0, Stop.WALL));
    Snapshot corner = scene(wall(fence, -9, 7, 5, 7).placed());
    assertEnds(corner, PERSON, START, 10, 10, end(4.7, 6.7, 0, Stop.WALL));
    Snapshot wedge = scene(wall(wall(new Buildings(), 0, 3, 4, 0), 0, -3, 4, 0).placed());
    assertEnds(wedge, PERSON, Stroll.at(0, 1, 0), 10, 0, end(3.5, 0, 0, Stop.WALL));
  }

  @Test
  void aDoorMustBeWideAndHighEnough() {
    Buildings front = wall(wall(new Buildings(), 5, -9, 5, -0.3), 5, 0.3, 5, 9);
    Snapshot now = scene(front.placed(), block(5, 6, 1.8, 3));
    assertEnds(now, PERSON, START, 10, 0, Stop.NONE);
    assertEnds(now, PERSON.withHeight(1.9), START, 4.7, 0, Stop.WALL);
    assertEnds(now, PERSON.withRadius(0.5), START, 4.6, 0, Stop.WALL);
  }

  @Test
  void aCorridorOfExactlyTheBodysWidthIsPassed() {
    Buildings tiles = new Buildings();
    for (int n = 1; n < 9; n++) {
      tiles.box(n, 0.5, n + 1, 1.5, 0, 3).box(n, -1.5, n + 1, -0.5, 0, 3);
    }
    Snapshot now = scene(tiles.placed());
    assertEnds(now, PERSON.withRadius(0.5), Stroll.at(0.9995, 0, 0), 10.9995, 0, Stop.NONE);
  }

  @Test
  void aBodyStandsWhereTheGapsOfADeckMeet() {
    Buildings deck = new Buildings();
    for (int row = -5; row < 5; row++) {
      for (int x = -2 + (row & 1); x < 12; x += 2) {
        deck.box(x + 0.005, row * 0.2 + 0.005, x + 1.995, row * 0.2 + 0.195, 2.95, 3);
      }
    }
    Snapshot now = scene(deck.placed());
    assertEnds(now, PERSON, Stroll.at(0, 0, 3), 10, 3, Stop.NONE);
    assertEnds(now, PERSON, Stroll.at(0, -0.5, 3), 10, 1, end(10, 0.5, 3, Stop.NONE));
  }

  @Test
  void aLedgeIsClimbedUpToTheStep() {
    assertEnds(scene(block(5, 20, 0, 0.4)), PERSON, START, 10, 0.4, Stop.NONE);
    assertEnds(scene(block(5, 20, 0, 0.45)), PERSON, START, 4.7, 0, Stop.WALL);
    Placement floorOnly = block(5, 20, 0, 1).withCollision(Collision.GROUND);
    assertEnds(scene(floorOnly), PERSON, START, 4.7, 0, Stop.WALL);
  }

  @Test
  void gentleAndSteepStairsAreClimbedAndDescended() {
    for (double[] stair : new double[][] {{0.18, 0.28}, {0.3, 0.3}, {0.39, 0.2}, {0.25, 0.1}}) {
      Buildings flight = new Buildings();
      for (int n = 0; n < 10; n++) {
        flight.box(2 + n * stair[1], -1, 20, 1, n * stair[0], (n + 1) * stair[0]);
      }
      Snapshot now = scene(flight.placed());
      for (Walker walker : List.of(PERSON, PERSON.withRadius(0.5))) {
        if (stair[1] < walker.radius() / 2) {
          assertEnds(now, walker, START, 2 + stair[1] - walker.radius(), 0, Stop.WALL);
        } else {
          assertEnds(now, walker, START, 10, 10 * stair[0], Stop.NONE);
          assertEnds(now, walker, Stroll.at(10, 0, 10 * stair[0]), -10, 0, START);
        }
      }
    }
  }

  private Snapshot ramp(double rise) {
    return scene(
        new Buildings()
            .quad(p(5, -20, 0), p(15, -20, 10 * rise), p(15, 20, 10 * rise), p(5, 20, 0))
            .placed());
  }

  @Test
  void aRampIsClimbedUpToTheSteepestSlope() {
    for (Walker walker : List.of(PERSON, PERSON.withRadius(2), PERSON.withStep(0))) {
      assertEnds(ramp(1), walker, START, 10, 5, Stop.NONE);
    }
    assertEnds(ramp(1), PERSON.withSteepestSlope(45), START, 10, 5, Stop.NONE);
    assertEnds(ramp(1), PERSON.withSteepestSlope(44), START, 5, 0, Stop.SLOPE);
    assertEnds(ramp(2), PERSON, START, 4.9, 0, Stop.SLOPE);
  }

  @Test
  void steepTerrainStopsAClimbEvenAtASlant() {
    Snapshot now = terrain(FIELD, (i, _) -> 2 * Math.max(0, i - 105)).snapshot();
    assertEnds(now, PERSON, START, 5, 0, Stop.SLOPE);
    assertEnds(now, PERSON, Stroll.at(4.5, 0, 0), 5, 10, end(5, 10, 0, Stop.SLOPE));
    assertEnds(now, PERSON.withSteepestSlope(70), START, 10, 10, Stop.NONE);
    assertEnds(now, PERSON, Stroll.at(10, 0, 10), -10, 0, START);
  }

  @Test
  void aBevelledKerbIsAStep() {
    Buildings kerb =
        new Buildings()
            .quad(p(5, -9, 0), p(5.05, -9, 0.2), p(5.05, 9, 0.2), p(5, 9, 0))
            .floor(5.05, -9, 20, 9, 0.2);
    assertEnds(scene(kerb.placed()), PERSON, START, 10, 0.2, Stop.NONE);
  }

  @Test
  void ledgesAndBanksAreGoneDownUpToTheDeepestDrop() {
    Snapshot ledge = scene(block(-5, 5, 0, 3));
    assertEnds(ledge, PERSON, Stroll.at(0, 0, 3), 5, 3, Stop.DROP);
    assertEnds(ledge, PERSON.withDeepestDrop(3), Stroll.at(0, 0, 3), 10, 0, Stop.NONE);
    Snapshot bank = terrain(FIELD, (i, _) -> -2 * Math.clamp(i - 105, 0, 2)).snapshot();
    assertEnds(bank, PERSON, START, 5, 0, Stop.DROP);
    assertEnds(bank, PERSON.withDeepestDrop(3.9), START, 5, 0, Stop.DROP);
    assertEnds(bank, PERSON.withDeepestDrop(4), START, 10, -4, Stop.NONE);
  }

  @Test
  void aBodyThatDroppedBesideAWallWalksAlongItAndNotBackIn() {
    Buildings blocks = new Buildings();
    for (int n = -3; n < 12; n++) {
      blocks.box(-5, n, 5, n + 1, 0, 0.9);
    }
    Snapshot now = scene(blocks.placed());
    Stroll onTheRim = Stroll.at(0, 0.5, 0.9).by(now, PERSON, 5.01, 0);
    assertEnds(now, PERSON, onTheRim, 0, 10, end(5.01, 10.5, 0.9, Stop.NONE));
    assertEnds(now, PERSON, onTheRim, -5, 0, end(0.01, 0.5, 0.9, Stop.NONE));
    Stroll below = onTheRim.by(now, PERSON, 0.3, 0);
    assertEnds(now, PERSON, below, 0, 10, end(5.31, 10.5, 0, Stop.NONE));
    assertEnds(now, PERSON, below, -10, 0, end(5.3, 0.5, 0, Stop.WALL));
    Stroll putInto = Stroll.at(5.01, 0.5, 0);
    assertEnds(now, PERSON, putInto, 0, 10, end(5.01, 10.5, 0, Stop.NONE));
    assertEnds(now, PERSON, putInto, -10, 0, end(5.01, 0.5, 0, Stop.WALL));
  }

  @Test
  void holesAndTheEndOfTheGridStopABodyAndBridgesCarryIt() {
    World world = world(FIELD, edit -> edit.fillHoles(105, 90, 1, 20, true));
    assertEnds(world.snapshot(), PERSON, START, 5, 0, Stop.HOLE);
    assertEnds(world.snapshot(), PERSON, Stroll.at(95, 0, 0), 100, 0, Stop.HOLE);
    assertEnds(world.snapshot(), PERSON, Stroll.at(5.5, 0, 7), 5.5, 7, Stop.HOLE);
    Snapshot bridged = after(world, edit -> edit.place(block(4.5, 6.5, 0, 0.1)));
    assertEnds(bridged, PERSON, START, 10, 0, Stop.NONE);
  }

  @Test
  void aGapBetweenPlanksIsCrossedAndAWideOneIsNot() {
    Snapshot now = scene(block(-5, 2, 2.9, 3), block(2.05, 7, 2.9, 3), block(7.5, 20, 2.9, 3));
    assertEnds(now, PERSON, Stroll.at(0, 0, 3), 7, 3, Stop.DROP);
  }

  @Test
  void aBodyKeepsToItsStoreyOrCellar() {
    Snapshot now = scene(block(-20, 20, -3.2, -3), block(-20, 20, 2.8, 3), block(-20, 20, 5.8, 6));
    for (double floor : new double[] {-3, 0, 3, 6}) {
      assertEnds(now, PERSON, Stroll.at(0, 0, floor + 0.5), 10, floor, Stop.NONE);
    }
    assertEnds(now, PERSON, Stroll.at(15, 0, -3), 20, -3, Stop.HOLE);
  }

  @Test
  void risingGroundEndsUnderACeiling() {
    World world = terrain(FIELD, (i, _) -> 0.5 * Math.max(0, i - 100));
    Snapshot now = after(world, edit -> edit.place(block(-20, 20, 4, 4.2)));
    assertEnds(now, PERSON, START, 4.4, 2.2, Stop.WALL);
    Placement cellarRamp =
        new Buildings().quad(p(-60, -9, -5), p(-40, -9, 5), p(-40, 9, 5), p(-60, 9, -5)).placed();
    assertEnds(scene(cellarRamp), PERSON, Stroll.at(-58, 0, -4), -53.6, -1.8, Stop.WALL);
  }

  @Test
  void aBodyThatStartsInsideSomethingCanLeave() {
    Snapshot table = scene(new Buildings().sheet(8, 1, (_, _) -> 1).placed().at(-4, -4, 0));
    assertEnds(table, PERSON, Stroll.at(0.2, 0.5, 0), 10.2, 0, Stop.NONE);
    Snapshot wall = scene(wall(new Buildings(), 0, -9, 0, 9).placed());
    assertEnds(wall, PERSON, START, 10, 0, Stop.NONE);
  }

  private static Placement crate(double x, double y) {
    return new Buildings().slab(2, 0, 0.8).placed().at(x, y, 0);
  }

  private static Placement model(String name) throws IOException {
    return Placement.of(
        MeshFiles.read(
            Shared.file("fixtures/awkward/" + name),
            MeshOptions.defaults().withUp(MeshOptions.Up.Z)));
  }

  @Test
  void theGapBetweenTwoCratesIsCrossed() {
    Snapshot now = scene(crate(10, 10), crate(12.25, 10).withTurn(2));
    assertEnds(now, PERSON, Stroll.at(10.5, 9.1, 0.8), 1, 0, end(11.5, 9.1, 0.8, Stop.NONE));
  }

  @Test
  void aBodyBesideACrateKeepsItsRadiusFromAWall() {
    Snapshot now = scene(crate(30, 10), new Buildings().box(26, 11, 31, 11.2, 0, 3).placed());
    Stroll body = Stroll.at(30.5, 10, 0.8).by(now, PERSON, 0.51, 0);
    for (int tick = 0; tick < 110; tick++) {
      body = body.by(now, PERSON, 0, 0.01);
      assertThat(Math.hypot(Math.max(0, body.x() - 31), Math.max(0, 11 - body.y())))
          .isFinite()
          .isGreaterThan(0.2999);
    }
  }

  @Test
  void aRibbedWallIsNotClimbed() throws IOException {
    Snapshot now = scene(model("ribbed-wall.obj"));
    assertEnds(now, PERSON, Stroll.at(48, 50, 0), 9, 0, end(49.77, 50, 0, Stop.WALL));
  }

  @Test
  void aBodySlidesAlongAMeshThatIsJustTooSteep() throws IOException {
    Snapshot now = scene(model("slope52.obj"));
    assertEnds(now, PERSON, Stroll.at(49, 22, 0), 3, 56, end(50, 78, 0, Stop.SLOPE));
    for (double degrees = 50.5; degrees <= 53; degrees += 0.5) {
      Snapshot ramp = ramp(Math.tan(Math.toRadians(degrees)));
      assertEnds(ramp, PERSON, Stroll.at(4.5, 0, 0), 2, 10, end(5, 10, 0, Stop.SLOPE));
    }
  }

  @Test
  void aBodySlidesAlongBanksLedgesAndHoles() {
    Snapshot bank = terrain(Grid.of(16, 16), (i, _) -> 2 * Math.clamp(i - 8, 0, 3)).snapshot();
    assertEnds(bank, PERSON, Stroll.at(7.9, 1, 0), 0.4, 13, end(8, 14, 0, Stop.SLOPE));
    assertEnds(bank, PERSON, Stroll.at(11.1, 1, 6), -0.4, 13, end(11, 14, 6, Stop.DROP));
    Snapshot ledge = scene(block(-5, 5, 0, 3));
    assertEnds(ledge, PERSON, Stroll.at(4, 0, 3), 3, 9, end(5, 9, 3, Stop.DROP));
    Snapshot hole = world(FIELD, edit -> edit.fillHoles(105, 90, 1, 20, true)).snapshot();
    assertEnds(hole, PERSON, Stroll.at(4, 0, 0), 3, 9, end(5, 9, 0, Stop.HOLE));
    Snapshot diagonal = terrain(FIELD, (i, j) -> 2 * Math.max(0, i - j - 2)).snapshot();
    assertEnds(diagonal, PERSON, START, 10, 0, end(6, 4, 0, Stop.SLOPE));
  }

  @Test
  void aRiserIsClimbedAndASlotNarrowerThanTheBodyHoldsIt() {
    assertEnds(scene(block(5, 20, 0, 0.18)), PERSON, START, 10, 0.18, Stop.NONE);
    Snapshot slot = scene(block(-5, 5, 0, 3), block(5.5, 20, 0, 3));
    Walker fearless = PERSON.withDeepestDrop(Double.POSITIVE_INFINITY);
    assertEnds(slot, fearless, Stroll.at(0, 0, 3), 5.25, 0, end(5.25, 0, 3, Stop.NONE));
    assertEnds(slot, fearless, Stroll.at(0, 0, 3), 10, 3, Stop.NONE);
  }

  @Test
  void badInputIsReportedAndAnEndlessWalkEnds() {
    Snapshot now = world(Grid.openSim(9), _ -> {}).snapshot();
    assertThat(START.by(now, PERSON, Double.NaN, 1)).isEqualTo(end(0, 0, 0, Stop.INVALID));
    assertThat(Stroll.at(1e30, 0, 0).by(now, PERSON, 1, 1).stop()).isEqualTo(Stop.INVALID);
    assertThat(Stroll.at(0, 0, Double.NaN).by(now, PERSON, 1, 1).stop()).isEqualTo(Stop.INVALID);
    Stroll far = START.by(now, PERSON, 1e12, 0);
    assertThat(far.stop()).isEqualTo(Stop.LIMIT);
    assertThat(far.x()).isCloseTo(150_000, within(1.0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PERSON.withRadius(0))
        .withMessageContaining("radius");
  }
}
