package dev.talus.proptest.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.talus.Area;
import dev.talus.Brush;
import dev.talus.Changes;
import dev.talus.Collision;
import dev.talus.Cursor;
import dev.talus.Detail;
import dev.talus.Fold;
import dev.talus.Footing;
import dev.talus.Grid;
import dev.talus.Lattice;
import dev.talus.Mesh;
import dev.talus.PageWindow;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.Walker;
import dev.talus.World;
import dev.talus.WorldException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A program that uses {@code dev.talus} as the manual of version 0.1.0 shows it.
 *
 * <p><b>This file is frozen.</b> It stands for users' code, so it uses no other test class, and it
 * passes on the classes of 0.1.0. If it fails or stops compiling, a change has broken their
 * programs: mend the change. Edit it only for a break that has its upgrade step in the changelog.
 */
class Release010CoreTest {
  private static final Offset<Float> LAST_BITS = within(1e-4f);

  /** A closed box of 10 x 10 m, from 0 to 1 m up. */
  private static final Mesh SLAB =
      Mesh.of(
          new double[] {
            -5, -5, 0, 5, -5, 0, 5, 5, 0, -5, 5, 0, -5, -5, 1, 5, -5, 1, 5, 5, 1, -5, 5, 1
          },
          new int[] {
            0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7, 4, 5, 6, 4, 6,
            7, 0, 2, 1, 0, 3, 2
          });

  @TempDir Path folder;
  private World world;

