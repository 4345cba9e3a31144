package dev.talus.recast;

import static dev.talus.recast.Route.Outcome.FOUND;
import static dev.talus.recast.Route.Outcome.GOAL_OFF_MESH;
import static dev.talus.recast.Route.Outcome.START_OFF_MESH;
import static dev.talus.recast.Route.Outcome.UNREACHABLE;
import static dev.talus.recast.Yard.block;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Collision;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Walker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small scenes with known answers. A walker follows every route that is found. */
class RouteCasesTest {
  @TempDir Path folder;
  private Yard yard;

  @BeforeEach
  void open() {
    yard = new Yard(folder.resolve("yard"), Walker.standard());
  }

  @AfterEach
  void close() {
    yard.close();
  }

  private Route.Outcome acrossWith(Placement... town) {
    yard.build(List.of(town));
    return yard.across().outcome();
  }

  @Test
  void aDoorOfNinetyCentimetresPassesAtAnyAngleAndOneThatIsTooNarrowDoesNot() {
    for (int degrees = 0; degrees <= 90; degrees += 9) {
      assertThat(throughDoor(0.9, degrees).outcome()).as("at %s°", degrees).isEqualTo(FOUND);
    }
    assertThat(throughDoor(0.58, 0).outcome()).isEqualTo(UNREACHABLE);
    assertThat(throughDoor(0.58, 45).outcome()).isEqualTo(UNREACHABLE);
  }

  /** It has a lintel and a threshold. Neither end of the route is in line with it. */
  private Route throughDoor(double width, int degrees) {
    double cos = Math.cos(Math.toRadians(degrees));
    double sin = Math.sin(Math.toRadians(degrees));
    double x = degrees / 31.0;
    double side = width / 2 + 10;
    yard.build(
        List.of(
            block(x - side * sin, side * cos, 0.2, 20, 0, 3).withTurn(degrees),
            block(x + side * sin, -side * cos, 0.2, 20, 0, 3).withTurn(degrees),
            block(x, 0, 0.2, width, 2.1, 3).withTurn(degrees),
            block(x, 0, 0.2, width, 0, 0.15).withTurn(degrees)));
    return yard.route(x - cos - 3 * sin, 3 * cos - sin, 0, x + cos - 2 * sin, sin + 2 * cos, 0);
  }

  @Test
  void stairsLeadToTheFloorAboveAndALadderDoesNot() {
    for (double[] stair : new double[][] {{0.18, 0.27}, {0.2, 0.2}, {0.375, 0.4}}) {
      yard.build(deckWithStairs(stair[0], stair[1]));
      Route up = yard.route(4, 0, 0, 4, 0, 3);
      assertThat(up.length()).as("riser %s", stair[0]).isBetween(8.0, 20.0);
      assertThat(up.points().getLast().z()).isCloseTo(3, within(0.1));
      assertThat(yard.route(4, 0, 3, 4, 0, 0).length()).isBetween(8.0, 20.0);
      assertThat(yard.route(4, -1, 0, 4, 1, 0).length()).isCloseTo(2, within(0.01));
    }
    yard.build(deckWithStairs(0.3, 0.1));
    assertThat(yard.route(4, 0, 0, 4, 0, 3).outcome()).isEqualTo(UNREACHABLE);
  }

  private static List<Placement> deckWithStairs(double riser, double tread) {
    List<Placement> parts = new ArrayList<>(List.of(block(4, 0, 4, 4, 2.8, 3)));
    for (int n = 1; n * riser < 2.99; n++) {
      parts.add(block(2 - (n - 0.5) * tread, 0, tread, 1, 0, 3 - n * riser));
    }
    return parts;
  }

  @Test
  void theStepAndTheHeightAreTheWalkersToTheCentimetre() {
    assertThat(acrossWith(block(0, 0, 2, 20, 0, 0.4))).isEqualTo(FOUND);
    assertThat(acrossWith(block(0, 0, 2, 20, 0, 0.41))).isEqualTo(UNREACHABLE);
    assertThat(acrossWith(block(0, 0, 2, 20, 1.8, 2))).isEqualTo(FOUND);
    assertThat(acrossWith(block(0, 0, 2, 20, 1.79, 2))).isEqualTo(UNREACHABLE);
    assertThat(acrossWith(block(0.02, 0, 0.005, 20, 1, 1.005))).as("a wire").isEqualTo(UNREACHABLE);
  }

  @Test
  void theSteepestSlopeIsTheWalkersAlsoWithATinyStep() {
    try (Yard other = new Yard(folder.resolve("other"), Walker.standard().withStep(0.02))) {
      for (Yard each : List.of(yard, other)) {
        each.edit(edit -> edit.fillHeights(7, 0, 1, 15, (float) Math.tan(Math.toRadians(49))));
        assertThat(each.across().outcome()).isEqualTo(FOUND);
        each.edit(edit -> edit.fillHeights(7, 0, 1, 15, (float) Math.tan(Math.toRadians(51))));
        assertThat(each.across().outcome()).isEqualTo(UNREACHABLE);
      }
    }
  }

