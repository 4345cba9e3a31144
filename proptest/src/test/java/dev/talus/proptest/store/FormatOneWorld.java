package dev.talus.proptest.store;

import dev.talus.Collision;
import dev.talus.Edit;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.World;
import dev.talus.proptest.support.Buildings;
import java.nio.file.Path;

/**
 * How {@code worlds/format-1.zip} was made. That file is never made again: it stands for the worlds
 * that users have.
 */
final class FormatOneWorld {
  /** Three pages by two, of which the upper three are never written. */
  static final Grid GRID =
      Grid.of(300, 140)
          .withFirstIndex(-64, -8)
          .withStep(-2, 0.5)
          .withOrigin(388_096, 3_948_996)
          .withFold(Fold.CHECKERBOARD)
          .withClamp(true)
          .withDefaultHeight(21);

  static final Mesh RAMP =
      Mesh.of(
          new double[] {-2, -2, 0, 2, -2, 0, 2, 2, 1, -2, 2, 1},
          new int[] {0, 1, 2, 0, 2, 3},
          new int[] {7, 65_535});

  static final Placement HOUSE =
      new Buildings().slab(8, 0, 3).placed().at(388_100, 3_949_050, 21).withName("Haus am Fluß");

  static final Placement BRIDGE =
      Placement.of(RAMP)
          .at(388_000, 3_949_050, 30)
          .withTurn(30)
          .withScale(1.5)
          .withCollision(Collision.GROUND);

  static final Placement FENCE =
      Placement.of(RAMP).at(387_900, 3_949_050, 25).withCollision(Collision.WALL);

  static final Probe PROBE = Probe.collisionUp().withHeadroom(1.75);
  static final int SLOPE_ROWS = 40;

  private FormatOneWorld() {}

  static float slope(int i, int j) {
    return i * 0.25f - j * 1.5f;
  }

  /** Leaves spare copies, a second generation, and revisions in both commit records. */
  static void write(Path directory) {
    try (World world = World.create(directory, GRID, FormatOneWorld::shapeTheTerrain)) {
      world.edit(FormatOneWorld::buildTheTown);
      world.compact();
      world.edit(edit -> edit.fillHeights(64, 8, 1, 1, 578.07f));
      world.edit(edit -> edit.fillHoles(200, 20, 2, 1, true));
    }
  }

  private static void shapeTheTerrain(Edit edit) {
    float[] heights = new float[GRID.columns() * SLOPE_ROWS];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = slope(GRID.firstI() + n % GRID.columns(), GRID.firstJ() + n / GRID.columns());
    }
    edit.setHeights(GRID.firstI(), GRID.firstJ(), GRID.columns(), SLOPE_ROWS, heights);
    edit.setNoData(-10, 3, 1, 1);
    edit.fillHoles(5, 6, 1, 1, true);
    edit.fillMaterials(60, 0, 8, 2, 40_000);
    edit.setProperty("region", "Île 1");
  }

  private static void buildTheTown(Edit edit) {
    edit.place(HOUSE);
    edit.place(BRIDGE);
    edit.place(FENCE);
    edit.remove(edit.place(HOUSE));
    edit.setDefaultProbe(PROBE);
  }
}
