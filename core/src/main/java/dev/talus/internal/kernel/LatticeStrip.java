package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.LANES;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.SHIFT;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions.Ticks;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Answers some columns of a dense lattice, row by row. The columns are located once, and a row of
 * samples is copied once for all the points beside it, so that nothing is gathered point by point.
 */
final class LatticeStrip extends Pool.Item {
  static final int COLUMNS = 512;
  static final Pool<LatticeStrip> POOL = new Pool<>(LatticeStrip::new);

  /** A vector of points then has its corners in two vectors of samples, however it rounds. */
  private static final double WIDEST_SPACING = 2;

  /** With fewer rows, locating the columns in scalar code costs more than it saves. */
  private static final int FEWEST_ROWS = 8;

  private static final int NO_ROW = -2;

  /** For each column, as {@link GridAxis#fraction}; NaN outside the grid. */
  final float[] fraction = new float[COLUMNS];

  /** 1 if the nearest corner is a right one, otherwise 0. */
  final int[] right = new int[COLUMNS];

  /** 1 if the nearest lower corner is on the fold in the first row of cells, otherwise 0. */
  final int[] onFold = new int[COLUMNS];

  /** Counted from its vector's {@link #firstSample}, which is a place in the rows of samples. */
  final int[] leftSample = new int[COLUMNS];

  final int[] firstSample = new int[COLUMNS / 2];

  float[] lower = new float[2 * COLUMNS + 2 * LANES];
  float[] upper = new float[lower.length];

  /** How many points the vector kernels have answered with this strip. */
  long answered;

  private final int[] cell = new int[COLUMNS];
  private final float[] paddedRow = new float[COLUMNS];
  private int count;
  private int firstCell;
  private int lastCell;

  /** The row of cells that {@link #lower} and {@link #upper} hold the corners of. */
  private int loaded;

  static boolean suits(PageGrid grid, Ticks xs, Ticks ys) {
    return Math.abs(xs.spacing() / grid.x().step()) <= WIDEST_SPACING
        && xs.ticks() >= LANES
        && ys.ticks() >= FEWEST_ROWS;
  }

  /**
   * Takes the columns from {@code from} on. Returns false if their corners are too far apart after
   * all, as rounding can make them.
   */
  boolean locate(PageGrid grid, Ticks xs, int from, int columns) {
    count = columns;
    loaded = NO_ROW;
    int padded = Math.ceilDiv(count, LANES) * LANES;
    for (int k = 0; k < padded; k++) {
      double x = xs.value(from + Math.min(k, count - 1));
      double u = grid.x().indexOnGrid(x, true);
      boolean none = Double.isNaN(u) || !(grid.clamp() || grid.x().isInside(grid.x().index(x)));
      cell[k] = Double.isNaN(u) ? 0 : grid.x().cell(u);
      fraction[k] = none ? Float.NaN : (float) GridAxis.fraction(u);
      right[k] = none ? 0 : grid.x().nearest(u) - cell[k];
      onFold[k] = right[k] ^ grid.anti(cell[k], 0) ^ 1;
    }
    firstCell = Math.min(cell[0], cell[count - 1]);
    lastCell = Math.max(cell[0], cell[count - 1]);
    boolean near = lastCell - firstCell < 2 * COLUMNS;
    for (int k = 0; k < padded; k += LANES) {
      int least = Math.min(cell[k], cell[k + LANES - 1]);
      firstSample[k / LANES] = least - firstCell;
      for (int n = k; n < k + LANES; n++) {
        leftSample[n] = cell[n] - least;
        near &=
            cell[n] >= firstCell
                && cell[n] <= lastCell
                && leftSample[n] >= 0
                && leftSample[n] < 2 * LANES - 1;
      }
    }
    return near;
  }

  /** Writes the heights of the columns at one y. */
  void row(MappedPages pages, double y, float[] out, int from) {
    PageGrid grid = pages.grid();
    double v = grid.y().indexOnGrid(y, grid.clamp());
    if (Double.isNaN(v)) {
      Arrays.fill(out, from, from + count, Float.NaN);
      return;
    }
    int j = grid.y().cell(v);
    load(pages, j);
    int up = grid.y().nearest(v) - j;
    int flip = up ^ (j & grid.foldMask());
    boolean whole = count % LANES == 0;
    LatticeStage.heights(
        this,
        count,
        (float) GridAxis.fraction(v),
        up,
        flip,
        whole ? out : paddedRow,
        whole ? from : 0);
    if (!whole) {
      System.arraycopy(paddedRow, 0, out, from, count);
    }
    if (!isPlain(pages, j)) {
      checkPagesAndHoles(pages, j, out, from);
    }
  }

  /**
   * Pages repeat their neighbours' edge, so a row of samples serves the cells on both its sides.
   */
  private void load(MappedPages pages, int j) {
    if (j == loaded) {
      return;
    }
    float[] spare = lower;
    lower = upper;
    upper = spare;
    // Only within a page, so that no sample comes from one that the point's own is not checked for.
    boolean samePage = j >> SHIFT == loaded >> SHIFT;
    if (!samePage || j != loaded + 1) {
      copy(pages, j, 0, lower);
    }
    if (!samePage || j != loaded - 1) {
      copy(pages, j, 1, upper);
    }
    loaded = j;
  }

  private void copy(MappedPages pages, int j, int up, float[] samples) {
    for (int i = firstCell, next; i <= lastCell; i = next) {
      next = Math.min(i | MASK, lastCell) + 1;
      long start =
          pages.directory().start(pages.grid().page(i, j))
              + PageLayout.heightOffset(i & MASK, (j & MASK) + up);
      MemorySegment.copy(
          pages.bytes(), PageLayout.FLOAT, start, samples, i - firstCell, next - i + 1);
    }
  }

  private boolean isPlain(MappedPages pages, int j) {
    PageGrid grid = pages.grid();
    for (int page = grid.page(firstCell, j); page <= grid.page(lastCell, j); page++) {
      if (!pages.directory().leaf(page).isPlain(PageDirectory.index(page))) {
        return false;
      }
    }
    return true;
  }

  private void checkPagesAndHoles(MappedPages pages, int j, float[] out, int from) {
    for (int k = 0; k < count; k++) {
      if (pages.corner(cell[k], j) == MappedPages.HOLE) {
        out[from + k] = Float.NaN;
      }
    }
  }
}
