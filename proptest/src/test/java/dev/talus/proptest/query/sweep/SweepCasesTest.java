package dev.talus.proptest.query.sweep;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Contacts;
import dev.talus.Grid;
import dev.talus.Hit;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Shape;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Sweeps and contacts with known answers. */
@Timeout(60)
class SweepCasesTest {
  private static final Point UP = new Point(0, 0, 1);
  private static final Point DOWN = new Point(0, 0, -1);
  private static final Point EAST = new Point(1, 0, 0);

  /** Each reaches 0.1 m below its centre. */
  private static final List<Shape> LOW_SHAPES =
      List.of(
          Shape.sphere(0.1),
          Shape.capsule(0.1, 0.7).withRotation(0, 1, 0, 1),
          Shape.box(0.3, 0.5, 0.2),
          Shape.box(0.3, 0.5, 0.2).withRotation(0, 0, 1, 3));

  @TempDir Path directory;
  private final Hit hit = new Hit();
  private World world;
  private Snapshot now;

  private void build(Grid grid, Placement... town) {
    world = World.create(directory, grid, edit -> List.of(town).forEach(edit::place));
    now = world.snapshot();
  }

  private void build(double ground, Placement... town) {
    build(Grid.of(300, 300).withDefaultHeight((float) ground), town);
  }

  @AfterEach
  void closeWorld() {
    if (world != null) {
      world.close();
    }
  }