  @BeforeEach
  void createAWorldLevelAt21() {
    world = World.create(folder.resolve("world"), Grid.openSim(256));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void theReadmesHill() {
    World.warmUp();
    assertThat(World.kernel()).matches("scalar|vector-\\d+");
    long revision = world.edit(edit -> edit.brushCircle(Brush.raise(5), 128, 128, 20));
    try (Snapshot now = world.snapshot()) {
      float[] xs = {128, 138, 10}, ys = {128, 128, 10}, heights = new float[3];
      now.heights(xs, ys, heights);
      assertThat(heights).containsExactly(26, 23.5f, 21);
      assertThat(now.revision()).isEqualTo(revision).isEqualTo(1);
    }
  }

  @Test
  void anEditIsAllOrNothing() {
    assertThatThrownBy(
            () ->
                world.edit(
                    edit -> {
                      edit.fillHeights(0, 0, 2, 2, 5);
                      throw new IOException("discarded");
                    }))
        .hasMessage("discarded");
    try (Snapshot before = world.snapshot()) {
      world.edit(Duration.ofSeconds(5), edit -> edit.setProperty("region", "harbour"));
      assertThat(before.height(0, 0)).isEqualTo(21);
      assertThat(before.properties()).isEmpty();
    }
    try (World again = World.open(folder.resolve("world"));
        Snapshot now = again.snapshot()) {
      assertThat(now.properties()).containsEntry("region", "harbour");
      assertThat(again.identity()).isEqualTo(world.identity());
    }
  }

  @Test
  void grids() {
    Grid activeWorlds = Grid.activeWorlds();
    assertThat(activeWorlds.stepX()).isEqualTo(-10);
    assertThat(activeWorlds.firstI()).isEqualTo(-32_832);
    assertThat(activeWorlds.fold()).isEqualTo(Fold.CHECKERBOARD);
    assertThat(world.grid().fold()).isEqualTo(Fold.MAIN);
    assertThat(world.grid().area(98, 98, 158, 158)).isEqualTo(new Area(98, 98, 61, 61));

    Grid grid =
        Grid.of(3, 3)
            .withStep(2, 2)
            .withOrigin(100, 200)
            .withFirstIndex(-1, -1)
            .withFold(Fold.ANTI)
            .withClamp(true)
            .withDefaultHeight(7);
    try (World small =
            World.create(folder.resolve("small"), grid, edit -> edit.fillHeights(0, 0, 1, 1, 11));
        Snapshot now = small.snapshot()) {
      assertThat(now.height(100, 200)).isEqualTo(11);
      assertThat(now.height(101, 201)).as("on the fold").isEqualTo(7);
      assertThat(now.height(0, 0)).as("clamped").isEqualTo(7);
    }
  }

  @Test
  void plainWritesAndSurfaceQueries() {
    world.edit(
        edit -> {
          edit.setHeights(0, 0, 2, 2, new float[] {0, 0.75f, 0, 0.75f});
          edit.setMaterials(0, 0, 2, 1, new int[] {3, 4});
          edit.fillMaterials(2, 0, 1, 1, 65_535);
          edit.setHoles(10, 10, 2, 1, new boolean[] {true, false});
          edit.fillHoles(12, 10, 1, 1, true);
          edit.setNoData(20, 20, 1, 1);
        });
    try (Snapshot now = world.snapshot()) {
      float[] out = new float[3], nx = new float[3], ny = new float[3], nz = new float[3];
      int[] materials = new int[3];
      boolean[] holes = new boolean[3];
      float[] xs = {0.5f, 10.5f, 19.5f}, ys = {0.5f, 10.5f, 19.5f};
      double[] preciseXs = {0.5, 10.5, 19.5}, preciseYs = {0.5, 10.5, 19.5};

      now.heights(preciseXs, preciseYs, out);
      assertThat(out).containsExactly(0.375f, Float.NaN, Float.NaN);
      out = new float[3];
      now.heights(xs, ys, out, 1, 1);
      assertThat(out).containsExactly(0, Float.NaN, 0);
      now.heights(Lattice.of(0, 0, 0.5, 1, 3, 1), out);
      assertThat(out).containsExactly(0, 0.375f, 0.75f);

      now.normal(0.5, 0.5, out);
      assertThat(out).containsExactly(new float[] {-0.6f, 0, 0.8f}, LAST_BITS);
      now.normals(xs, ys, nx, ny, nz);
      assertThat(nz).containsExactly(out[2], Float.NaN, Float.NaN);
      now.normals(preciseXs, preciseYs, nx, ny, nz);
      assertThat(nx).containsExactly(out[0], Float.NaN, Float.NaN);
      now.normals(Lattice.of(50, 50, 1, 1, 3, 1), nx, ny, nz);
      assertThat(nz).containsOnly(1);

      assertThat(now.material(10.5, 10.5)).isEqualTo(Snapshot.NO_MATERIAL).isEqualTo(-1);
      now.materials(xs, ys, materials);
      assertThat(materials).containsExactly(3, -1, -1);
      now.materials(Lattice.of(0.5, 0.5, 1, 1, 3, 1), materials);
      assertThat(materials).containsExactly(3, 4, 65_535);
      now.materials(preciseXs, preciseYs, materials);
      assertThat(materials).containsExactly(3, -1, -1);

      now.getHeights(0, 0, 3, 1, out);
      assertThat(out).containsExactly(0, 0.75f, 21);
      now.getMaterials(0, 0, 3, 1, materials);
      assertThat(materials).containsExactly(3, 4, 65_535);
      now.getHoles(10, 10, 3, 1, holes);
      assertThat(holes).containsExactly(true, false, true);
    }
  }

  @Test
  void brushes() {
    try (Snapshot baked = world.snapshot()) {
      assertThat(heightAfter(Brush.lower(25))).isEqualTo(-4);
      assertThat(heightAfter(Brush.flatten(10))).isEqualTo(10);
      assertThat(heightAfter(Brush.set(30).withStrength(0.5))).isEqualTo(20);
      assertThat(heightAfter(Brush.raise(9).withHeightRange(0, 24))).isEqualTo(24);
      assertThat(heightAfter(Brush.raise(9).withLimits(baked, 1, 6))).isEqualTo(27);
      assertThat(heightAfter(Brush.smooth(1))).isCloseTo(21 + 6 / 9f, LAST_BITS);
      assertThat(heightAfter(Brush.revert(baked))).isEqualTo(21);
      assertThat(heightAfter(Brush.noise(2, 7, 1))).isBetween(19f, 23f).isNotEqualTo(21);
    }
    world.edit(
        edit -> {
          edit.setHeights(5, 5, 2, 1, new float[] {10, 20});
          assertThat(edit.brushBox(Brush.flatten().withFalloff(0), 5, 5, 6, 5)).isEqualTo(2);
          assertThat(edit.brushBox(Brush.hole(), 30, 30, 32, 31)).isEqualTo(2);
          edit.brushBox(Brush.closeHoles(), 31, 30, 32, 31);
          edit.brushCircle(Brush.paint(7), 31.5, 30.5, 3);
        });
    try (Snapshot now = world.snapshot()) {
      assertThat(now.height(5, 5)).isEqualTo(15);
      assertThat(now.height(30.5, 30.5)).isNaN();
      assertThat(now.material(31.5, 30.5)).isEqualTo(7);
    }
  }

  /** Brushes the one sample at (100, 100). */
  private float heightAfter(Brush brush) {
    world.edit(edit -> edit.brushBox(brush, 100, 100, 100, 100));
    try (Snapshot now = world.snapshot()) {
      return now.height(100, 100);
    }
  }

  @Test
  void pasteAndUndo() {
    try (Snapshot before = world.snapshot()) {
      world.edit(
          edit -> {
            edit.brushCircle(Brush.raise(12), 128, 128, 30);
            edit.paste(edit, new Area(128, 128, 2, 2), 10, 10);
          });
      world.edit(edit -> edit.restore(before, world.grid().area(98, 98, 158, 158)));
    }
    try (Snapshot now = world.snapshot()) {
      assertThat(now.height(128, 128)).isEqualTo(21);
      assertThat(now.height(10, 10)).isEqualTo(33);
    }
  }

  @Test
  void probes() {
    long[] roof = new long[1];
    world.edit(
        edit -> {
          roof[0] =
              edit.place(
                  Placement.of(SLAB).at(120, 80, 25).withTurn(90).withCollision(Collision.GROUND));
          edit.place(Placement.of(SLAB).at(120, 80, 40).withCollision(Collision.WALL));
          edit.setDefaultProbe(
              Probe.collisionUp()
                  .withHeadroom(5)
                  .withWidth(0.2)
                  .withSpread(0.5)
                  .withStep(0.3)
                  .withHeightMaximum(50));
        });
    try (Snapshot now = world.snapshot()) {
      assertThat(now.ground(Probe.primary(), 120, 80)).isEqualTo(21);
      assertThat(now.ground(Probe.collisionDown(), 120, 80)).isCloseTo(26, LAST_BITS);
      assertThat(now.ground(Probe.collisionDown().withHeightMaximum(2), 120, 80)).isEqualTo(21);
      assertThat(now.ground(Probe.collisionUp(), 120, 80)).isEqualTo(21);
      assertThat(now.ground(now.defaultProbe(), 120, 80))
          .as("too low a ceiling")
          .isCloseTo(26, LAST_BITS);

      float[] xs = {120, 10}, ys = {80, 10}, zs = {25.8f, 30}, out = new float[2];
      now.ground(Probe.collisionUpAv(), xs, ys, out);
      assertThat(out).containsExactly(21, 21);
      now.ground(Probe.near(), xs, ys, zs, zs);
      assertThat(zs).containsExactly(new float[] {26, 21}, LAST_BITS);
      now.altitudes(Probe.collisionDown(), xs, ys, new float[] {1, 2}, out);
      assertThat(out).containsExactly(new float[] {27, 23}, LAST_BITS);

      float[] nz = new float[2];
      int[] materials = {9, 9};
      long[] ids = new long[2];
      Footing footing =
          Footing.of(out)
              .withNormals(new float[2], new float[2], nz)
              .withMaterials(materials)
              .withPlacements(ids);
      now.ground(Probe.near(), new double[] {120, 10}, new double[] {80, 10}, zs, footing, 0, 2);
      assertThat(out).containsExactly(new float[] {26, 21}, LAST_BITS);
      assertThat(nz).containsExactly(new float[] {1, 1}, LAST_BITS);
      assertThat(materials).containsExactly(0, 0);
      assertThat(ids).containsExactly(roof[0], Placement.NONE);
    }

    world.edit(
        edit ->
            edit.move(
                roof[0],
                Placement.of(SLAB).at(50, 50, 30).withScale(2).withCollision(Collision.BOTH)));
    try (Snapshot now = world.snapshot()) {
      assertThat(now.ground(Probe.collisionDown(), 58, 50)).isCloseTo(32, LAST_BITS);
    }
    world.edit(edit -> edit.remove(roof[0]));
    try (Snapshot now = world.snapshot()) {
      assertThat(now.ground(Probe.collisionDown(), 58, 50)).isEqualTo(21);
    }
  }

  @Test
  void raysAndSightLines() {
    world.edit(edit -> edit.place(Placement.of(SLAB).at(50, 50, 25)));
    try (Snapshot now = world.snapshot()) {
      float[] xs = {50, 10},
          ys = {50, 10},
          zs = {30, 24},
          dxs = {0, 3},
          dys = {0, 0},
          dzs = {-1, -4};
      float[] distances = new float[2], nz = new float[2];
      double[] hitXs = new double[2];
      int[] materials = {9, 9};
      long[] ids = new long[2];
      Rays shots = Rays.of(xs, ys, zs, dxs, dys, dzs).withRange(300);
      Rays.Hits hits =
          Rays.Hits.of(distances)
              .withNormals(new float[2], new float[2], nz)
              .withPlacements(ids)
              .withMaterials(materials)
              .withPoints(hitXs, new double[2], new double[2]);
      now.cast(shots.withTarget(Rays.Target.BOTH), hits);
      assertThat(distances).containsExactly(new float[] {4, 3.75f}, LAST_BITS);
      assertThat(hitXs).containsExactly(new double[] {50, 12.25}, within(1e-6));
      assertThat(nz).containsExactly(new float[] {1, 1}, LAST_BITS);
      assertThat(ids).containsExactly(1, Placement.NONE);
      assertThat(materials).containsExactly(0, 0);
      now.cast(shots.withTarget(Rays.Target.TERRAIN).withRanges(new float[] {10, 3}), hits);
      assertThat(distances).containsExactly(9, Float.NaN);
      now.cast(shots.withTarget(Rays.Target.TOWN), hits);
      assertThat(distances).containsExactly(4, Float.NaN);
      assertThat(now.cast(10, 10, 24, 0, 0, -2, 100)).isEqualTo(3);

      double[] at = {50, 10};
      boolean[] hidden = new boolean[2];
      now.blocked(
          Rays.between(at, at, new double[] {30, 30}, at, at, new double[] {21, 21}), hidden);
      assertThat(hidden).containsExactly(true, false);
      assertThat(now.blocked(40, 50, 25.5, 60, 50, 25.5)).isTrue();
    }
  }

  @Test
  void landing() {
    world.edit(edit -> edit.fillHeights(50, 50, 1, 1, 30));
    try (Snapshot now = world.snapshot()) {
      assertThat(now.land(52, 50, 3)).isEqualTo(30);
      float[] out = new float[2];
      now.land(new float[] {52, 60}, new float[] {50, 50}, 3, out);
      assertThat(out).containsExactly(30, 21);
      now.land(new double[] {60, 52}, new double[] {50, 50}, 3, out);
      assertThat(out).containsExactly(21, 30);
    }
  }

  @Test
  void walking() {
    world.edit(
        edit -> {
          edit.place(Placement.of(SLAB).at(20, 30, 21));
          edit.fillHeights(15, 48, 5, 5, 40);
          edit.place(Placement.of(SLAB).at(10, 70, 25));
          edit.fillHoles(15, 88, 5, 5, true);
        });
    Walker person =
        Walker.standard()
            .withRadius(0.25)
            .withHeight(1.8)
            .withStep(0.4)
            .withSteepestSlope(50)
            .withDeepestDrop(1);
    double[] xs = {10, 10, 10, 10, 10, 10}, ys = {10, 30, 50, 70, 90, 110};
    float[] zs = {21, 21, 21, 26, 21, 21};
    Walker.Stop[] stops = new Walker.Stop[6];
    long[] ids = new long[6];
    try (Snapshot now = world.snapshot()) {
      Walker.Bodies crowd = Walker.Bodies.of(xs, ys, zs).withStops(stops).withObstacles(ids);
      now.walk(person, crowd, new double[] {8, 8, 8, 8, 8, Double.NaN}, new double[6]);
    }
    assertThat(stops)
        .containsExactly(
            Walker.Stop.NONE,
            Walker.Stop.WALL,
            Walker.Stop.SLOPE,
            Walker.Stop.DROP,
            Walker.Stop.HOLE,
            Walker.Stop.INVALID)
        .doesNotContain(Walker.Stop.LIMIT);
    assertThat(xs).containsExactly(new double[] {18, 14.75, 14, 15, 15, 10}, within(0.01));
    assertThat(zs).containsExactly(new float[] {21, 21, 21, 26, 21, 21}, within(0.03f));
    assertThat(ids).startsWith(Placement.NONE, 1);
  }

  @Test
  void meshesAndThePageWindow() {
    try (Snapshot now = world.snapshot();
        PageWindow window = PageWindow.of(10)) {
      assertThat(now.mesh(0, 0, 4, 3, Detail.within(0)).triangleCount()).isEqualTo(24);
      Mesh all = now.mesh(now.grid().area(), Detail.within(0.25));
      assertThat(all.triangleCount()).isBetween(2, 255 * 255 / 10);
      Detail far =
          Detail.within(0.02)
              .withViewpoint(60, 60, 50, 0.001)
              .withExactOutline(false)
              .withMaterials(false);
      assertThat(now.meshAround(60, 60, 0, far).triangleCount()).isEqualTo(2);

      Map<Area, Mesh> shown = new HashMap<>();
      for (double x : new double[] {60, 128, 200}) {
        assertThat(window.moveTo(now, x, 60)).isTrue();
        window.left().forEach(shown::remove);
        window.entered().forEach(page -> shown.put(page, now.mesh(page, Detail.within(0.1))));
      }
      assertThat(shown).containsOnlyKeys(new Area(128, 0, 128, 129));
      assertThat(window.moveTo(now, 201, 60)).isFalse();
    }
  }

  @Test
  void followingChanges() throws InterruptedException {
    world.edit(edit -> edit.fillHeights(17, 33, 1, 1, 30));
    Cursor seen = Cursor.NONE;
    assertThat(world.awaitRevisionAfter(seen, Duration.ofMinutes(1))).isTrue();
    try (Snapshot now = world.snapshot()) {
      Changes changes = now.changedSince(seen);
      assertThat(changes.startsAfresh()).isTrue();
      assertThat(now.grid().defaultHeight()).isEqualTo(21);
      assertThat(changes.patches()).hasSize(1);
      Changes.Patch patch = changes.patches().getFirst();
      float[] samples = new float[17 * 17];
      patch.getHeights(samples);
      assertThat(patch.area()).isEqualTo(new Area(16, 32, 17, 17));
      assertThat(samples[17 + 1]).isEqualTo(30);
      seen = changes.cursor();
    }
    assertThat(seen).isEqualTo(new Cursor(world.identity(), 1));
    assertThat(world.awaitRevisionAfter(seen, Duration.ofMillis(1))).isFalse();
  }

  @Test
  void verifyBackupAndCompact() {
    world.edit(edit -> edit.fillHeights(5, 5, 1, 1, 30));
    assertThat(world.verify()).isEqualTo(1);
    assertThat(world.compact()).isEqualTo(2);
    try (Snapshot now = world.snapshot()) {
      now.backup(folder.resolve("saved"));
    }
    try (World saved = World.openReadOnly(folder.resolve("saved"));
        Snapshot now = saved.snapshot()) {
      assertThat(now.height(5, 5)).isEqualTo(30);
      assertThat(saved.identity()).isNotEqualTo(world.identity());
    }
  }

  @Test
  void failuresHaveReasons() {
    assertThatThrownBy(() -> World.open(folder.resolve("nothing")))
        .isInstanceOfSatisfying(
            WorldException.class,
            e -> assertThat(e.reason()).isEqualTo(WorldException.Reason.NOT_A_WORLD));
    assertThat(WorldException.Reason.values())
        .contains(
            WorldException.Reason.BUSY, WorldException.Reason.IO, WorldException.Reason.DAMAGED);
    Snapshot closed = world.snapshot();
    closed.close();
    assertThatThrownBy(() -> closed.height(1, 1)).isInstanceOf(IllegalStateException.class);
  }
}