  @Test
  void aBevelledKerbIsClimbed() {
    Mesh kerb =
        Mesh.of(
            new double[] {0, -9, 0, 0, 9, 0, 0.12, -9, 0.3, 0.12, 9, 0.3, 9, -9, 0.3, 9, 9, 0.3},
            new int[] {0, 2, 3, 0, 3, 1, 2, 4, 5, 2, 5, 3});
    assertThat(acrossWith(Placement.of(kerb))).isEqualTo(FOUND);
  }

  @Test
  void onlyFacesThatAWalkerStandsOnMakeABridge() {
    yard.edit(edit -> edit.fillHoles(6, 0, 2, 14, true));
    Placement bridge = Placement.of(sheet(0, 1, 2, 0, 2, 3)).at(0, 0, 0.1);
    assertThat(acrossWith()).isEqualTo(UNREACHABLE);
    assertThat(acrossWith(bridge)).isEqualTo(FOUND);
    assertThat(acrossWith(bridge.withScale(-1, 1, 1))).isEqualTo(FOUND);
    assertThat(acrossWith(bridge.withCollision(Collision.GROUND))).isEqualTo(FOUND);
    assertThat(acrossWith(bridge.withCollision(Collision.WALL))).isEqualTo(UNREACHABLE);
    assertThat(acrossWith(Placement.of(sheet(0, 2, 1, 0, 3, 2)))).isEqualTo(UNREACHABLE);
  }

  private static Mesh sheet(int... triangles) {
    return Mesh.of(new double[] {-2, -1, 0, 2, -1, 0, 2, 1, 0, -2, 1, 0}, triangles);
  }

  @Test
  void aCrackIsCrossedAndAGapThatStopsAWalkerIsNot() {
    yard.edit(edit -> edit.fillHoles(6, 0, 2, 14, true));
    for (double x = 0; x < 0.075; x += 0.019) {
      assertThat(acrossWith(block(x - 1.01, 0, 2, 2, 0, 0.1), block(x + 1.01, 0, 2, 2, 0, 0.1)))
          .isEqualTo(FOUND);
      assertThat(acrossWith(block(x - 1.055, 0, 2, 2, 0, 0.1), block(x + 1.055, 0, 2, 2, 0, 0.1)))
          .isEqualTo(UNREACHABLE);
    }
  }

  @Test
  void aWallStopsWhicheverWayItIsWoundUnlessItIsOnlyGround() {
    Placement wall = block(0, 0, 0.2, 20, -1, 3);
    int[] outward = wall.mesh().triangles();
    int[] inward =
        IntStream.range(0, outward.length).map(n -> outward[outward.length - 1 - n]).toArray();
    assertThat(acrossWith(Placement.of(Mesh.of(wall.mesh().vertices(), inward)).at(0, 0, 1)))
        .isEqualTo(UNREACHABLE);
    assertThat(acrossWith(wall.withCollision(Collision.GROUND))).isEqualTo(FOUND);
  }

  @Test
  void aWalkerSeesOnlyItsLayers() {
    try (Yard other = new Yard(folder.resolve("other"), Walker.standard().withLayers(2))) {
      Placement wall = block(0, 0, 0.2, 20, 0, 3);
      other.build(List.of(wall));
      assertThat(other.across().outcome()).as("no terrain").isEqualTo(START_OFF_MESH);
      other.build(List.of(wall, block(0, 0, 12, 3, -1, 0).withLayers(2)));
      assertThat(other.across().outcome()).isEqualTo(FOUND);
    }
  }

  @Test
  void stairsLeadThroughAHoleToACellar() {
    yard.edit(edit -> edit.fillHoles(4, 6, 5, 2, true));
    List<Placement> parts = new ArrayList<>(List.of(block(0, 0, 12, 12, -3.2, -3)));
    for (int n = 1; n < 15; n++) {
      parts.add(block(-3 + (n - 0.5) * 0.3, 0, 0.3, 2, -3, -0.2 * n));
    }
    yard.build(parts);
    assertThat(yard.route(4, 4, 0, 4, 4, -3).length()).isBetween(12.0, 25.0);
  }

  @Test
  void aRouteThatIsNotWholeHasAReasonAndNoPoints() {
    yard.build(List.of(block(0, 0, 0.1, 20, 0, 3)));
    assertThat(yard.across()).isEqualTo(new Route(UNREACHABLE, List.of()));
    assertThat(yard.across().length()).isInfinite();
    assertThat(yard.route(-5, 0, 0, 0.36, 0, 0).outcome()).as("behind it").isEqualTo(UNREACHABLE);
    assertThat(yard.route(-5, 0, 0, -0.36, 0, 0).outcome()).as("touching it").isEqualTo(FOUND);
    assertThat(yard.route(-5, 0, 2, -3, 0, 0).outcome()).isEqualTo(START_OFF_MESH);
    assertThat(yard.route(-5, 0, 0, -9, 0, 0).outcome()).isEqualTo(GOAL_OFF_MESH);
    assertThat(yard.route(-5, 0, 0, 1e30, 1e300, 0).outcome()).isEqualTo(GOAL_OFF_MESH);
    assertThat(yard.route(-5, 0, 0, -5, 0, 0).length()).isZero();
  }
}
