package dev.talus.proptest.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Collision;
import dev.talus.Footing;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Probe.Mode;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Answers;
import dev.talus.proptest.support.Buildings;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Poses;
import dev.talus.proptest.support.Scratch;
import dev.talus.proptest.support.VectorCode;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Probes on random towns. */
@Campaign
class ProbeTest {
  private static final int POINTS = 300;

  @BeforeContainer
  static void useTheVectorKernels() {
    VectorCode.require();
  }

  private static void inRandomTown(long seed, BiConsumer<World, RandomTown> check)
      throws IOException {
    RandomTown town = new RandomTown(seed, POINTS);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build)) {
      check.accept(world, town);
    }
  }

  private static float[] levels(World world, RandomTown town, Probe probe) {
    float[] levels = new float[town.xs.length];
    try (Snapshot now = world.snapshot()) {
      now.ground(probe, town.xs, town.ys, town.zs, levels);
    }
    return levels;
  }

  @Property(seed = "11", tries = 20)
  void everyModeMatchesTheBruteForceReference(@ForAll long seed) throws IOException {
    inRandomTown(
        seed,
        (world, town) -> {
          try (Snapshot now = world.snapshot()) {
            TownReference reference = new TownReference(now.placements(), now::height);
            for (Mode mode : Mode.values()) {
              assertMatches(now, town, town.probe.withMode(mode), reference);
            }
          }
        });
  }

  static void assertMatches(Snapshot now, RandomTown town, Probe probe, TownReference reference) {
    int points = town.xs.length;
    float[] levels = new float[points];
    float[][] normals = new float[3][points];
    int[] materials = new int[points];
    long[] ids = new long[points];
    Footing footing =
        Footing.of(levels)
            .withNormals(normals[0], normals[1], normals[2])
            .withMaterials(materials)
            .withPlacements(ids);
    now.ground(probe, town.xs, town.ys, town.zs, footing, 0, points);
    if (probe.mode() != Mode.PRIMARY) {
      Coverage.atLeast(1, probe.mode() + " on a mesh", points, k -> ids[k] != Placement.NONE);
    }
    Answers bare = Answers.batched(now, town.xs, town.ys);
    for (int k = 0; k < points; k++) {
      int n = k;
      Supplier<String> where =
          () -> probe + " at " + town.xs[n] + ", " + town.ys[n] + ", " + town.zs[n];
      TownReference.Level level = reference.ground(probe, town.xs[k], town.ys[k], town.zs[k]);
      assertThat((double) levels[k]).as(where).isCloseTo(level.z(), within(2e-4));
      assertThat(ids[k])
          .as(where)
          .isEqualTo(level.face() == null ? Placement.NONE : level.face().placement);
      float[] normal = {normals[0][k], normals[1][k], normals[2][k]};
      if (level.face() == null) {
        assertThat(normal).as(where).isEqualTo(new float[] {bare.nx[k], bare.ny[k], bare.nz[k]});
        assertThat(materials[k]).as(where).isEqualTo(bare.materials[k]);
      } else if (probe.width() == 0 && probe.mode() != Mode.UPAV) {
        // Otherwise two faces of a placement can tie, and either is right.
        assertThat(materials[k]).as(where).isEqualTo(level.face().material);
        for (int axis = 0; axis < 3; axis++) {
          assertThat((double) normal[axis])
              .as(where)
              .isCloseTo(level.face().normal[axis], within(1e-6));
        }
      }
    }
  }

  @Property(seed = "12", tries = 15)
  void upIsBetweenTheTerrainAndDown(@ForAll long seed) throws IOException {
    inRandomTown(
        seed,
        (world, town) -> {
          Probe probe = town.probe.withHeightMaximum(Double.POSITIVE_INFINITY);
          float[] terrain = levels(world, town, probe);
          float[] up = levels(world, town, probe.withMode(Mode.UP));
          float[] down = levels(world, town, probe.withMode(Mode.DOWN));
          Coverage.atLeast(1, "UP above the terrain", POINTS, k -> up[k] > terrain[k]);
          Coverage.atLeast(1, "UP below DOWN", POINTS, k -> up[k] < down[k]);
          for (int k = 0; k < POINTS; k++) {
            if (!Float.isNaN(terrain[k])) {
              assertThat(down[k]).isFinite();
              assertThat(up[k]).isBetween(terrain[k], down[k]);
            }
          }
        });
  }

  @Property(seed = "13", tries = 8)
  void wallsAndDistantMeshesLeaveEveryModeAtTheTerrain(@ForAll long seed) throws IOException {
    inRandomTown(
        seed,
        (world, town) -> {
          requireMeshesUnderSomePoints(world, town);
          world.edit(
              edit ->
                  edit.placements()
                      .forEach(
                          (id, p) -> {
                            // To both sides, so that the points are amid the town and not outside
                            // it.
                            double away = id % 4 == 0 ? 90 : -90_000;
                            edit.move(
                                id,
                                id % 2 == 0
                                    ? p.at(p.x() + away, p.y() + away, p.z())
                                    : p.withCollision(Collision.WALL));
                          }));
          int[] terrain = Landscapes.bits(levels(world, town, Probe.primary()));
          for (Mode mode : Mode.values()) {
            assertThat(Landscapes.bits(levels(world, town, town.probe.withMode(mode))))
                .isEqualTo(terrain);
          }
        });
  }

  @Property(seed = "14", tries = 10)
  void theOrderOfTrianglesAndCornersChangesNoBit(@ForAll long seed) throws IOException {
    inRandomTown(
        seed,
        (world, town) -> {
          requireMeshesUnderSomePoints(world, town);
          int[][] before = allModes(world, town);
          world.edit(
              edit -> {
                for (Map.Entry<Long, Placement> entry : edit.placements().reversed().entrySet()) {
                  Placement p = entry.getValue();
                  edit.remove(entry.getKey());
                  edit.place(Poses.withMesh(p, Buildings.shuffled(p.mesh(), town.random)));
                }
              });
          assertThat(allModes(world, town)).isEqualTo(before);
        });
  }

  private static void requireMeshesUnderSomePoints(World world, RandomTown town) {
    float[] terrain = levels(world, town, Probe.primary());
    float[] down = levels(world, town, town.probe.withMode(Mode.DOWN));
    Coverage.atLeast(3, "points over a mesh", POINTS, k -> down[k] > terrain[k]);
  }

  private static int[][] allModes(World world, RandomTown town) {
    return Arrays.stream(Mode.values())
        .map(mode -> Landscapes.bits(levels(world, town, town.probe.withMode(mode))))
        .toArray(int[][]::new);
  }

  @Property(seed = "15", tries = 8)
  void anEditAndAnUpdatedIndexAnswerAsAFreshIndexDoes(@ForAll long seed) throws IOException {
    RandomTown town = new RandomTown(seed, POINTS);
    Probe probe = town.probe.withMode(Mode.UP);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), town.grid, town::build)) {
      for (int step = 0; step < 4; step++) {
        float[] inEdit = new float[POINTS];
        world.edit(
            edit -> {
              long id = edit.placements().firstKey();
              Placement old = edit.placements().get(id);
              double z = edit.ground(Probe.collisionDown(), town.xs[0], town.ys[0]);
              edit.place(old.at(town.xs[0], town.ys[0], Double.isNaN(z) ? 0 : z));
              edit.remove(id);
              edit.fillHeights(20, 20, 3, 3, town.random.nextFloat());
              for (int k = 0; k < POINTS; k++) {
                inEdit[k] = edit.ground(probe, town.xs[k], town.ys[k]);
              }
            });
        try (World fresh = World.openReadOnly(scratch.path())) {
          assertThat(Landscapes.bits(inEdit))
              .isEqualTo(Landscapes.bits(levels(world, town, probe)))
              .isEqualTo(Landscapes.bits(levels(fresh, town, probe)));
        }
      }
    }
  }

  /**
   * A closed solid with a rough top: a leak would fall through it, and a double crossing hollow it.
   */
  @Property(seed = "16", tries = 10)
  void linesThroughSharedEdgesAndVerticesCrossOnce(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int n = 14;
    double cell = random.nextBoolean() ? 1 : random.nextDouble(0.01, 9);
    double turn = random.nextBoolean() ? 90.0 * random.nextInt(4) : random.nextDouble(360);
    double origin = random.nextBoolean() ? 0 : 3_948_992;
    Buildings solid =
        new Buildings()
            .sheet(n, cell, (i, j) -> 8 + (i * j) % 3)
            .floor(n * cell, 0, 0, n * cell, -1);
    // An upright face makes the top and the underside one shell.
    solid.triangle(Buildings.p(0, 0, -1), Buildings.p(cell, 0, 8), Buildings.p(0, 0, 8));
    Placement placement = solid.placed().at(origin, origin, 0).withTurn(turn);
    Grid grid = Grid.of(2, 2).withStep(400, 400).withOrigin(origin - 200, origin - 200);
    try (Scratch scratch = new Scratch();
        World world = World.create(scratch.path(), grid, edit -> edit.place(placement));
        Snapshot now = world.snapshot()) {
      double cosine =
          turn % 90 == 0
              ? Math.rint(Math.cos(Math.toRadians(turn)))
              : Math.cos(Math.toRadians(turn));
      double sine =
          turn % 90 == 0
              ? Math.rint(Math.sin(Math.toRadians(turn)))
              : Math.sin(Math.toRadians(turn));
      for (int halfJ = 1; halfJ < 2 * n; halfJ++) {
        for (int halfI = 1; halfI < 2 * n; halfI++) {
          double x = (halfI / 2.0 * cell * cosine - halfJ / 2.0 * cell * sine) + origin;
          double y = (halfI / 2.0 * cell * sine + halfJ / 2.0 * cell * cosine) + origin;
          for (double nudged : new double[] {x, Math.nextUp(x), Math.nextDown(x)}) {
            float down = now.ground(Probe.collisionDown(), nudged, y);
            assertThat(down).as("at %s, %s", nudged, y).isBetween(7.999f, 10.001f);
            assertThat(now.ground(Probe.collisionUp(), nudged, y)).isEqualTo(down);
          }
        }
      }
    }
  }
}
