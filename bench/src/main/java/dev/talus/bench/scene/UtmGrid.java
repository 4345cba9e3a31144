package dev.talus.bench.scene;

import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.World;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The standard heights and points on a grid with nothing convenient about it: 30 m cells, a UTM
 * origin that only doubles can address, alternating diagonals, and a hole in every page.
 */
public final class UtmGrid {
  private static final double CELL = 30;
  private static final double EAST = 388_565;
  private static final double NORTH = 3_948_535;
  private static final int HOLE_CELLS = 4;

  public final double[] xs;
  public final double[] ys;
  public final Snapshot snapshot;

  public UtmGrid() {
    Heightfield ideal = Heightfield.standard();
    int size = ideal.size;
    xs = Arrays.stream(ideal.doubleXs).map(x -> EAST + CELL * x).toArray();
    ys = Arrays.stream(ideal.doubleYs).map(y -> NORTH + CELL * y).toArray();
    Path directory =
        TemporaryWorlds.create(
            Grid.of(size, size)
                .withStep(CELL, CELL)
                .withOrigin(EAST, NORTH)
                .withFold(Fold.CHECKERBOARD),
            edit -> {
              edit.setHeights(0, 0, size, size, ideal.heights);
              cutHoles(edit, size - 1);
            });
    snapshot = World.openReadOnly(directory).snapshot();
  }

  private static void cutHoles(Edit edit, int cells) {
    SplittableRandom random = new SplittableRandom(7);
    int room = Grid.PAGE_CELLS - HOLE_CELLS;
    for (int j = 0; j < cells; j += Grid.PAGE_CELLS) {
      for (int i = 0; i < cells; i += Grid.PAGE_CELLS) {
        edit.fillHoles(
            i + random.nextInt(room), j + random.nextInt(room), HOLE_CELLS, HOLE_CELLS, true);
      }
    }
  }
}
