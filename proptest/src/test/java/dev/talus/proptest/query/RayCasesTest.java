package dev.talus.proptest.query;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.query.Soup.Vec;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.VectorCode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Rays with known answers. */
@Timeout(60)
class RayCasesTest extends Stage {
  @BeforeAll
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  private static double bumps(int i, int j) {
    return 3 * Math.sin(i * 1.3) * Math.cos(j * 0.7);
  }

  private Snapshot level() {
    return world(Grid.of(300, 300), _ -> {}).snapshot();
  }

  @Test
  void straightDownHitsAtTheQueriedHeightOnEveryKindOfBorder() {
    Snapshot now = terrain(Grid.of(258, 258), RayCasesTest::bumps).snapshot();
    double[] places =
        List.of(0.0, 1.0, 7.5, 16.0, 128.0, 256.0, 257.0).stream()
            .flatMap(at -> List.of(Math.nextDown(at), at, Math.nextUp(at)).stream())
            .mapToDouble(at -> Math.clamp(at, 0, 257))
            .toArray();
    for (double x : places) {
      for (double y : places) {
        assertThat(now.cast(x, y, 10, 0, 0, -1, 100)).isEqualTo(10 - now.height(x, y));
      }
    }
  }

  @Test
  void nothingLeaksAlongGridLinesOrDiagonals() {
    int[][] ways = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    for (Fold fold : Fold.values()) {
      Snapshot now = terrain(Grid.of(258, 258).withFold(fold), RayCasesTest::bumps).snapshot();
      for (int[] way : ways) {
        for (int at = 40; at < 218; at++) {
          double distance = now.cast(128, at, 5, way[0], way[1], -0.3, 100);
          assertThat(distance).as("from 128, %s along %s, %s", at, way[0], way[1]).isFinite();
          double t = distance / new Vec(way[0], way[1], 0.3).length();
          assertThat((double) now.height(128 + t * way[0], at + t * way[1]))
              .isCloseTo(5 - 0.3 * t, within(1e-4));
        }
      }
      for (int border : new int[] {0, 257}) {
        assertThat(now.cast(border, 100, 5, 0, 1, -0.3, 100)).isFinite().isPositive();
        assertThat(now.cast(100, border, 5, -1, 0, -0.3, 100)).isFinite().isPositive();
      }
    }
  }

  @Test
  void aSightLineIsClearIfItGoesUnderThroughAGapOrRoundTheEdge() {
    Grid grid = Grid.of(1200, 1200).withClamp(true);
    World world = world(grid, edit -> edit.fillHoles(384, 384, 1, 1, true));
    Snapshot now = after(world, edit -> edit.setNoData(700, 300, 1, 1));
    Random random = new Random(4);
    for (int n = 0; n < 2000; n++) {
      Vec way = new Vec(random.nextDouble(-1, 1), random.nextDouble(-1, 1), 0.2 - n % 2 * 0.4);
      Vec back = way.times(-random.nextDouble(5, 290));
      Vec on = way.times(random.nextDouble(5, 290));
      assertThat(blocked(now, new Vec(384.5, 384.5, 0), back, on)).isFalse();
      assertThat(blocked(now, new Vec(700, 300, 0), back, on)).isFalse();
      assertThat(blocked(now, new Vec(-0.5, 600, 0), back, on)).isFalse();
      assertThat(blocked(now, new Vec(385.5, 384.5, 0), back, on)).isTrue();
      assertThat(blocked(now, new Vec(800, 800, 0), back, on)).isTrue();
    }
  }

  @Test
  void pointsOnHighGroundFloorsAndCeilingsSeeFarAtShallowAngles() {
    World world = terrain(Grid.of(600, 600), (i, _) -> 3000 + i / 16.0);
    Buildings hall =
        new Buildings().box(0, 0, 600, 600, 3100, 3100.1).box(0, 0, 600, 600, 3103.3, 3104);
    Snapshot now = after(world, edit -> edit.place(hall.placed()));
    Random random = new Random(5);
    for (int n = 0; n < 2000; n++) {
      double x = random.nextDouble(1, 599);
      double y = random.nextDouble(1, 99);
      for (float z : new float[] {now.height(x, y), 3100.1f, 3103.3f}) {
        double eye = z + (z > 3103 ? -1.7 : 1.7);
        assertThat(now.blocked(x, y + 400, eye, x, y, z)).isFalse();
        assertThat(now.blocked(x, y, z, x, y + 400, eye)).isFalse();
        assertThat(now.blocked(x, y + 400, eye, x, y, z - Math.signum(eye - z) * 0.01)).isTrue();
      }
    }
  }

