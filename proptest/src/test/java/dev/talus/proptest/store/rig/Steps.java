package dev.talus.proptest.store.rig;

import dev.talus.Edit;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A world whose heights, materials, holes, properties and town all follow from one number, so that
 * any process can tell whether it is whole. Its pages change at different rates.
 */
public final class Steps {
  /** Two pages, in a file that has to grow once two older revisions are pinned. */
  public static final Grid SMALL = Grid.of(257, 12);

  public static final Grid LARGE = Grid.of(385, 385);

  private static final int BLOCK_COLUMNS = 100;
  private static final int BLOCK_ROWS = 10;

  private Steps() {}

  public record State(long revision, int step) {}

  /** Takes the next step, and returns its number. */
  public static int advance(Edit edit) {
    int step = Integer.parseInt(edit.properties().getOrDefault("step", "0")) + 1;
    edit.setProperty("step", Integer.toString(step));
    edit.setProperty("padding", padding(step));
    forEachBlock(
        edit.grid(),
        step,
        (i, j, height) -> edit.fillHeights(i, j, BLOCK_COLUMNS, BLOCK_ROWS, height));
    edit.fillMaterials(0, 0, 1, 1, step % 65_536);
    edit.fillHoles(0, 0, 1, 1, step % 2 == 1);
    if (step % 2 == 1) {
      edit.placements().keySet().forEach(edit::remove);
      edit.place(house(step));
    }
    return step;
  }

  /** Spreads the commit record over several sectors. */
  private static String padding(int step) {
    return step == 0 ? "" : Integer.toString(step % 10).repeat(1500);
  }

  private static Placement house(int step) {
    return new Buildings().slab(8, 0, 1 + step % 3).placed().at(10, 5, step);
  }

  private interface Block {
    void has(int i, int j, float height);
  }

  private static void forEachBlock(Grid grid, int step, Block block) {
    int page = 0;
    for (int j = 1; j + BLOCK_ROWS < grid.rows(); j += Grid.PAGE_CELLS) {
      for (int i = 8; i + BLOCK_COLUMNS < grid.columns(); i += Grid.PAGE_CELLS) {
        // Of a pair of pages, both change in every step; in a longer run, some rest.
        block.has(i, j, (float) step - step % Math.max(1, page++ % 4));
      }
    }
  }

  public static State requireWhole(Snapshot now) {
    int step = Integer.parseInt(now.properties().getOrDefault("step", "0"));
    int columns = now.grid().columns();
    float[] expected = new float[columns * now.grid().rows()];
    forEachBlock(
        now.grid(),
        step,
        (i, j, height) -> {
          for (int row = j; row < j + BLOCK_ROWS; row++) {
            Arrays.fill(expected, row * columns + i, row * columns + i + BLOCK_COLUMNS, height);
          }
        });
    float[] heights = new float[expected.length];
    now.getHeights(0, 0, columns, now.grid().rows(), heights);
    int[] material = new int[1];
    now.getMaterials(0, 0, 1, 1, material);
    List<Placement> town = step == 0 ? List.of() : List.of(house((step - 1) | 1));
    State state = new State(now.revision(), step);
    // No assertion library, which would double the start of a child JVM.
    if (!Arrays.equals(heights, expected)
        || material[0] != step % 65_536
        || Float.isNaN(now.height(0.5, 0.5)) != (step % 2 == 1)
        || !now.properties().getOrDefault("padding", "").equals(padding(step))
        || !List.copyOf(now.placements().values()).equals(town)) {
      throw new AssertionError(state + " is not whole");
    }
    return state;
  }

  public static State newest(World world) {
    try (Snapshot now = world.snapshot()) {
      return requireWhole(now);
    }
  }

  /** Opens a world as a user who may only read, and requires it to be whole and to verify. */
  public static State inspect(Path path) {
    try (World world = World.openReadOnly(path)) {
      world.verify();
      return newest(world);
    }
  }
}
