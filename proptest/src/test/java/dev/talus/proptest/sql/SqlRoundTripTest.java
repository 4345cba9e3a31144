package dev.talus.proptest.sql;

import static dev.talus.proptest.sql.SqlWorlds.PLAIN;
import static dev.talus.proptest.sql.SqlWorlds.assertHolds;
import static dev.talus.proptest.sql.SqlWorlds.assertPulls;
import static dev.talus.proptest.sql.SqlWorlds.contentOf;
import static dev.talus.proptest.sql.SqlWorlds.pulled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.io.SqlOptions;
import dev.talus.io.SqlRegion;
import dev.talus.proptest.support.CampaignOnly;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Any edits and pushes, against a model in plain arrays. */
@CampaignOnly
class SqlRoundTripTest {
  private static final String ID = "harbour";

  @Property(tries = 12, seed = "5", shrinking = ShrinkingMode.OFF)
  void pullsAndFollowersEqualTheWorldAndOnlyChangedRowsAreWritten(@ForAll long seed)
      throws Exception {
    for (SqlEngine engine : SqlEngine.installed()) {
      try (Scratch scratch = new Scratch()) {
        Random random = new Random(seed * 3 + engine.name().length());
        check(random, engine.newDatabase(scratch.path()), scratch.path());
      }
    }
  }

  private static void check(Random random, SqlDatabase database, Path folder) throws Exception {
    Grid grid = Landscapes.grid(random);
    Reference model = new Reference(grid);
    Area box = box(random, grid);
    SqlRegion pusher = database.region(ID);
    try (World world = World.create(folder.resolve("source"), grid)) {
      if (random.nextBoolean()) {
        world.edit(edit -> Landscapes.roughen(random, edit, model));
      }
      long version = push(database, pusher, world, 0, changedPatches(new Reference(grid), model));
      SqlRegion follower = database.region(ID);
      try (World whole = pulled(follower, folder, PLAIN);
          World part = pulled(database.region(ID), folder, only(box, grid))) {
        assertThat(part.grid().area()).isEqualTo(box);
        for (int round = 0; round < 4; round++) {
          Reference before = contentOf(world);
          edit(random, world, model);
          pusher = random.nextBoolean() ? pusher : database.region(ID);
          version = push(database, pusher, world, version, changedPatches(before, model));
          if (random.nextInt(4) > 0) {
            follower.catchUp(whole, PLAIN);
            assertHolds(whole, model);
            database.region(ID).catchUp(part, PLAIN);
            assertHolds(part, contentOf(world, part.grid()));
          }
        }
      }
      assertPulls(database.region(ID), folder, model);
    }
  }

  /** Some edits are undone before the push, and some put ground back as it was created. */
  private static void edit(Random random, World world, Reference model) {
    Grid grid = world.grid();
    for (int n = random.nextInt(4); n > 0; n--) {
      world.edit(edit -> Landscapes.change(random, edit, model));
    }
    if (random.nextInt(3) == 0) {
      try (Snapshot before = world.snapshot()) {
        world.edit(edit -> Landscapes.change(random, edit, new Reference(grid)));
        world.edit(edit -> edit.restore(before, grid.area()));
      }
    }
    if (random.nextInt(4) == 0) {
      blankFirstRows(world, model, 1 + random.nextInt(grid.rows() - 1));
    }
  }

  private static void blankFirstRows(World world, Reference model, int rows) {
    Grid grid = world.grid();
    int i = grid.firstI();
    int j = grid.firstJ();
    world.edit(
        edit -> {
          edit.setNoData(i, j, grid.columns(), rows);
          if (!Float.isNaN(grid.defaultHeight())) {
            edit.fillHeights(i, j, grid.columns(), rows, grid.defaultHeight());
          }
          edit.fillMaterials(i, j, grid.columns() - 1, rows, 0);
          edit.fillHoles(i, j, grid.columns() - 1, rows, false);
        });
    Reference blank = new Reference(grid);
    System.arraycopy(blank.heights, 0, model.heights, 0, rows * grid.columns());
    System.arraycopy(blank.materials, 0, model.materials, 0, rows * (grid.columns() - 1));
    System.arraycopy(blank.holes, 0, model.holes, 0, rows * (grid.columns() - 1));
  }

  /** Takes the region's version before the push, and returns that after it. */
  private static long push(
      SqlDatabase database, SqlRegion region, World world, long version, Set<List<Integer>> changed)
      throws Exception {
    SqlRegion.Result result = region.push(world, PLAIN);
    assertThat(
            database.list(
                "SELECT x_pos, y_pos FROM terrain_patches WHERE version > ?",
                row -> List.of(row.getInt(1), row.getInt(2)),
                version))
        .containsExactlyInAnyOrderElementsOf(changed);
    assertThat(result.patches()).isEqualTo(changed.size());
    assertThat(result.version()).isEqualTo(version + (version == 0 || !changed.isEmpty() ? 1 : 0));
    assertThat(result.notes()).isEmpty();
    return result.version();
  }

  private static Set<List<Integer>> changedPatches(Reference before, Reference after) {
    Grid grid = after.grid;
    int[] oldBits = Landscapes.bits(before.heights);
    int[] newBits = Landscapes.bits(after.heights);
    Set<List<Integer>> changed = new HashSet<>();
    for (int j = grid.firstJ(); j <= grid.lastJ(); j++) {
      for (int i = grid.firstI(); i <= grid.lastI(); i++) {
        boolean differs = oldBits[after.sample(i, j)] != newBits[after.sample(i, j)];
        if (i < grid.lastI() && j < grid.lastJ()) {
          int cell = after.cell(i, j);
          differs |= before.materials[cell] != after.materials[cell];
          differs |= before.holes[cell] != after.holes[cell];
        }
        if (differs) {
          changed.add(List.of((i - grid.firstI()) / 16, (j - grid.firstJ()) / 16));
        }
      }
    }
    return changed;
  }

  private static Area box(Random random, Grid grid) {
    int i = random.nextInt(grid.columns() - 1);
    int j = random.nextInt(grid.rows() - 1);
    return new Area(
        grid.firstI() + i,
        grid.firstJ() + j,
        random.nextInt(2, grid.columns() - i + 1),
        random.nextInt(2, grid.rows() - j + 1));
  }

  private static SqlOptions only(Area box, Grid grid) {
    return PLAIN.withBox(
        grid.x(box.i()),
        grid.y(box.j()),
        grid.x(box.i() + box.columns() - 1),
        grid.y(box.j() + box.rows() - 1));
  }
}
