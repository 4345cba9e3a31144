package dev.talus.proptest.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.SortedMap;

/** Worlds to push, and checks on what comes back. */
final class SqlWorlds {
  static final SqlOptions PLAIN = SqlOptions.defaults();
  static final SqlOptions FORCED = PLAIN.withForce(true);

  private SqlWorlds() {}

  /** A new folder inside the given one. */
  static Path place(Path folder) throws IOException {
    return Files.createTempDirectory(folder, "world");
  }

  static World rough(Path directory, int size) {
    World world = World.create(directory, Grid.openSim(size));
    roughen(world, 0);
    return world;
  }

  /** Changes every sample. */
  static void roughen(World world, long seed) {
    int size = world.grid().columns();
    Random random = new Random(seed);
    float[] heights = new float[size * size];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = random.nextFloat(100);
    }
    world.edit(edit -> edit.setHeights(0, 0, size, size, heights));
  }

  static void raise(World world, int i, int j) {
    world.edit(edit -> edit.fillHeights(i, j, 1, 1, edit.sample(i, j) + 1));
  }

  static Reference contentOf(World world) {
    return contentOf(world, world.grid());
  }

  /** The part of a world that a smaller grid covers. */
  static Reference contentOf(World world, Grid part) {
    Reference content = new Reference(part);
    int i = part.firstI();
    int j = part.firstJ();
    try (Snapshot now = world.snapshot()) {
      now.getHeights(i, j, part.columns(), part.rows(), content.heights);
      now.getMaterials(i, j, part.columns() - 1, part.rows() - 1, content.materials);
      now.getHoles(i, j, part.columns() - 1, part.rows() - 1, content.holes);
    }
    return content;
  }

  static void assertHolds(World world, Reference expected) {
    assertThat(world.grid()).isEqualTo(expected.grid);
    try (Snapshot now = world.snapshot()) {
      Landscapes.assertHolds(now, expected);
    }
  }

  static void assertHolds(Path directory, Reference expected) {
    try (World world = World.openReadOnly(directory)) {
      assertHolds(world, expected);
    }
  }

  static SortedMap<Long, Placement> townOf(World world) {
    try (Snapshot now = world.snapshot()) {
      return now.placements();
    }
  }

  static Placement crate(double x, double y) {
    return Placement.of(Mesh.box(2, 2, 2)).at(x, y, 0);
  }

  static World pulled(SqlRegion region, Path folder, SqlOptions options) throws IOException {
    Path directory = place(folder);
    region.pull(directory, options);
    return World.open(directory);
  }

  static void assertPulls(SqlRegion region, Path folder, Reference expected) throws IOException {
    try (World world = pulled(region, folder, PLAIN)) {
      assertHolds(world, expected);
    }
  }
}