  private float sweep(Shape shape, Point from, Point way, double range) {
    now.sweep(shape, from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), range, hit);
    return hit.distance();
  }

  private Point contactNormal() {
    return new Point(hit.contactNormalX(), hit.contactNormalY(), hit.contactNormalZ());
  }

  private static void assertNear(Point actual, Point expected) {
    assertThat(actual.minus(expected).length()).as("%s", actual).isFinite().isLessThan(1e-6);
  }

  /** Slides over, lands on and sinks into a level floor with a seam across the way at some x. */
  private void assertSeamless(double seam, double y, double floor) {
    for (Shape shape : LOW_SHAPES) {
      for (double gap : new double[] {0, 9e-4, -9e-4}) {
        assertThat(sweep(shape, new Point(seam - 1, y, floor + 0.1 + gap), EAST, 2)).isNaN();
      }
      for (int n = -80; n <= 80; n++) {
        double x = seam + n * 0.005;
        assertThat(sweep(shape, new Point(x, y, floor + 0.0995), EAST, 0.5)).isNaN();
        assertThat(sweep(shape, new Point(x, y, floor + 0.0995), new Point(1, 0, -1), 1)).isZero();
        assertNear(contactNormal(), UP);
        assertThat(sweep(shape, new Point(x - 3, y, floor + 4.1), new Point(3, 0, -4), 9))
            .isEqualTo(5);
        assertNear(contactNormal(), UP);
        assertThat(hit.normalZ()).isEqualTo(1);
        for (double depth : new double[] {0, 0.01, 0.09}) {
          List<Touches.One> contacts = Touches.of(now, shape, new Point(x, y, floor + 0.1 - depth));
          assertThat(contacts).hasSize(1);
          assertNear(contacts.getFirst().normal(), UP);
          assertThat(contacts.getFirst().depth()).isCloseTo(depth, within(1e-6));
        }
      }
    }
  }

  @Test
  void twoBoxesSideBySideHaveNoSeam() {
    Placement box = Placement.of(Mesh.box(2, 2, 2));
    build(-9, box.at(1, 1, 1), box.at(3, 1, 1));
    assertSeamless(2, 1, 2);
  }

  @Test
  void norHaveFourPagesOrTheTerrainAndASlab() {
    build(20, Placement.of(Mesh.box(4, 4, 1)).at(52, 52, 19.5));
    now = afterHole(50, 50);
    assertSeamless(128, 128, 20);
    assertSeamless(50, 52, 20);
    assertSeamless(54, 52, 20);
  }

  private Snapshot afterHole(int i, int j) {
    world.edit(edit -> edit.fillHoles(i, j, 4, 4, true));
    return world.snapshot();
  }

  @Test
  void aValleyGivesTheNormalsOfItsTwoSides() {
    build(0);
    world.edit(
        edit -> {
          edit.fillHeights(127, 0, 1, 300, 0.75f);
          edit.fillHeights(129, 0, 1, 300, 0.75f);
        });
    now = world.snapshot();
    for (Shape shape :
        List.of(Shape.sphere(0.5), Shape.capsule(0.5, 1), Shape.box(0.4, 0.4, 0.9))) {
      for (double y = 127; y < 129; y += 0.0625) {
        List<Touches.One> contacts = Touches.of(now, shape, new Point(128.01, y, 0.55));
        assertThat(contacts).hasSize(2);
        assertNear(contacts.get(0).normal(), new Point(-0.6, 0, 0.8));
        assertNear(contacts.get(1).normal(), new Point(0.6, 0, 0.8));
      }
    }
  }

  @Test
  void aTallBoxSunkOverAVertexLeavesUpwards() {
    build(0);
    List<Touches.One> contacts = Touches.of(now, Shape.box(0.2, 0.2, 2), new Point(9, 9, 0.5));
    assertThat(contacts).hasSize(1);
    assertNear(contacts.getFirst().normal(), UP);
    assertThat(contacts.getFirst().depth()).isEqualTo(0.5);
  }

  @Test
  void touchingIsNotOverlapping() {
    build(20);
    Shape ball = Shape.sphere(0.5);
    for (double z : new double[] {20.5, 20.5009, 20.4991}) {
      assertThat(sweep(ball, new Point(10, 10, z), UP, 99)).isNaN();
      assertThat(sweep(ball, new Point(10, 10, z), EAST, 99)).isNaN();
      assertThat(sweep(ball, new Point(10, 10, z), DOWN, 99)).isZero();
      assertThat(hit.startedInside()).isFalse();
    }
    assertThat(sweep(ball, new Point(10, 10, 20.498), UP, 99)).isZero();
    assertThat(hit.startedInside()).isTrue();
  }

  @Test
  void aConvexEdgeHasBothNormals() {
    build(-9, Placement.of(Mesh.box(4, 4, 1)).at(7, 0, 0.5));
    assertThat(sweep(Shape.sphere(0.5), new Point(4.7, 0, 3), DOWN, 99)).isEqualTo(1.6f);
    assertNear(new Point(hit.x(), hit.y(), hit.z()), new Point(5, 0, 1));
    assertNear(contactNormal(), new Point(-0.6, 0, 0.8));
    assertNear(new Point(hit.normalX(), hit.normalY(), hit.normalZ()), UP);
    assertThat(hit.placement()).isEqualTo(1);
  }

  @Test
  void aCapsuleGrazesAnEdgeWithItsCap() {
    Buildings sign =
        new Buildings().triangle(Buildings.p(5, -1, 1), Buildings.p(5, 1, 1), Buildings.p(5, 0, 0));
    build(-9, sign.placed());
    Shape capsule = Shape.capsule(0.5, 3);
    assertThat(sweep(capsule, new Point(0, 0, 2.4), EAST, 99)).isEqualTo(4.7f);
    assertThat(sweep(capsule, new Point(0, 0, 2.499), EAST, 99))
        .isFinite()
        .isCloseTo(4.968393f, within(1e-6f));
    assertThat(sweep(capsule, new Point(0, 0, 2.501), EAST, 99)).isNaN();
  }

  @Test
  void hugeTrianglesAndDistantStartsLoseNoDigits() {
    build(-9, new Buildings().floor(-2000, -2000, 2000, 2000, 0).placed());
    assertThat(sweep(Shape.sphere(0.25), new Point(1900, 1800, 10), DOWN, 99)).isEqualTo(9.75f);
    assertNear(contactNormal(), UP);
    sweep(Shape.sphere(0.5), new Point(-1e8, 0, 0.3), EAST, Double.POSITIVE_INFINITY);
    assertNear(contactNormal(), new Point(-0.8, 0, 0.6));
  }

  @Test
  void anAxisThatPiercesTheFloorHasADepthAndANormal() {
    build(0);
    for (double x : new double[] {9, 9.5, 9.3}) {
      List<Touches.One> contacts = Touches.of(now, Shape.capsule(0.3, 1.8), new Point(x, 9, 0.5));
      assertThat(contacts).hasSize(1);
      assertThat(contacts.getFirst().depth()).isCloseTo(0.4, within(1e-6));
      assertNear(contacts.getFirst().normal(), UP);
    }
  }

  @Test
  @Timeout(10)
  void aSweepAcrossAHugeWorldDoesNotVisitItsCells() {
    build(Grid.activeWorlds());
    for (int n = 0; n < 1000; n++) {
      assertThat(sweep(Shape.sphere(50), new Point(-3e5, n, 51), new Point(1, 0.7, 0), 1e9))
          .isNaN();
    }
  }

  @Test
  void filtersApplyToEveryQuery() {
    Placement box = Placement.of(Mesh.box(2, 2, 2));
    build(0, box.at(9, 9, 6).withLayers(2), box.at(9, 9, 3));
    Shape ball = Shape.sphere(0.5);
    Point above = new Point(9, 9, 9);
    assertThat(sweep(ball, above, DOWN, 99)).isEqualTo(1.5f);
    hit.setLayers(1);
    assertThat(sweep(ball, above, DOWN, 99)).isEqualTo(4.5f);
    hit.setIgnored(2);
    assertThat(sweep(ball, above, DOWN, 99)).isEqualTo(8.5f);
    assertThat(now.nearest(9, 9, 9, 99, hit) && hit.distance() == 9).isTrue();
    assertThat(now.cast(9, 9, 9, 0, 0, -1, 99, hit) && hit.distance() == 9).isTrue();
    hit.setTarget(Rays.Target.TOWN);
    assertThat(sweep(ball, above, DOWN, 99)).isNaN();

    float[] nines = {9, 9, 9};
    float[] zs = {7.2f, 4.2f, 0.2f};
    int[] counts = new int[3];
    Contacts all = Contacts.of(1, counts, new float[3]);
    now.contacts(
        ball, Vectors.of(nines, nines, zs), all.withLayers(1).withIgnored(new long[] {0, 2, 0}));
    assertThat(counts).containsExactly(0, 0, 1);
    now.contacts(ball, Vectors.of(nines, nines, zs), all.withTarget(Rays.Target.TOWN));
    assertThat(counts).containsExactly(1, 1, 0);
  }

  @Test
  void aProbeFillsAHit() {
    build(0, Placement.of(Mesh.box(2, 2, 2)).at(9, 9, 1));
    assertThat(now.ground(Probe.collisionUp(), 9, 9, 5, hit)).isTrue();
    assertThat(List.of(hit.z(), hit.distance(), hit.normalZ(), hit.placement()))
        .isEqualTo(List.of(2.0, 3f, 1f, 1L));
    assertThat(now.ground(Probe.collisionUp(), -9, 9, 5, hit)).isFalse();
  }

  @Test
  void whatIsNotANumberMissesInItsOwnLaneOnly() {
    build(0, Placement.of(Mesh.box(2, 2, 2)).at(9, 9, -5));
    float nan = Float.NaN;
    float[] xs = {nan, 9, 9, 9, 9, 9, 1e30f, 9};
    float[] nines = {9, 9, 9, 9, 9, 9, 9, 9};
    float[] zero = new float[8];
    float[] dzs = {-1, 0, nan, -1, -1, -1, -1, -1};
    float[] ranges = {99, 99, 99, -1, 99, 99, 99, 99};
    float[] ws = {1, 1, 1, 1, 0, nan, 1, 5};
    float[] out = new float[8];
    int[] counts = new int[8];
    for (Shape shape : List.of(Shape.box(1, 1, 2), Shape.capsule(0.3, 2))) {
      Shape turned = shape.withRotations(Vectors.of(zero, zero, zero, ws));
      now.sweep(
          turned, Rays.of(xs, nines, nines, zero, zero, dzs).withRanges(ranges), Rays.Hits.of(out));
      assertThat(out).containsExactly(nan, nan, nan, nan, nan, nan, nan, 8);
      now.contacts(turned, Vectors.of(xs, nines, zero), Contacts.of(1, counts, out));
      assertThat(counts).containsExactly(0, 1, 1, 1, 0, 0, 0, 1);
    }
    now.nearest(Rays.around(Vectors.of(xs, nines, nines)).withRanges(ranges), Rays.Hits.of(out));
    assertThat(out).containsExactly(nan, 9, 9, nan, 9, 9, nan, 9);
  }

  @Test
  void misuseIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shape.sphere(-1))
        .withMessageContaining("radius");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shape.box(1, NaN, 1))
        .withMessageContaining("NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Shape.capsule(1, 1.9))
        .withMessageContaining("caps");
    assertThatIllegalArgumentException().isThrownBy(() -> Shape.sphere(1).withRotation(0, 0, 0, 0));
    build(0);
    float[] two = new float[2];
    assertThatExceptionOfType(IndexOutOfBoundsException.class)
        .isThrownBy(
            () ->
                now.contacts(
                    Shape.sphere(1), Vectors.of(two, two, two), Contacts.of(2, new int[2], two)));
    now.close();
    assertThatIllegalStateException().isThrownBy(() -> sweep(Shape.sphere(1), UP, DOWN, 1));
  }
}