  private static boolean blocked(Snapshot now, Vec through, Vec back, Vec on) {
    Vec from = through.plus(back);
    Vec to = through.plus(on);
    return now.blocked(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
  }

  /** The relief sets the unit of a page's planes, and the steepest rays do without them. */
  @Test
  void samplesBetweenPagesAreHitFromBothSidesAtAnySteepnessAndRelief() {
    Random random = new Random(6);
    for (double relief : new double[] {0, 1e-3, 1, 1e4, 1e9}) {
      Grid grid = Grid.of(260, 260).withFold(Fold.CHECKERBOARD);
      Snapshot now = terrain(grid, (i, j) -> relief * bumps(i, j)).snapshot();
      for (int n = 0; n < 4000; n++) {
        int i = n % 2 == 0 ? 128 : 4 * random.nextInt(1, 64);
        int j = n % 3 == 0 ? 4 * random.nextInt(1, 64) : 128;
        // Steeper than any slope, so that nothing else is in the way.
        double rise = (1 + 10 * relief) * (n % 4 < 2 ? 1 : -1);
        double run = Math.scalb(1.0, -random.nextInt(40));
        Vec back = new Vec(run * random.nextInt(-1, 2), run * random.nextInt(-1, 2), rise);
        Vec from = new Vec(i, j, now.height(i, j)).plus(back);
        double distance =
            now.cast(from.x(), from.y(), from.z(), -back.x(), -back.y(), -back.z(), 1e30);
        assertThat(distance / back.length()).as("from %s", from).isCloseTo(1, within(1e-6));
      }
    }
  }

  @Test
  void theLargestHeightsHideNoGroundBesideThem() {
    float[] extremes = {Float.MAX_VALUE, -Float.MAX_VALUE};
    World world = world(Grid.of(200, 200), edit -> edit.setHeights(100, 100, 2, 1, extremes));
    Snapshot now = world.snapshot();
    assertThat(now.cast(3, 4, 30, 4, 0, -3, 99)).isEqualTo(50);
    assertThat(now.cast(3, 4, -30, 0, 4, 3, 99)).isEqualTo(50);
    assertThat(now.cast(0, 100, 5, 1, 0, 0, 999)).isEqualTo(99);
  }

  @Test
  void longRaysBetweenSamplesHitAlikeInABatchAndAlone() {
    Grid grid = Grid.of(1300, 2100);
    Snapshot now =
        terrain(grid, (i, j) -> bumps(i / 9, j / 9) + (i * j % 997 == 1 ? 9 : 0)).snapshot();
    Random random = new Random(3);
    Volley volley = new Volley(4000);
    for (int k = 0; k < volley.count; k++) {
      Vec from = new Vec(4 * random.nextInt(325), 4 * random.nextInt(525), random.nextInt(-9, 15));
      Vec way = new Vec(random.nextInt(-2, 3), random.nextInt(-2, 3), random.nextInt(-2, 3) / 64.0);
      volley.set(k, from, way, Float.POSITIVE_INFINITY);
    }
    volley.cast(now, Rays.Target.BOTH);
    assertThat(volley.blocked).contains(true, false);
    for (int k = 0; k < volley.count; k++) {
      Vec from = Volley.at(volley.origins, k);
      Vec way = Volley.at(volley.ways, k);
      assertThat(now.cast(from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), 1e9))
          .isEqualByComparingTo(volley.distances[k]);
      double end = Float.isNaN(volley.distances[k]) ? 3000 : volley.distances[k] - 0.01;
      double side = Math.signum(from.z() - now.height(from.x(), from.y()));
      for (double t = 0.5; k % 8 == 0 && t < end; t++) {
        Vec at = from.plus(way.unit().times(t));
        assertThat(side * (at.z() - now.height(at.x(), at.y())) < -1e-4).isFalse();
      }
    }
  }

  @Test
  void aSunkenVertexIsHitFromEverywhere() {
    World world = terrain(Grid.of(258, 258), (i, j) -> i == 128 && j == 128 ? -0.3 : 0);
    Placement bowl = new Buildings().sheet(2, 1, (i, j) -> i * j == 1 ? -0.3 : 0).placed();
    Snapshot now = after(world, edit -> edit.place(bowl.at(50, 50, 90).withTurn(90)));
    Random random = new Random(1);
    for (Vec target : List.of(new Vec(128, 128, -0.3f), new Vec(49, 51, 89.7))) {
      for (int n = 0; n < 10_000; n++) {
        Vec back =
            new Vec(random.nextDouble(-20, 20), random.nextDouble(-20, 20), random.nextInt(20, 60));
        Vec from = target.plus(back);
        assertThat(
                (double)
                    now.cast(from.x(), from.y(), from.z(), -back.x(), -back.y(), -back.z(), 99))
            .isCloseTo(back.length(), within(1e-4));
      }
    }
  }

