package dev.talus.proptest.query.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Hit;
import dev.talus.Shape;
import dev.talus.proptest.query.sweep.Yard.Face;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Sweeps, contacts and nearest surfaces against {@link SlowShape}. */
@Campaign
class SweepTest {
  private final Hit hit = new Hit();

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  private static void inYard(long seed, int cases, Consumer<Yard> check) throws IOException {
    boolean utm = seed % 3 == 0;
    try (Scratch scratch = new Scratch();
        Yard yard = new Yard(scratch.path(), seed, utm ? 388_096 : 0, utm ? 3_948_992 : 0)) {
      for (int n = 0; n < cases; n++) {
        check.accept(yard);
      }
    }
  }

  private boolean sweep(Yard yard, Shape shape, Point from, Point way, double range) {
    return yard.now.sweep(
        shape, from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), range, hit);
  }

  private Point point() {
    return new Point(hit.x(), hit.y(), hit.z());
  }

  private Point contactNormal() {
    return new Point(hit.contactNormalX(), hit.contactNormalY(), hit.contactNormalZ());
  }

  @Property(seed = "151", tries = 8, shrinking = ShrinkingMode.OFF)
  void aSweepEndsWhereTheShapeFirstTouches(@ForAll long seed) throws IOException {
    inYard(seed, 250, this::checkSweep);
  }

  private void checkSweep(Yard yard) {
    SlowShape shape = SlowShape.random(yard.random);
    Point any = Point.anyWay(yard.random);
    Point way =
        switch (yard.random.nextInt(6)) {
          case 0 -> new Point(0, 0, -1);
          case 1 -> new Point(Math.signum(any.x()), 0, 0);
          case 2, 3 -> new Point(any.x(), any.y(), any.z() / 8).unit();
          default -> any;
        };
    double back = yard.random.nextInt(4) == 0 ? yard.random.nextDouble(150) : 0;
    Point from = yard.spot().minus(way.times(back));
    double range = back + (yard.random.nextInt(4) == 0 ? 0.5 : 30);
    boolean found = sweep(yard, shape.shape(), from, way, range);
    double gap = yard.gap(shape, from);
    Coverage.atLeast(25, "hits from a clear start", found && gap > 2e-3);
    if (gap <= 2e-3) {
      assertThat(gap > -2e-3 || (hit.startedInside() && hit.distance() == 0)).isTrue();
      return;
    }
    double expected = Double.POSITIVE_INFINITY;
    for (Face face : yard.near(from, way, range, shape.size())) {
      expected =
          Math.min(expected, shape.sweep(from, way, Math.min(range, expected), face.corners()));
    }
    assertThat(found)
        .as(() -> shape + " from " + from + " along " + way)
        .isEqualTo(expected <= range);
    if (found) {
      assertThat(hit.startedInside()).isFalse();
      assertThat((double) hit.distance()).isCloseTo(expected, within(1e-4));
      Point centre = from.plus(way.times(expected));
      assertThat(yard.gap(shape, centre.minus(way.times(Math.min(expected, 1e-3))))).isPositive();
      assertOnSurface(yard, point(), hit.placement(), hit.material());
      assertThat(shape.gap(centre, List.of(point()))).isCloseTo(0, within(1e-4));
      Point normal = contactNormal();
      assertThat(normal.dot(way)).isNegative();
      assertThat(centre.minus(point()).dot(normal)).isCloseTo(shape.reach(normal), within(1e-4));
    }
  }

  private static void assertOnSurface(Yard yard, Point point, long placement, int material) {
    assertThat(yard.near(point, 1e-3))
        .anyMatch(
            face ->
                face.placement() == placement
                    && face.material() == material
                    && SlowShape.point().gap(point, face.corners()) < 1e-6);
  }

  /** Every leg but the first starts in touch with a surface, and runs along it. */
  @Property(seed = "152", tries = 5, shrinking = ShrinkingMode.OFF)
  void aShapeThatSlidesOnFromItsHitsNeverSinksIn(@ForAll long seed) throws IOException {
    inYard(
        seed,
        80,
        yard -> {
          SlowShape shape = SlowShape.random(yard.random);
          Point at = yard.spot();
          Point way = Point.anyWay(yard.random);
          boolean clear = yard.gap(shape, at) > 2e-3;
          int leg = 0;
          for (; clear && leg < 5 && sweep(yard, shape.shape(), at, way, 20); leg++) {
            assertThat(hit.startedInside()).isFalse();
            Coverage.atLeast(60, "legs that get somewhere", hit.distance() > 0);
            at = at.plus(way.times(hit.distance()));
            assertThat(yard.gap(shape, at)).isCloseTo(0, within(2e-3));
            way = way.minus(contactNormal().times(way.dot(contactNormal()))).unit();
          }
          Coverage.atLeast(10, "shapes that slide into a second surface", leg >= 2);
        });
  }

  @Property(seed = "153", tries = 6, shrinking = ShrinkingMode.OFF)
  void contactsSeparate(@ForAll long seed) throws IOException {
    inYard(seed, 200, this::checkContacts);
  }

  /** The shape is swept to a surface, and pushed on into it by less than its thickness. */
  private void checkContacts(Yard yard) {
    SlowShape shape = SlowShape.random(yard.random);
    Point at = yard.spot();
    Point way = Point.anyWay(yard.random);
    double push = yard.random.nextDouble(0.002, 0.019);
    double gap = yard.gap(shape, at);
    if (gap > 2e-3 || gap < -1e-6) {
      assertThat(Touches.of(yard.now, shape.shape(), at).isEmpty()).isEqualTo(gap > 0);
    }
    boolean pushed = gap > 2e-3 && sweep(yard, shape.shape(), at, way, 30);
    Coverage.atLeast(15, "shapes pushed into a surface", pushed);
    if (!pushed) {
      return;
    }
    at = at.plus(way.times(hit.distance() + push));
    List<Touches.One> contacts = Touches.of(yard.now, shape.shape(), at);
    assertThat(contacts)
        .isNotEmpty()
        .isSortedAccordingTo((a, b) -> Double.compare(b.depth(), a.depth()));
    assertThat(contacts.getFirst().depth()).isLessThan(push + 1e-5);
    if (shape.radius() > 0) {
      assertThat(contacts.getFirst().depth())
          .isCloseTo(Math.max(0, -yard.gap(shape, at)), within(1e-6));
    }
    for (Touches.One contact : contacts) {
      assertOnSurface(yard, contact.point(), contact.placement(), contact.material());
      assertThat(at.minus(contact.point()).dot(contact.normal()) + contact.depth())
          .isCloseTo(shape.reach(contact.normal()), within(1.1e-3));
    }
    for (int round = 0; round < 200 && contacts.getFirst().depth() > 1e-4; round++) {
      at = at.plus(contacts.getFirst().normal().times(contacts.getFirst().depth()));
      contacts = Touches.of(yard.now, shape.shape(), at);
    }
    SlowShape thinner =
        new SlowShape(
            shape.shape(),
            shape.core().stream().map(p -> p.times(0.98)).toList(),
            shape.radius() * 0.98);
    assertThat(yard.gap(thinner, at)).isPositive();
  }

  @Property(seed = "154", tries = 3, shrinking = ShrinkingMode.OFF)
  void aSphereOfNoRadiusIsARayAndATinyOneNearlySo(@ForAll long seed) throws IOException {
    inYard(
        seed,
        500,
        yard -> {
          Point from = yard.spot();
          Point way = Point.anyWay(yard.random);
          float ray = yard.now.cast(from.x(), from.y(), from.z(), way.x(), way.y(), way.z(), 90);
          Coverage.atLeast(30, "rays that hit", ray > 0);
          sweep(yard, Shape.sphere(0), from, way, 90);
          assertThat(hit.distance()).isEqualByComparingTo(ray);
          long placement = hit.placement();
          Point normal = contactNormal();
          assertThat(sweep(yard, Shape.sphere(2e-7), from, way, 90)).isEqualTo(ray >= 0);
          if (ray > 0) {
            assertThat(hit.distance()).isCloseTo(ray, within(1e-3f));
            assertThat(hit.placement()).isEqualTo(placement);
            assertThat(contactNormal().minus(normal).length()).isLessThan(1e-5);
          }
        });
  }

  @Property(seed = "155", tries = 3, shrinking = ShrinkingMode.OFF)
  void theNearestSurfaceIsTheNearestOfAllFaces(@ForAll long seed) throws IOException {
    inYard(
        seed,
        120,
        yard -> {
          Point at = yard.spot().plus(Point.anyWay(yard.random).times(yard.random.nextInt(3) * 9));
          assertThat(yard.now.nearest(at.x(), at.y(), at.z(), Double.POSITIVE_INFINITY, hit))
              .isTrue();
          double distance = hit.distance();
          double expected =
              yard.near(at, distance + 0.01).stream()
                  .mapToDouble(face -> SlowShape.point().gap(at, face.corners()))
                  .min()
                  .orElseThrow();
          assertThat(distance).isCloseTo(expected, within(1e-5));
          assertThat(point().plus(contactNormal().times(distance)).minus(at).length())
              .isLessThan(1e-4);
          assertOnSurface(yard, point(), hit.placement(), hit.material());
          assertThat(yard.now.nearest(at.x(), at.y(), at.z(), distance * 1.001, hit)).isTrue();
          assertThat(yard.now.nearest(at.x(), at.y(), at.z(), distance * 0.999, hit)).isFalse();
        });
  }
}
