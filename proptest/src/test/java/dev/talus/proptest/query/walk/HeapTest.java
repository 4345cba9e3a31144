package dev.talus.proptest.query.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Grid;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.Walker.State;
import dev.talus.World;
import dev.talus.io.MeshFiles;
import dev.talus.proptest.query.Soup;
import dev.talus.proptest.query.Soup.Vec;
import dev.talus.proptest.query.Stage;
import dev.talus.proptest.query.Stroll;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Effort;
import dev.talus.proptest.support.Shared;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Random bodies in random heaps and in a real model: none tunnels, overlaps or is trapped. */
@Campaign
class HeapTest extends Stage {
  private static final Grid FIELD = Grid.of(201, 201).withOrigin(-100, -100);
  private static final Walker PERSON = Walker.standard();
  private static final int BODIES = 500;
  private static final int TICKS = 20;

  /** With 500 bodies a round, the three tests of the long form send 100,000. */
  private static final int ROUNDS = Integer.getInteger("talus.heaps", Effort.size(1, 80));

  private final Random random = new Random(Effort.seed());
  private final Map<String, List<String>> faults = new TreeMap<>();
  private int hindered;
  private int ticks;
  private int stepsTakenBack;

  private void requireNothingWentWrong() {
    Map<String, String> firsts = new TreeMap<>();
    faults.forEach(
        (kind, all) ->
            firsts.put(
                all.size() + " " + kind,
                "\n" + String.join("\n", all.subList(0, Math.min(4, all.size()))) + "\n"));
    assertThat(firsts).isEmpty();
    assertThat(hindered).as("ticks that met something").isGreaterThan(ticks / 50);
  }

  private void require(boolean holds, String fault, Object... details) {
    if (!holds) {
      faults.computeIfAbsent(fault, _ -> new ArrayList<>()).add(List.of(details).toString());
    }
  }

  private World heap(List<Placement> pieces) {
    return world(FIELD, edit -> pieces.forEach(edit::place));
  }

  @Test
  void walkersInHeaps() {
    for (int round = 0; round < ROUNDS; round++) {
      try (World world = heap(Heap.random(random, 90, 0, 0))) {
        walk(world, new Vec(0, 0, 0), 8);
      }
    }
    requireNothingWentWrong();
    assertThat(stepsTakenBack).as("steps that had to be taken back").isGreaterThan(ticks / 10);
  }

  @Test
  void jumpersInHeapsWithMovers() {
    for (int round = 0; round < ROUNDS; round++) {
      try (World world = heap(Heap.random(random, 60, 0, 0))) {
        jump(world, Heap.random(random, 15, 0, 0), new Vec(0, 0, 0), 8);
      }
    }
    requireNothingWentWrong();
  }

  @Test
  void bothInARealModel() throws IOException {
    Placement model = Placement.of(MeshFiles.read(Shared.file("fixtures/meshes/nav_test.obj")));
    try (World world = heap(List.of(model.at(0, 0, 3)))) {
      Vec middle = new Vec(17, 7, 0);
      for (int round = 0; round < Math.max(1, ROUNDS / 4); round++) {
        walk(world, middle, 35);
        jump(world, List.of(), middle, 35);
      }
    }
    requireNothingWentWrong();
  }

  private Vec somewhere(Vec middle, double half, double z) {
    return middle.plus(new Vec(random.nextDouble(-half, half), random.nextDouble(-half, half), z));
  }

  private Vec way(double longest) {
    double turn = random.nextDouble(2 * Math.PI);
    return new Vec(Math.cos(turn), Math.sin(turn), 0).times(random.nextDouble(0.02, longest));
  }

  private static Vec at(Stroll body) {
    return new Vec(body.x(), body.y(), body.z());
  }

  /** Half of the bodies go down no drop, so they must be able to take back every step. */
  private void walk(World world, Vec middle, double half) {
    try (Snapshot now = world.snapshot()) {
      Soup soup = new Soup().with(now.placements());
      for (int sent = 0; sent < BODIES; ) {
        Walker walker = sent % 2 == 0 ? PERSON : PERSON.withDeepestDrop(0);
        Vec start = somewhere(middle, half, 50);
        Stroll body = Stroll.at(start.x(), start.y(), start.z()).by(now, walker, 0, 0);
        BodyJudge judge = new BodyJudge(soup, walker, start, 3.5);
        // A body that is put into something is not expected to fit, so each starts well clear.
        if (!new BodyJudge(
                soup,
                walker.withRadius(0.31).withStep(0.1).withHeight(1.81).withSteepestSlope(0),
                start,
                1)
            .overlaps(at(body))) {
          wander(now, walker, judge, body);
          sent++;
        }
      }
    }
  }

