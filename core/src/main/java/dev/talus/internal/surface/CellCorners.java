package dev.talus.internal.surface;

/**
 * The corners of one cell, as two triangles. It is scratch space.
 *
 * <p>A grid that clamps has a <em>rim</em>: one more cell beyond its last column and its last row,
 * which repeats the border's heights. It makes a region of n samples n cells wide for rays and
 * shapes, as OpenSimulator's regions are.
 */
public final class CellCorners {
  private int i;
  private int j;
  private float first;
  private float right;
  private float above;
  private float opposite;

  /** How many cells the rim adds to each axis. */
  public static int rim(Cells cells) {
    return cells.clamps() ? 1 : 0;
  }

  /** Reads a cell of the grid or its rim, and says whether it has ground. */
  public boolean load(Cells cells, int column, int row) {
    long cell = cells.cell(Math.min(column, cells.columns - 1), Math.min(row, cells.rows - 1));
    if (cell < 0) {
      return false;
    }
    long lower = cells.row(cell, 0);
    long upper = cells.row(cell, 1);
    i = column;
    j = row;
    first = Cells.left(lower);
    right = Cells.right(lower);
    above = Cells.left(upper);
    opposite = Cells.right(upper);
    boolean ground = !Double.isNaN((double) first + right + above + opposite);
    if (column == cells.columns) {
      first = right;
      above = opposite;
    }
    if (row == cells.rows) {
      first = above;
      right = opposite;
    }
    return ground;
  }

  /** Whether all corners are under an altitude. */
  public boolean isUnder(double z) {
    return first < z && right < z && above < z && opposite < z;
  }

  public boolean isOver(double z) {
    return first > z && right > z && above > z && opposite > z;
  }

  /** How much triangle 0 or 1 rises from one column to the next. */
  public double riseAlongI(int half) {
    return half == 0 ? (double) right - first : (double) opposite - above;
  }

  /** Likewise from one row to the next. */
  public double riseAlongJ(Cells cells, int half) {
    return half == cells.anti(i, j) ? (double) opposite - right : (double) above - first;
  }

  /** The height of the corner that a triangle has with either fold: (i + 1 - half, j + half). */
  public double anchor(int half) {
    return half == 0 ? right : above;
  }

  /** Which triangle is at a position in cells: 0 for that with the cell's edge of lesser j. */
  public int half(Cells cells, double u, double v) {
    return v - j > (cells.anti(i, j) == 0 ? u - i : 1 - (u - i)) ? 1 : 0;
  }

  /** Writes the corners of triangle 0 or 1 from an origin, anticlockwise from above. */
  public void triangle(Cells cells, int half, double x, double y, double z, double[] out) {
    double x0 = cells.x(i) - x;
    double x1 = cells.x(i + 1) - x;
    double y0 = cells.y(j) - y;
    double y1 = cells.y(j + 1) - y;
    boolean main = cells.anti(i, j) == 0;
    int second = cells.perX * cells.perY > 0 ? 3 : 6;
    if (half == 0) {
      put(out, 0, x0, y0, first - z);
      put(out, second, x1, y0, right - z);
      put(out, 9 - second, main ? x1 : x0, y1, (main ? opposite : above) - z);
    } else {
      put(out, 0, x1, y1, opposite - z);
      put(out, second, x0, y1, above - z);
      put(out, 9 - second, main ? x0 : x1, y0, (main ? first : right) - z);
    }
  }

  private static void put(double[] out, int at, double x, double y, double z) {
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = z;
  }
}
