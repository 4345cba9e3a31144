package dev.talus.internal.surface;

import static dev.talus.internal.kernel.LatticeColumns.COLUMNS;
import static dev.talus.internal.page.PageLayout.PATCH_CELLS;
import static dev.talus.internal.page.PageLayout.SHIFT;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions.Ticks;
import dev.talus.internal.kernel.HeightKernels;
import dev.talus.internal.kernel.LatticeColumns;
import dev.talus.internal.kernel.LatticeColumns.Corners;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;
import java.util.Arrays;

/**
 * Answers some columns of a dense lattice, row by row. The columns are located once, and a row of
 * samples is copied once for all the points beside it, so that nothing is gathered point by point.
 */
final class LatticeStrip extends Pool.Item {
  static final Pool<LatticeStrip> POOL = new Pool<>(LatticeStrip::new);

  /** A vector of points then has its corners in two vectors of samples, however it rounds. */
  private static final double WIDEST_SPACING = 2;

  /** With fewer rows, locating the columns in scalar code costs more than it saves. */
  private static final int FEWEST_ROWS = 8;

  private static final int NO_ROW = -2;

  final LatticeColumns columns = new LatticeColumns();

  private final int[] cell = new int[COLUMNS];
  private final float[] paddedRow = new float[COLUMNS];
  private Corners lower = new Corners();
  private Corners upper = new Corners();
  private int count;
  private int padded;
  private int firstCell;
  private int lastCell;

  /** The row of cells that {@link #lower} and {@link #upper} hold the corners of. */
  private int loaded;

  /** The last row of patches in which no cell under the columns was a hole. */
  private int solidPatchRow;

  /** Returns false, with the output undefined, if the lattice is too sparse or too small. */
  static boolean heights(
      HeightKernels kernels, MappedPages pages, Ticks xs, Ticks ys, float[] out) {
    if (!(Math.abs(xs.spacing() / pages.grid().x().step()) <= WIDEST_SPACING)
        || xs.ticks() < kernels.lanes()
        || ys.ticks() < FEWEST_ROWS) {
      return false;
    }
    try (LatticeStrip strip = POOL.borrow()) {
      for (int column = 0; column < xs.ticks(); column += strip.count) {
        if (!strip.locate(pages.grid(), xs, column, kernels.lanes())) {
          return false;
        }
        for (int row = 0; row < ys.ticks(); row++) {
          strip.row(kernels, pages, ys.value(row), out, row * xs.ticks() + column);
        }
      }
    }
    return true;
  }

  /**
   * Takes the columns from {@code from} on. Returns false if their corners are too far apart after
   * all, as rounding can make them.
   */
  private boolean locate(PageGrid grid, Ticks xs, int from, int lanes) {
    count = Math.min(COLUMNS, xs.ticks() - from);
    padded = Math.ceilDiv(count, lanes) * lanes;
    loaded = NO_ROW;
    solidPatchRow = NO_ROW;
    for (int k = 0; k < padded; k++) {
      double x = xs.value(from + Math.min(k, count - 1));
      double u = grid.x().indexOnGrid(x, true);
      boolean none = Double.isNaN(u) || !(grid.clamp() || grid.x().isInside(grid.x().index(x)));
      cell[k] = Double.isNaN(u) ? 0 : grid.x().cell(u);
      int right = none ? 0 : grid.x().nearest(u) - cell[k];
      columns.distance[k] = none ? Float.NaN : Math.abs((float) GridAxis.fraction(u));
      columns.onFold[k] = (right ^ grid.anti(cell[k], 0)) - 1;
      columns.nearSample[k] = cell[k] + right;
      columns.farSample[k] = cell[k] + 1 - right;
    }
    firstCell = Math.min(cell[0], cell[count - 1]);
    lastCell = Math.max(cell[0], cell[count - 1]);
    boolean near = lastCell - firstCell < 2 * COLUMNS;
    for (int k = 0; k < padded; k += lanes) {
      int least = Math.min(cell[k], cell[k + lanes - 1]);
      columns.firstSample[k / lanes] = least - firstCell;
      for (int n = k; n < k + lanes; n++) {
        columns.nearSample[n] -= least;
        columns.farSample[n] -= least;
        near &= cell[n] >= Math.max(firstCell, least);
        near &= cell[n] <= Math.min(lastCell, least + 2 * lanes - 2);
      }
    }
    return near;
  }

  /** Writes the heights of the columns at one y. */
  private void row(HeightKernels kernels, MappedPages pages, double y, float[] out, int from) {
    PageGrid grid = pages.grid();
    double v = grid.y().indexOnGrid(y, grid.clamp());
    if (Double.isNaN(v)) {
      Arrays.fill(out, from, from + count, Float.NaN);
      return;
    }
    int j = grid.y().cell(v);
    load(kernels, pages, j);
    int up = grid.y().nearest(v) - j;
    boolean whole = count == padded;
    kernels.latticeRow(
        columns,
        padded,
        up == 0 ? lower : upper,
        up == 0 ? upper : lower,
        Math.abs((float) GridAxis.fraction(v)),
        -(up ^ (j & grid.foldMask())),
        whole ? out : paddedRow,
        whole ? from : 0);
    if (!whole) {
      System.arraycopy(paddedRow, 0, out, from, count);
    }
    if (j / PATCH_CELLS != solidPatchRow) {
      if (mayHaveHoles(pages, j)) {
        blankHoles(pages, j, out, from);
      } else {
        solidPatchRow = j / PATCH_CELLS;
      }
    }
  }

  /**
   * Pages repeat their neighbours' edge, so a row of samples serves the cells on both its sides.
   */
  private void load(HeightKernels kernels, MappedPages pages, int j) {
    if (j == loaded) {
      return;
    }
    Corners spare = lower;
    lower = upper;
    upper = spare;
    // Only within a page, so that a point's samples come from its own page.
    boolean samePage = j >> SHIFT == loaded >> SHIFT;
    if (!samePage || j != loaded + 1) {
      pages.copyRow(firstCell, lastCell, j, 0, columns.samples);
      kernels.pickCorners(columns, padded, lower);
    }
    if (!samePage || j != loaded - 1) {
      pages.copyRow(firstCell, lastCell, j, 1, columns.samples);
      kernels.pickCorners(columns, padded, upper);
    }
    loaded = j;
  }

  private boolean mayHaveHoles(MappedPages pages, int j) {
    for (int i = firstCell & -PATCH_CELLS; i <= lastCell; i += PATCH_CELLS) {
      if (pages.mayHaveHoles(i, j)) {
        return true;
      }
    }
    return false;
  }

  private void blankHoles(MappedPages pages, int j, float[] out, int from) {
    for (int k = 0; k < count; k++) {
      if (pages.corner(cell[k], j) == MappedPages.HOLE) {
        out[from + k] = Float.NaN;
      }
    }
  }
}
