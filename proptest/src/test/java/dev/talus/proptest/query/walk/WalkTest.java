package dev.talus.proptest.query.walk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Collision;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.Walker.Stop;
import dev.talus.World;
import dev.talus.proptest.query.RandomTown;
import dev.talus.proptest.query.Soup;
import dev.talus.proptest.query.Soup.Face;
import dev.talus.proptest.query.Soup.Vec;
import dev.talus.proptest.query.Stroll;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Walking in random towns, checked against every triangle. */
@Campaign
class WalkTest {
  private static final int TICKS = 300;

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  /** Ticks are shorter than a stride here, so that the whole path can be followed. */
  @Property(seed = "64", tries = 4, shrinking = ShrinkingMode.OFF)
  void noPathCrossesAWallOrAFloor(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 24);
    Walker walker = town.someWalker();
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build);
        Snapshot now = world.snapshot()) {
      Soup soup = new Soup().with(now.placements());
      soup.faces.removeIf(face -> !face.stopsWalkers());
      for (int k = 0; k < town.xs.length; k++) {
        Stroll body = Stroll.at(town.xs[k], town.ys[k], town.zs[k]).by(now, walker, 0, 0);
        boolean starts = body.stop() == Stop.NONE && isClear(now, soup, walker, body);
        Coverage.atLeast(25, "bodies that start in the clear", starts);
        if (starts) {
          List<Stroll> path = wander(now, soup, walker, body, town);
          Coverage.atLeast(
              25, "ticks that move", TICKS, n -> path.get(n + 1).x() != path.get(n).x());
          Coverage.atLeast(2, "ticks at a wall", TICKS, n -> path.get(n + 1).stop() == Stop.WALL);
        }
      }
    }
  }

  /** Returns where the body was at the start and after each tick. */
  private static List<Stroll> wander(
      Snapshot now, Soup soup, Walker walker, Stroll body, RandomTown town) {
    List<Stroll> path = new ArrayList<>(List.of(body));
    Vec way = new Vec(0, 0, 0);
    for (int tick = 0; tick < TICKS; tick++) {
      if (tick % 100 == 0) {
        Face goal =
            soup.faces.isEmpty() ? null : soup.faces.get(town.random.nextInt(soup.faces.size()));
        way = goal == null ? new Vec(1, 1, 0) : goal.a().minus(at(body, 0));
        way = new Vec(way.x(), way.y(), 0).unit().times(walker.radius() / 2.1);
      }
      Stroll next = body.by(now, walker, way.x(), way.y());
      Supplier<String> move = describe(walker, body, way, next);
      assertThat(next.z()).as(move).isFinite();
      assertThat(isClear(now, soup, walker, next)).as(move).isTrue();
      // A slide round a corner is bent, but by far less than the radius.
      double belt = Math.max(body.z(), next.z()) + walker.step() + 0.01;
      if (belt < Math.min(body.z(), next.z()) + walker.height() && next.stop() == Stop.NONE) {
        assertThat(soup.between(at(body, belt), at(next, belt))).as(move).isEmpty();
      }
      assertThat(soup.between(at(next, next.z() + walker.step() + 0.01), at(next, belt + 0.01)))
          .as(move)
          .isEmpty();
      if (body.z() >= now.height(body.x(), body.y())) {
        assertThat(next.z() < now.height(next.x(), next.y()) - walker.step()).as(move).isFalse();
      }
      assertThat(Math.hypot(next.x() - body.x(), next.y() - body.y()))
          .as(move)
          .isLessThan(way.length() + 1e-6);
      body = next;
      path.add(next);
    }
    return path;
  }

  private static Supplier<String> describe(Walker walker, Stroll from, Vec way, Stroll to) {
    return () -> walker + " from " + from + " by " + way + " to " + to;
  }

  private static Vec at(Stroll body, double z) {
    return new Vec(body.x(), body.y(), z);
  }

  /** Whether nothing crosses the body's axis between its step and its head. */
  private static boolean isClear(Snapshot now, Soup soup, Walker walker, Stroll body) {
    double knee = body.z() + walker.step() + 0.002;
    double head = body.z() + walker.height() - 0.002;
    float terrain = now.height(body.x(), body.y());
    return !(terrain > knee && terrain < head)
        && soup.between(at(body, knee), at(body, head)).isEmpty();
  }

  /** The pen is a ring of one-sided sheets, placed one by one, with a random town inside. */
  @Property(seed = "65", tries = 4, shrinking = ShrinkingMode.OFF)
  void nobodyLeavesAPenOrSinksThroughItsFloorAtAnySpeed(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 40);
    Random random = town.random;
    Walker walker = town.someWalker();
    Vec centre = new Vec(town.grid.originX() + 45, town.grid.originY() + 45, 0);
    int sides = random.nextInt(3, 30);
    Placement floor = new Buildings().floor(-99, -99, 99, 99, 1.5).placed();
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build)) {
      world.edit(
          edit -> {
            edit.place(floor.at(centre.x(), centre.y(), 0));
            for (int n = 0; n < sides; n++) {
              edit.place(side(sides).at(centre.x(), centre.y(), 0).withTurn(360.0 * n / sides));
            }
          });
      try (Snapshot now = world.snapshot()) {
        for (int k = 0; k < town.xs.length; k++) {
          Stroll body = Stroll.at(centre.x() + k % 7, centre.y() + k % 5, 1.5 + k % 9);
          for (int tick = 0; tick < 12; tick++) {
            double speed = Math.pow(10, random.nextDouble(-2, 2.5));
            body =
                body.by(now, walker, speed * random.nextGaussian(), speed * random.nextGaussian());
            assertThat(body.z()).isFinite().isGreaterThanOrEqualTo(1.5f);
            double gap = gapToThePen(at(body, 0).minus(centre), sides);
            assertThat(gap).isFinite().isGreaterThan(0.04);
            Coverage.atLeast(5, "ticks that end at the pen", gap < walker.radius() + 0.01);
          }
        }
      }
    }
  }

  private static Placement side(int sides) {
    double half = 10 * Math.tan(Math.PI / sides);
    return new Buildings()
        .quad(
            Buildings.p(10, -half, -9),
            Buildings.p(10, half, -9),
            Buildings.p(10, half, 99),
            Buildings.p(10, -half, 99))
        .placed()
        .withCollision(Collision.WALL);
  }

  /** Metres to the nearest side, which are negative outside. */
  private static double gapToThePen(Vec position, int sides) {
    double gap = Double.POSITIVE_INFINITY;
    for (int n = 0; n < sides; n++) {
      double angle = 2 * Math.PI * n / sides;
      gap = Math.min(gap, 10 - position.dot(new Vec(Math.cos(angle), Math.sin(angle), 0)));
    }
    return gap;
  }
}