  private void wander(Snapshot now, Walker walker, BodyJudge judge, Stroll start) {
    Stroll body = start;
    Vec way = way(0.15);
    for (int tick = 0; tick < TICKS; tick++) {
      way = tick % 8 == 7 ? way(0.15) : way;
      Stroll next = body.by(now, walker, way.x(), way.y());
      check(judge, at(body), at(next), way);
      require(!judge.overlaps(at(next)), "overlapping", body, way, next);
      hindered += next.stop() == Walker.Stop.NONE ? 0 : 1;
      if (walker.deepestDrop() == 0 && !judge.isBySlope(at(body)) && !judge.isBySlope(at(next))) {
        require(findsAWayBack(now, walker, next, body), "cannot return", body, way, next);
        stepsTakenBack++;
      }
      body = next;
    }
    require(
        body.z() < start.z() - walker.step()
            || canLeave(now, walker, body)
            || !canLeave(now, walker, start)
            || judge.isBySlope(at(body)),
        "trapped",
        start,
        body);
  }

  /** Mostly that is straight back. From the rim of a gap it may be round about. */
  private static boolean findsAWayBack(Snapshot now, Walker walker, Stroll from, Stroll to) {
    Queue<Stroll> open = new ArrayDeque<>(List.of(from));
    Set<List<Long>> seen = new HashSet<>();
    while (!open.isEmpty() && seen.size() < 20_000) {
      Stroll body = open.remove();
      if (Math.hypot(body.x() - to.x(), body.y() - to.y()) < 0.5
          && returns(now, walker, body, to)) {
        return true;
      }
      for (int n = 0; n < 12; n++) {
        Stroll next =
            body.by(
                now, walker, 0.05 * Math.cos(n * Math.PI / 6), 0.05 * Math.sin(n * Math.PI / 6));
        if (seen.add(
            List.of(
                Math.round(next.x() * 30),
                Math.round(next.y() * 30),
                (long) Math.round(next.z() * 10)))) {
          open.add(next);
        }
      }
    }
    return false;
  }

  /** It goes back at another speed than it came. */
  private static boolean returns(Snapshot now, Walker walker, Stroll from, Stroll to) {
    Stroll body = from;
    for (int tick = 0; tick < 20; tick++) {
      Vec way = new Vec(to.x() - body.x(), to.y() - body.y(), 0);
      if (way.length() < 0.003) {
        return true;
      }
      way = way.times(Math.min(1, 0.03 / way.length()));
      body = body.by(now, walker, way.x(), way.y());
    }
    return false;
  }

  private static boolean canLeave(Snapshot now, Walker walker, Stroll from) {
    for (int n = 0; n < 64; n++) {
      double turn = n * 2.39996;
      Stroll body = from.by(now, walker, Math.cos(turn), Math.sin(turn));
      if (Math.hypot(body.x() - from.x(), body.y() - from.y()) > 0.1) {
        return true;
      }
    }
    return false;
  }

  private void check(BodyJudge judge, Vec from, Vec to, Vec way) {
    Vec belt = new Vec(0, 0, 1.3);
    ticks++;
    require(to.z() >= 0, "under the terrain", from, way, to);
    require(!judge.crosses(from.plus(belt), to.plus(belt)), "tunnelled", from, way, to);
  }

