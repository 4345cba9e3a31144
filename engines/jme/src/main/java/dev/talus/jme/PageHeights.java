package dev.talus.jme;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;

/** The heights that a page's normals come from: its own, and one more sample all round. */
final class PageHeights {
  private final int left;
  private final int bottom;
  private final int columns;
  private final int rows;
  private final float[] heights;

  PageHeights(Snapshot now, Area page) {
    Grid grid = now.grid();
    left = Math.max(page.i() - 1, grid.firstI());
    bottom = Math.max(page.j() - 1, grid.firstJ());
    columns = Math.min(page.i() + page.columns(), grid.lastI()) - left + 1;
    rows = Math.min(page.j() + page.rows(), grid.lastJ()) - bottom + 1;
    heights = new float[columns * rows];
    now.getHeights(left, bottom, columns, rows, heights);
  }

  /** The outermost rows and columns. An edit of another page can change only these. */
  float[] outline() {
    float[] outline = new float[2 * (columns + rows)];
    System.arraycopy(heights, 0, outline, 0, columns);
    System.arraycopy(heights, (rows - 1) * columns, outline, columns, columns);
    for (int row = 0; row < rows; row++) {
      outline[2 * (columns + row)] = heights[row * columns];
      outline[2 * (columns + row) + 1] = heights[(row + 1) * columns - 1];
    }
    return outline;
  }

  /** Metres from one sample to the next, at a corner of a cell that has data, or of the rim. */
  double riseAlongI(int i, int j) {
    int row = Math.min(j, bottom + rows - 1);
    return i == left + columns ? 0 : rise(at(i - 1, row), at(i, row), at(i + 1, row));
  }

  double riseAlongJ(int i, int j) {
    int column = Math.min(i, left + columns - 1);
    return j == bottom + rows ? 0 : rise(at(column, j - 1), at(column, j), at(column, j + 1));
  }

  private static double rise(double before, double here, double after) {
    if (Double.isNaN(before)) {
      return after - here;
    }
    return Double.isNaN(after) ? here - before : (after - before) / 2;
  }

  private float at(int i, int j) {
    boolean inside = i >= left && i < left + columns && j >= bottom && j < bottom + rows;
    return inside ? heights[(j - bottom) * columns + i - left] : Float.NaN;
  }
}
