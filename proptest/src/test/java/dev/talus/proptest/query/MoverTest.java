package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Box;
import dev.talus.Edit;
import dev.talus.Editor;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.Vectors;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Movers answer as the same placements do when they are stored. */
@Campaign
class MoverTest {
  private static final int TICKS = 6;

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  /** Movers, and what each should be, which a second world stores under an id of its own. */
  private static final class Fleet {
    final Movers movers = Movers.create();
    final SortedMap<Long, Placement> expected = new TreeMap<>();
    final Map<Long, Long> storedIds = new HashMap<>();
    final RandomTown town;
    final Random random;

    Fleet(RandomTown town) {
      this.town = town;
      random = town.random;
    }

    void add(Placement placement) {
      long id = movers.add(placement);
      expected.put(id, placement);
      storedIds.put(id, 100L + storedIds.size());
    }

    void addCrate() {
      int k = random.nextInt(town.xs.length);
      Placement crate = Placement.of(Mesh.box(2, 1, 1)).withTurn(random.nextDouble(360));
      add(crate.at(town.xs[k] + random.nextGaussian(), town.ys[k] + 0.1, random.nextDouble(6)));
    }

    /** A small move keeps the order of the movers' BVH, and a large one has it sorted again. */
    void moveSome(double metres) {
      long[] ids =
          expected.keySet().stream()
              .filter(_ -> random.nextInt(4) > 0)
              .mapToLong(id -> id)
              .toArray();
      boolean rotate = random.nextBoolean();
      double[][] p = new double[7][ids.length];
      for (int k = 0; k < ids.length; k++) {
        Placement old = expected.get(ids[k]);
        p[0][k] = old.x() + metres * random.nextGaussian();
        p[1][k] = old.y() + metres * random.nextGaussian();
        p[2][k] = random.nextDouble(-1, 4);
        for (int part = 3; part < 7; part++) {
          p[part][k] = random.nextGaussian();
        }
        Placement moved = old.at(p[0][k], p[1][k], p[2][k]);
        expected.put(
            ids[k], rotate ? moved.withRotation(p[3][k], p[4][k], p[5][k], p[6][k]) : moved);
      }
      if (random.nextBoolean()) {
        moveBackwardsOneByOne(ids, p, rotate);
      } else if (rotate) {
        movers.move(ids, Vectors.of(p[0], p[1], p[2]), Vectors.of(p[3], p[4], p[5], p[6]));
      } else {
        movers.move(ids, Vectors.of(p[0], p[1], p[2]));
      }
    }

    private void moveBackwardsOneByOne(long[] ids, double[][] p, boolean rotate) {
      for (int k = ids.length - 1; k >= 0; k--) {
        if (rotate) {
          movers.move(ids[k], p[0][k], p[1][k], p[2][k], p[3][k], p[4][k], p[5][k], p[6][k]);
        } else {
          movers.move(ids[k], p[0][k], p[1][k], p[2][k]);
        }
      }
    }

    void tick() {
      if (random.nextInt(3) == 0) {
        addCrate();
        long gone = List.copyOf(expected.keySet()).get(random.nextInt(expected.size()));
        movers.remove(gone);
        expected.remove(gone);
      }
      moveSome(random.nextInt(3) == 0 ? 8 : 0.05);
    }

    void storeIn(Edit edit) {
      edit.placements().tailMap(100L).keySet().forEach(edit::remove);
      expected.forEach((id, placement) -> edit.put(storedIds.get(id), placement));
    }
  }