  @Test
  void hugeRangesAndOddDirectionsGiveMetres() {
    Snapshot now = world(Grid.activeWorlds(), _ -> {}).snapshot();
    for (double range : new double[] {1e8, 1e30, POSITIVE_INFINITY}) {
      for (double length : new double[] {1, 0.01, 250, 1e-300, 1e300}) {
        assertThat(now.cast(3, 4, 8, 3 * length, 0, -4 * length, range)).isEqualTo(10);
      }
      assertThat(now.cast(3, 4, 8, 1, 0.7, 0, range)).isNaN();
      assertThat(now.cast(3, 4, -8, 1, 0.7, -1e-9, range)).isNaN();
      assertThat(now.cast(3, 4, 8, 0, 0, 1, range)).isNaN();
    }
    assertThat(now.cast(0, 0, 3, 1, 0, -1e-5, POSITIVE_INFINITY)).isEqualTo(300_000);
  }

  @Test
  void whatIsNoRayMissesAndDisturbsNoOther() {
    Snapshot now = after(world(Grid.of(9, 9), _ -> {}), edit -> edit.place(cube().at(4, 4, -5)));
    Vec from = new Vec(4, 4, 8);
    Vec down = new Vec(0.1, 0, -1);
    Volley volley = new Volley(9);
    volley.set(0, from, new Vec(0, 0, 0), 99);
    volley.set(1, from, new Vec(NaN, 0, -1), 99);
    volley.set(2, from, new Vec(0, 0, -POSITIVE_INFINITY), 99);
    volley.set(3, new Vec(4, NaN, 8), down, 99);
    volley.set(4, new Vec(4, 4, POSITIVE_INFINITY), down, Float.POSITIVE_INFINITY);
    volley.set(5, new Vec(1e30, 4, 8), new Vec(-1, 0, 0), Float.POSITIVE_INFINITY);
    volley.set(6, from, down, Float.NaN);
    volley.set(7, from, down, -1);
    volley.set(8, from, down, 99);
    volley.cast(now, Rays.Target.BOTH);
    for (int k = 0; k < 8; k++) {
      assertThat(volley.distances[k]).isNaN();
      assertThat(volley.blocked[k]).isFalse();
    }
    assertThat(volley.points[0][8]).isCloseTo(4.8, within(1e-9));
  }

  private static Placement cube() {
    return new Buildings().slab(2, 0, 2).placed();
  }

  @Test
  void theFirstSurfaceIsHitFromAValleyFromOutsideAndFromBelow() {
    Snapshot now = terrain(Grid.of(201, 9), (i, _) -> Math.abs(i - 100)).snapshot();
    assertThat(now.cast(100, 4, 10, 1, 0, 0, 500)).isEqualTo(10);
    assertThat(now.cast(-50, 4, 30, 1, 0, 0, 500)).isEqualTo(120);
    assertThat(now.cast(90, -1000, 1014, 0, 1, -1, 5000)).isEqualTo((float) (1004 * Math.sqrt(2)));
    assertThat(now.cast(90, 4, 2, 0, 0, 1, 500)).isEqualTo(8);
    assertThat(now.cast(150, 4, 20, -1, 0, 0, 500)).isEqualTo(30);
  }

  @Test
  void theRangeEndsARay() {
    Snapshot now = level();
    assertThat(now.cast(5, 5, 10, 0, 0, -1, 9.99)).isNaN();
    assertThat(now.cast(5, 5, 10, 0, 0, -1, 10.01)).isEqualTo(10);
    assertThat(now.cast(5, 5, 8, 3, 0, -4, 9.99)).isNaN();
    assertThat(now.cast(5, 5, 8, 3, 0, -4, 10.01)).isEqualTo(10);
  }

  @Test
  void rayHeightAndNormalAgreeOnUnevenAndNegativeSteps() {
    for (int sign : new int[] {1, -1}) {
      Snapshot now = terrain(Grid.of(40, 40).withStep(2 * sign, 7), RayCasesTest::bumps).snapshot();
      Volley volley = RayTest.over(now.grid(), new Random(2), 500, 3).cast(now, Rays.Target.BOTH);
      Answers ground = Answers.batched(now, volley.points[0], volley.points[1]);
      assertThat(volley.blocked).contains(true);
      for (int k = 0; k < volley.count; k++) {
        if (volley.blocked[k]) {
          assertThat((double) ground.heights[k])
              .isFinite()
              .isCloseTo(volley.points[2][k], within(1e-5));
          assertThat(volley.normal(k)).isEqualTo(new Vec(ground.nx[k], ground.ny[k], ground.nz[k]));
          assertThat(volley.normals[2][k]).isFinite().isPositive();
        }
      }
    }
  }

