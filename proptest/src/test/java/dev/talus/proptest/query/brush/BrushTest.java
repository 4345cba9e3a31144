package dev.talus.proptest.query.brush;

import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Area;
import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Campaign;
import dev.talus.proptest.support.Coverage;
import dev.talus.proptest.support.Landscapes;
import dev.talus.proptest.support.Reference;
import dev.talus.proptest.support.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Strokes, pastes and undoing on random worlds, against plain arrays. */
@Campaign
class BrushTest {
  private static World randomWorld(Random random, Scratch scratch, Reference model) {
    return World.create(
        scratch.path(), model.grid, edit -> Landscapes.roughen(random, edit, model));
  }

  @Property(seed = "41", tries = 20)
  void strokesMatchTheReferenceAndCanBeUndone(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Reference first = new Reference(Landscapes.grid(random));
    try (Scratch scratch = new Scratch();
        World world = randomWorld(random, scratch, first);
        Snapshot earlier = world.snapshot()) {
      Reference model = first.copy();
      world.edit(
          edit -> {
            for (int n = 0; n < 10; n++) {
              SlowStroke stroke = new SlowStroke(random, model.grid);
              long touched = stroke.apply(edit, earlier);
              assertThat(touched).as("%s", stroke).isEqualTo(stroke.apply(model, first));
              Coverage.atLeast(40, "strokes that touch the terrain", touched > 0);
              adoptHeights(edit, model, stroke);
            }
          });
      assertCommitted(world, model);
      world.edit(edit -> edit.restore(earlier, model.grid.area()));
      assertCommitted(world, first);
    }
  }

  /** The two round differently, and the model takes the edit's bits so that this cannot add up. */
  private static void adoptHeights(Edit edit, Reference model, SlowStroke stroke) {
    Area all = model.grid.area();
    float[] heights = new float[model.heights.length];
    edit.getHeights(all.i(), all.j(), all.columns(), all.rows(), heights);
    for (int n = 0; n < heights.length; n++) {
      float expected = model.heights[n];
      if (Float.compare(heights[n], expected) != 0 && !(Math.abs(heights[n] - expected) < 2e-4)) {
        assertThat(heights[n]).as("sample %s of %s", n, stroke).isEqualTo(expected);
      }
      model.heights[n] = heights[n];
    }
  }

  /**
   * Queries read a page's own copy of its border, so the surface shows a seam that samples hide.
   */
  private static void assertCommitted(World world, Reference model) {
    Grid grid = model.grid;
    try (Snapshot now = world.snapshot()) {
      Landscapes.assertHolds(now, model);
      for (int border = 128; border < 300; border += 128) {
        for (int n = 0; n < 300; n++) {
          assertSurface(now, model, grid.firstI() + border - 0.25, grid.firstJ() + n + 0.375);
          assertSurface(now, model, grid.firstI() + n + 0.375, grid.firstJ() + border - 0.25);
        }
      }
    }
  }

  private static void assertSurface(Snapshot now, Reference model, double i, double j) {
    double x = model.grid.originX() + i * model.grid.stepX();
    double y = model.grid.originY() + j * model.grid.stepY();
    Reference.Ground ground = model.at(x, y);
    float height = now.height(x, y);
    assertThat(ground == null ? Float.isNaN(height) : Math.abs(height - ground.height()) < 1e-3)
        .as("the surface at index %s, %s of %s", i, j, model.grid)
        .isTrue();
  }

  @Property(seed = "42", tries = 13)
  void pastesFromAnotherWorldOrFromTheEditItselfMatchTheReference(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Reference model = new Reference(Landscapes.grid(random));
    Grid any = Landscapes.grid(random);
    Reference foreign =
        new Reference(
            any.withStep(
                Math.copySign(model.grid.stepX(), any.stepX()),
                Math.copySign(model.grid.stepY(), any.stepY())));
    try (Scratch here = new Scratch();
        Scratch there = new Scratch();
        World world = randomWorld(random, here, model);
        World other = randomWorld(random, there, foreign);
        Snapshot source = other.snapshot()) {
      world.edit(
          edit -> {
            for (int n = 0; n < 6; n++) {
              boolean own = n % 2 == 0;
              Reference from = own ? model.copy() : foreign;
              int columns = size(random, Math.min(from.grid.columns(), model.grid.columns()));
              int rows = size(random, Math.min(from.grid.rows(), model.grid.rows()));
              Area area = somewhere(random, from.grid, columns, rows);
              Area to = somewhere(random, model.grid, columns, rows);
              edit.paste(own ? edit : source, area, to.i(), to.j());
              slowPaste(from, area, model, to);
              Landscapes.assertHolds(edit, model);
            }
          });
      assertCommitted(world, model);
    }
  }

  @Property(seed = "43", tries = 10)
  void restoringAnAreaFromASnapshotOrABackupLeavesTheRestAlone(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Reference first = new Reference(Landscapes.grid(random));
    try (Scratch here = new Scratch();
        Scratch there = new Scratch();
        World world = randomWorld(random, here, first);
        Snapshot earlier = world.snapshot()) {
      earlier.backup(there.path());
      Reference model = first.copy();
      try (World backup = World.openReadOnly(there.path());
          Snapshot saved = backup.snapshot()) {
        for (Snapshot source : List.of(earlier, saved, earlier)) {
          Grid grid = model.grid;
          Area area =
              somewhere(random, grid, size(random, grid.columns()), size(random, grid.rows()));
          world.edit(edit -> changeAtRandom(random, edit, model));
          world.edit(
              edit -> {
                changeAtRandom(random, edit, model);
                edit.restore(source, area);
              });
          slowPaste(first, area, model, area);
          assertCommitted(world, model);
        }
      }
    }
  }

  private static void changeAtRandom(Random random, Edit edit, Reference model) {
    for (int n = random.nextInt(5); n > 0; n--) {
      Landscapes.change(random, edit, model);
    }
  }

  private static int size(Random random, int most) {
    return Math.max(1, most - random.nextInt(random.nextBoolean() ? most : 20));
  }

  private static Area somewhere(Random random, Grid grid, int columns, int rows) {
    return new Area(
        grid.firstI() + random.nextInt(grid.columns() - columns + 1),
        grid.firstJ() + random.nextInt(grid.rows() - rows + 1),
        columns,
        rows);
  }

  /** Walks both areas from their south-west corners. */
  private static void slowPaste(Reference from, Area area, Reference model, Area to) {
    for (int fewer = 0; fewer <= 1; fewer++) {
      int columns = area.columns() - fewer;
      int rows = area.rows() - fewer;
      for (int east = 0; east < columns; east++) {
        for (int north = 0; north < rows; north++) {
          int fromI = area.i() + (from.grid.stepX() > 0 ? east : columns - 1 - east);
          int fromJ = area.j() + (from.grid.stepY() > 0 ? north : rows - 1 - north);
          int i = to.i() + (model.grid.stepX() > 0 ? east : columns - 1 - east);
          int j = to.j() + (model.grid.stepY() > 0 ? north : rows - 1 - north);
          if (fewer == 0) {
            model.heights[model.sample(i, j)] = from.heights[from.sample(fromI, fromJ)];
          } else {
            model.materials[model.cell(i, j)] = from.materials[from.cell(fromI, fromJ)];
            model.holes[model.cell(i, j)] = from.holes[from.cell(fromI, fromJ)];
          }
        }
      }
    }
  }
}
