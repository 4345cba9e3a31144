package dev.talus.proptest.delta;

import static dev.talus.proptest.delta.Replicas.apply;
import static dev.talus.proptest.delta.Replicas.assertSame;
import static dev.talus.proptest.delta.Replicas.catchUp;
import static dev.talus.proptest.delta.Replicas.delta;
import static dev.talus.proptest.delta.Replicas.reached;
import static dev.talus.proptest.delta.Replicas.read;
import static dev.talus.proptest.delta.Replicas.replicaOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Brush;
import dev.talus.Collision;
import dev.talus.Cursor;
import dev.talus.Delta;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Poses;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** After random edits, deltas from random cursors leave replicas equal to their source. */
@Campaign
class DeltaTest {
  private static final int EDITS = 20;

  /** Few, so that they are shared, swapped, dropped and placed again. */
  private static final int MESHES = 5;

  @Property(seed = "170", tries = 8, shrinking = ShrinkingMode.OFF)
  void replicasEqualTheirSource(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Grid grid = Landscapes.grid(random);
    Reference model = new Reference(grid);
    try (Scratch scratch = new Scratch();
        World source = World.create(scratch.path().resolve("source"), grid);
        World eager = replicaOf(source, scratch.path().resolve("eager"));
        World lazy = World.create(scratch.path().resolve("lazy"), grid);
        World relayed = World.create(scratch.path().resolve("relayed"), grid)) {
      for (int n = 0; n < EDITS; n++) {
        source.publish(edit -> change(random, edit, model));
        // It is written from a snapshot that is no longer the newest.
        try (Snapshot then = source.snapshot()) {
          source.publish(edit -> change(random, edit, model));
          apply(delta(then, reached(eager)), eager);
          try (Snapshot copy = eager.snapshot()) {
            assertSame(then, copy);
          }
        }
        if (random.nextInt(5) == 0) {
          catchUp(source, lazy);
        }
        if (random.nextInt(5) == 0) {
          catchUp(eager, relayed);
        }
      }
      catchUp(source, lazy);
      assertThat(nextId(lazy)).isEqualTo(nextId(source));
    }
  }

  @Property(seed = "171", tries = 6, shrinking = ShrinkingMode.OFF)
  void overwritingLeavesNothingOfAnotherWorld(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Grid grid = Landscapes.grid(random);
    try (Scratch scratch = new Scratch();
        World source = randomWorld(random, grid, scratch.path().resolve("source"));
        World other = randomWorld(random, grid, scratch.path().resolve("other"));
        Delta whole = read(delta(source, Cursor.NONE))) {
      other.publish(whole.overwriting());
      assertSame(source, other);
      source.publish(edit -> change(random, edit, new Reference(grid)));
      catchUp(source, other);
      Coverage.atLeast(30, "grids of several pages", grid.columns() > 129 || grid.rows() > 129);
    }
  }

  private static World randomWorld(Random random, Grid grid, Path directory) {
    Reference model = new Reference(grid);
    return World.create(
        directory,
        grid,
        edit -> {
          for (int n = 0; n < 12; n++) {
            change(random, edit, model);
          }
        });
  }

  private static long nextId(World world) {
    long[] id = new long[1];
    world.publish(edit -> id[0] = edit.place(Placement.of(Mesh.box(1, 1, 1))));
    return id[0];
  }

  private static void change(Random random, Edit edit, Reference model) {
    Grid grid = edit.grid();
    for (int left = random.nextInt(6); left > 0; left--) {
      int i = random.nextInt(grid.firstI(), grid.lastI());
      int j = random.nextInt(grid.firstJ(), grid.lastJ());
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> Landscapes.change(random, edit, model);
        case 3 ->
            edit.fillHeights(grid.lastI(), random.nextBoolean() ? j : grid.lastJ(), 1, 1, -0f);
        case 4 -> edit.fillHoles(i, j, 1, 1, random.nextBoolean());
        case 5 ->
            edit.brushCircle(Brush.lower(0.5), grid.x(i), grid.y(j), 9 * Math.abs(grid.stepX()));
        case 6 -> edit.setProperty("é" + random.nextInt(3), "v".repeat(random.nextInt(4)));
        case 7 -> edit.removeProperty("é" + random.nextInt(3));
        default -> changeTown(random, edit);
      }
    }
  }

  private static void changeTown(Random random, Edit edit) {
    List<Long> ids = List.copyOf(edit.placements().keySet());
    long id = ids.isEmpty() ? 0 : ids.get(random.nextInt(ids.size()));
    switch (ids.isEmpty() ? 0 : random.nextInt(7)) {
      case 0 -> edit.place(placement(random));
      case 1 -> edit.put(random.nextInt(1, 8), placement(random));
      case 2 -> edit.move(id, placement(random));
      case 3, 4 -> edit.move(id, edit.placement(id).orElseThrow().at(random.nextDouble(), -0.0, 3));
      case 5 -> edit.remove(id);
      default -> edit.remove(edit.place(placement(random)));
    }
  }

  private static Placement placement(Random random) {
    Placement upright =
        Placement.of(Mesh.box(1, 2, 1 + random.nextInt(MESHES)))
            .at(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
            .withTurn(random.nextDouble(-720, 720));
    return Poses.skewed(upright, random)
        .withCollision(List.of(Collision.values()).get(random.nextInt(3)))
        .withLayers(random.nextInt())
        .withName("🏠".repeat(random.nextInt(3)));
  }
}