  private void jump(World world, List<Placement> moving, Vec middle, double half) {
    Movers movers = Movers.create();
    long[] ids = moving.stream().mapToLong(movers::add).toArray();
    List<Vec> drifts =
        moving.stream()
            .map(_ -> way(0.1).plus(new Vec(0, 0, random.nextDouble(-0.05, 0.1))))
            .toList();
    double[][] at = new double[3][BODIES];
    double[][] by = new double[3][BODIES];
    State[] states = new State[BODIES];
    Walker.Bodies bodies = Walker.Bodies.of(at[0], at[1], at[2]).withStates(states);
    BodyJudge[] judges = new BodyJudge[BODIES];
    try (Snapshot now = world.snapshot()) {
      Soup soup = new Soup().with(now.placements());
      for (int k = 0; k < BODIES; k++) {
        Vec start = somewhere(middle, half, 50);
        Vec way = way(0.15);
        at[0][k] = start.x();
        at[1][k] = start.y();
        at[2][k] = start.z();
        by[0][k] = way.x();
        by[1][k] = way.y();
        by[2][k] = -100;
      }
      try (Snapshot first = world.snapshot(movers)) {
        first.move(PERSON, bodies, new double[BODIES], new double[BODIES], by[2]);
      }
      for (int k = 0; k < BODIES; k++) {
        judges[k] = new BodyJudge(soup, PERSON, new Vec(at[0][k], at[1][k], 0), 6);
        by[2][k] = 0;
      }
    }
    for (int tick = 1; tick <= TICKS; tick++) {
      Map<Long, Placement> poses = new HashMap<>();
      for (int n = 0; n < ids.length; n++) {
        Placement piece = moving.get(n);
        Vec to = drifts.get(n).times(tick).plus(new Vec(piece.x(), piece.y(), piece.z()));
        movers.move(ids[n], to.x(), to.y(), to.z());
        poses.put(ids[n], piece.at(to.x(), to.y(), to.z()));
      }
      double[][] was = {at[0].clone(), at[1].clone(), at[2].clone()};
      for (int k = 0; k < BODIES; k++) {
        boolean jumps = random.nextInt(6) == 0;
        by[2][k] = (states[k] != State.GROUNDED ? by[2][k] : jumps ? 0.25 : 0) - 0.03;
      }
      try (Snapshot now = world.snapshot(movers)) {
        now.move(PERSON, bodies, by[0], by[1], by[2]);
      }
      Soup moved = new Soup().with(poses);
      for (int k = 0; k < BODIES; k++) {
        Vec from = new Vec(was[0][k], was[1][k], was[2][k]);
        Vec to = new Vec(at[0][k], at[1][k], at[2][k]);
        check(judges[k], from, to, new Vec(by[0][k], by[1][k], by[2][k]));
        hindered += Math.abs(to.x() - from.x() - by[0][k]) > 1e-6 ? 1 : 0;
        BodyJudge ofMovers = new BodyJudge(moved, PERSON, to, 1);
        if (states[k] == State.CRUSHED) {
          require(to.equals(from) && !moving.isEmpty(), "crushed wrongly", from, to);
        } else {
          require(!ofMovers.with(judges[k]).overlaps(to), "overlapping", from, to);
        }
      }
    }
  }

  /** A large batch is also run in another order than small ones are. */
  @Test
  void theSameHappensAtUtmCoordinatesAndInBatchesOfAnySize() {
    double[][] near = endsAround(0, 0, 5000);
    assertThat(endsAround(0, 0, 100)).isDeepEqualTo(near);
    double[][] far = endsAround(388_096, 3_948_992, 5000);
    for (int axis = 0; axis < 3; axis++) {
      assertThat(far[axis]).containsExactly(near[axis], within(2e-3));
    }
    requireNothingWentWrong();
  }

  private double[][] endsAround(double x, double y, int batch) {
    Random same = new Random(5);
    List<Placement> pieces = Heap.random(same, 60, x, y);
    int count = 5000;
    double[] xs = same.doubles(count, -8, 8).map(east -> x + east).toArray();
    double[] ys = same.doubles(count, -8, 8).map(north -> y + north).toArray();
    double[] zs = same.doubles(count, 6, 7).toArray();
    double[] dxs = same.doubles(count, -1, 1).toArray();
    double[] dys = same.doubles(count, -1, 1).toArray();
    double[] dzs = same.doubles(count, -20, -5).toArray();
    Walker.Stop[] stops = new Walker.Stop[count];
    Walker.Bodies bodies = Walker.Bodies.of(xs, ys, zs).withStops(stops);
    Grid grid = FIELD.withOrigin(x - 100, y - 100);
    try (Snapshot now = world(grid, edit -> pieces.forEach(edit::place)).snapshot()) {
      for (int from = 0; from < count; from += batch) {
        now.move(PERSON, bodies, dxs, dys, dzs, from, batch);
      }
    }
    for (int k = 0; k < count; k++) {
      xs[k] -= x;
      ys[k] -= y;
      hindered += stops[k] == Walker.Stop.NONE ? 0 : 1;
    }
    ticks += count;
    return new double[][] {xs, ys, zs};
  }
}
