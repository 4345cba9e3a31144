package dev.talus.jolt;

import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import dev.talus.Area;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.HeightBlock;
import dev.talus.HeightBlock.Order;
import dev.talus.Snapshot;

/** One tile's ground, in its body's coordinates: columns run along x, and rows along z. */
final class TileSurface {
  static final int CELLS = TileGrid.CELLS;
  static final int SAMPLES = CELLS + 1;

  private static final float HALF_ROOT = (float) Math.sqrt(0.5);

  final float stepX;
  final float stepZ;

  private final Grid grid;
  private final Area area;
  private final Origin origin;
  private final HeightBlock block;

  /** Jolt's heightfield has only the main fold. A quarter turn of the body gives the other. */
  private final boolean turned;

  /** Above the origin; NaN for no data. */
  private final float[] heights = new float[SAMPLES * SAMPLES];

  private final boolean[] solid = new boolean[CELLS * CELLS];

  TileSurface(Snapshot now, TileGrid tiling, TileGrid.Tile tile, Origin origin) {
    this.origin = origin;
    grid = tiling.grid;
    area = tiling.samples(tile);
    HeightBlock unturned = grid.block(area).withOrder(Order.EAST_SOUTH);
    turned = unturned.fold(0, 0) == Fold.ANTI;
    block = turned ? unturned.withOrder(Order.NORTH_EAST) : unturned;
    stepX = (float) Math.abs(turned ? grid.stepY() : grid.stepX());
    stepZ = (float) Math.abs(turned ? grid.stepX() : grid.stepY());
    readHeights(now, tiling);
    readCells(now);
  }

  private void readHeights(Snapshot now, TileGrid tiling) {
    block.read(now, heights);
    for (int row = 0; row < SAMPLES; row++) {
      for (int column = 0; column < SAMPLES; column++) {
        int i = block.i(column, row);
        int j = block.j(column, row);
        double height = height(column, row) - origin.z();
        if (Math.abs(height) > Origin.REACH) {
          throw new IllegalArgumentException(
              "sample (%s, %s) has a height of %s m, which is over %s m from the origin's"
                  .formatted(i, j, height(column, row), Origin.REACH));
        }
        heights[row * SAMPLES + column] = tiling.reaches(i, j) ? (float) height : Float.NaN;
      }
    }
  }

  private void readCells(Snapshot now) {
    int columns = Math.min(CELLS, grid.lastI() - area.i());
    int rows = Math.min(CELLS, grid.lastJ() - area.j());
    boolean[] holes = new boolean[columns * rows];
    now.getHoles(area.i(), area.j(), columns, rows, holes);
    for (int row = 0; row < CELLS; row++) {
      for (int column = 0; column < CELLS; column++) {
        float corners =
            height(column, row)
                + height(column + 1, row)
                + height(column, row + 1)
                + height(column + 1, row + 1);
        if (!Float.isNaN(corners)) {
          int i = Math.min(block.i(column, row), block.i(column + 1, row + 1));
          int j = Math.min(block.j(column, row), block.j(column + 1, row + 1));
          boolean inGrid = i < grid.lastI() && j < grid.lastJ();
          solid[row * CELLS + column] =
              inGrid ? !holes[(j - area.j()) * columns + i - area.i()] : rimHasGround(now, i, j);
        }
      }
    }
  }

  /** That depends on the grid's last cell, which may be another tile's. */
  private boolean rimHasGround(Snapshot now, int i, int j) {
    return !Float.isNaN(now.height(grid.x(i) + grid.stepX() / 2, grid.y(j) + grid.stepY() / 2));
  }

  RVec3 position() {
    return origin.toJolt(grid.x(block.i(0, 0)), grid.y(block.j(0, 0)), origin.z());
  }

  Quat rotation() {
    return turned ? new Quat(0, HALF_ROOT, 0, HALF_ROOT) : new Quat();
  }

  float height(int column, int row) {
    return heights[row * SAMPLES + column];
  }

  boolean isSolid(int column, int row) {
    return solid[row * CELLS + column];
  }

  boolean isEmpty() {
    for (boolean cell : solid) {
      if (cell) {
        return false;
      }
    }
    return true;
  }

  /** Whether a cell is split from (column, row) to (column + 1, row + 1). */
  boolean hasMainFold(int column, int row) {
    return grid.fold() != Fold.CHECKERBOARD || block.fold(column, row) == Fold.MAIN;
  }
}