  /** No snapshot is asked anything before the last tick, so each must have kept its poses. */
  @Property(seed = "74", tries = 6, shrinking = ShrinkingMode.OFF)
  void everyTicksSnapshotAnswersAsTheStoredTownDoes(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, 100);
    TownQueries queries = new TownQueries(town);
    Fleet fleet = new Fleet(town);
    int fixed = town.placements.size() / 2;
    town.placements.stream().skip(fixed).forEach(fleet::add);
    IntStream.range(0, town.random.nextInt(20, 400)).forEach(_ -> fleet.addCrate());
    Editor<RuntimeException> start =
        edit -> {
          town.shapeTerrain(edit);
          town.placements.subList(0, fixed).forEach(edit::place);
        };
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path().resolve("moving"), town.grid, start);
        World twin = World.create(scratch.path().resolve("stored"), town.grid, start)) {
      List<Snapshot> moving = new ArrayList<>();
      List<Snapshot> stored = new ArrayList<>();
      for (int tick = 0; tick < TICKS; tick++) {
        fleet.tick();
        assertThat(fleet.movers.size()).isEqualTo(fleet.expected.size());
        fleet.expected.forEach((id, p) -> assertThat(fleet.movers.placement(id)).isEqualTo(p));
        moving.add(world.snapshot(fleet.movers));
        twin.edit(fleet::storeIn);
        stored.add(twin.snapshot());
      }
      for (int tick = 0; tick < TICKS; tick++) {
        assertAlike(queries, moving.get(tick), stored.get(tick), fleet.storedIds);
      }
    }
  }

  private static void assertAlike(
      TownQueries queries, Snapshot moving, Snapshot stored, Map<Long, Long> storedIds) {
    List<List<Object>> answers = queries.all(moving, id -> storedIds.getOrDefault(id, id));
    Coverage.atLeast(
        10, "answers with a mover", answers.size(), k -> (Long) answers.get(k).getFirst() >= 100);
    List<List<Object>> expected = queries.all(stored, id -> id);
    // The one difference: in a walk, a stored placement does not push.
    int[] pushed = queries.pushedWalks(moving);
    assertThat(pushed.length).isLessThan(queries.count * 9 / 10);
    Arrays.stream(pushed).forEach(k -> expected.set(k, answers.get(k)));
    TownQueries.assertSame(answers, expected);
    assertThat(List.copyOf(moving.placements().values()))
        .isEqualTo(List.copyOf(stored.placements().values()));
    Box all = Box.of(-1e9, -1e9, 1e9, 1e9);
    assertThat(moving.triangles(all)).isEqualTo(stored.triangles(all));
  }

  @Example
  void aBodyFollowsALiftUpAndDown() throws IOException {
    Movers movers = Movers.create();
    long lift = movers.add(Placement.of(Mesh.box(4, 4, 0.5)));
    Stroll body = Stroll.at(20, 20, 0);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), Grid.of(65, 65))) {
      for (int tick = 0; tick <= 40; tick++) {
        float z = 0.25f * Math.min(tick, 40 - tick);
        movers.move(lift, 20, 20, z);
        try (Snapshot now = world.snapshot(movers)) {
          body = body.by(now, Walker.standard(), 0.01, 0);
        }
        assertThat(body.z()).isEqualTo(z + 0.25f);
      }
    }
  }

  @Example
  void noSnapshotHasHalfOfABatchOfMoves() throws IOException {
    Movers movers = Movers.create();
    Placement lift = Placement.of(Mesh.box(1, 1, 2));
    double[] xs = IntStream.range(0, 50).mapToDouble(k -> 2 * k).toArray();
    long[] ids = Arrays.stream(xs).mapToLong(x -> movers.add(lift.at(x, x, 0))).toArray();
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> motor =
        CompletableFuture.runAsync(
            () -> {
              double[] zs = new double[ids.length];
              for (int step = 0; !done.get(); step++) {
                Arrays.fill(zs, step % 1000);
                movers.move(ids, Vectors.of(xs, xs, zs));
              }
            });
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), Grid.of(129, 129))) {
      float[] tops = new float[ids.length];
      Set<Float> seen = new HashSet<>();
      while (seen.size() < 50 && !motor.isDone()) {
        try (Snapshot now = world.snapshot(movers)) {
          now.ground(Probe.collisionDown(), xs, xs, tops);
        }
        assertThat(tops[0]).isFinite().isPositive();
        assertThat(tops).containsOnly(tops[0]);
        seen.add(tops[0]);
      }
    } finally {
      done.set(true);
      motor.join();
    }
  }
}