  @Test
  void holesAndAClampedSurroundLetRaysThrough() {
    Snapshot now = world(Grid.openSim(5), edit -> edit.fillHoles(2, 1, 1, 1, true)).snapshot();
    for (int i = 0; i <= 40; i++) {
      for (int j = 0; j <= 40; j++) {
        assertThat(now.cast(i / 10.0, j / 10.0, 30, 0, 0, -1, 99))
            .isEqualByComparingTo(30 - now.height(i / 10.0, j / 10.0));
      }
    }
    assertThat(now.cast(1.5, 1.5, 22, 1, 0, -1, 99)).isNaN();
    assertThat(now.cast(-1, 2, 30, 0, 0, -1, 99)).isNaN();
    assertThat(now.cast(3, 3, 30, 1, 0, -1, 99)).isNaN();
  }

  @Test
  void aNewPeakIsSeenByLaterSnapshotsOnlyAndAfterReopening() {
    World world = world(Grid.of(4000, 4000), edit -> edit.fillHeights(2000, 2000, 99, 99, 1));
    Snapshot before = world.snapshot();
    for (int y = 0; y < 4000; y += 64) {
      assertThat(before.blocked(0, y, 500, 3999, y, 500)).isFalse();
    }
    Snapshot now = after(world, edit -> edit.fillHeights(2048, 2048, 1, 1, 1001));
    try (World again = World.openReadOnly(directory.resolve("w0"))) {
      for (Snapshot seeing : List.of(now, now, again.snapshot())) {
        assertThat(seeing.cast(0, 2048, 501, 1, 0, 0, 1e9)).isEqualTo(2047.5f);
        assertThat(seeing.cast(2048, 3999, 501, 0, -1, 0, 1e9)).isEqualTo(1950.5f);
        assertThat(before.cast(0, 2048, 501, 1, 0, 0, 1e9)).isNaN();
      }
    }
  }

  @Test
  void aMovedMeshIsHitWhereItNowIs() {
    World world = world(Grid.of(99, 99), edit -> edit.place(cube().at(10, 5, 0)));
    Snapshot before = world.snapshot();
    assertThat(before.cast(0, 5, 1, 1, 0, 0, 99)).isEqualTo(9);
    assertThat(after(world, edit -> edit.move(1, cube().at(20, 5, 0))).cast(0, 5, 1, 1, 0, 0, 99))
        .isEqualTo(19);
    assertThat(after(world, edit -> edit.remove(1)).cast(0, 5, 1, 1, 0, 0, 99)).isNaN();
    assertThat(before.cast(-1e7, 5, 1, 1, 0, 0, 1e8)).isEqualTo(1e7f + 9);
  }

  @Test
  void pointsOnSurfacesSeeAndAreSeen() {
    Snapshot now = after(world(Grid.of(99, 99), _ -> {}), edit -> edit.place(cube().at(10, 5, 0)));
    float[] zero = {0, 0, 0};
    float[] five = {5, 5, 5};
    boolean[] blocked = new boolean[3];
    Rays lines =
        Rays.between(zero, five, zero, new float[] {9, 20, 20}, five, new float[] {1, 1, 9});
    now.blocked(lines, blocked);
    assertThat(blocked).containsExactly(false, true, false);
    now.blocked(lines.withTarget(Rays.Target.TERRAIN), blocked, 1, 1);
    assertThat(blocked).containsOnly(false);
    assertThat(now.blocked(3, 3, 4, 3, 3, 0)).isFalse();
    assertThat(now.blocked(3, 3, 4, 3, 3, -0.01)).isTrue();
    assertThat(now.blocked(3, 3, 0, 3, 3, 0)).isFalse();
  }

  @Test
  void misuseIsRefused() {
    Snapshot now = level();
    float[] two = new float[2];
    Rays rays = Rays.of(two, two, two, two, two, two);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> now.cast(rays, Rays.Hits.of(new float[3])));
    assertThatIllegalArgumentException().isThrownBy(() -> rays.withRange(NaN));
    now.close();
    assertThatIllegalStateException().isThrownBy(() -> now.cast(rays, Rays.Hits.of(two)));
    assertThatIllegalStateException().isThrownBy(() -> now.blocked(0, 0, 1, 1, 1, 1));
  }
}
