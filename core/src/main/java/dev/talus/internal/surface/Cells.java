package dev.talus.internal.surface;

import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;

/**
 * The terrain cell by cell, for queries that follow its triangles. Cells count from the first, and
 * (u, v) is a position in the same units.
 */
public final class Cells {
  public final Surface surface;
  public final MappedPages pages;
  public final int columns;
  public final int rows;

  /** Cells a metre; negative if the indices run against the axis. */
  public final double perX;

  public final double perY;

  private final PageGrid grid;

  public Cells(MappedPages pages) {
    this.pages = pages;
    surface = new Surface(pages);
    grid = pages.grid();
    columns = grid.x().cells();
    rows = grid.y().cells();
    perX = grid.x().reciprocal();
    perY = grid.y().reciprocal();
  }

  public double u(double x) {
    return grid.x().fromFirst(x);
  }

  public double v(double y) {
    return grid.y().fromFirst(y);
  }

  public double x(double u) {
    return grid.x().position(u + grid.x().first());
  }

  public double y(double v) {
    return grid.y().position(v + grid.y().first());
  }

  /** Whether a position is on the grid itself, and not in its clamped surround. */
  public boolean covers(double x, double y) {
    return grid.x().isInside(grid.x().index(x)) && grid.y().isInside(grid.y().index(y));
  }

  public boolean clamps() {
    return grid.clamp();
  }

  public int page(int i, int j) {
    return grid.page(i, j);
  }

  /** Whether the page that holds a cell has any hole. */
  public boolean hasHoles(int i, int j) {
    int page = page(i, j);
    return pages.directory().leaf(page).hasHoles(PageDirectory.index(page));
  }

  /** 1 if a cell has the anti fold, otherwise 0. */
  public int anti(int i, int j) {
    return grid.anti(i, j);
  }

  /** Where a cell's heights are, or a negative number for a hole. Checks the page if need be. */
  public long cell(int i, int j) {
    return pages.corner(i, j);
  }

  /** The same for a cell some columns and rows from a known one, in one page without holes. */
  public static long beside(long cell, int columns, int rows) {
    return cell + (long) columns * Float.BYTES + (long) rows * PageLayout.ROW_BYTES;
  }

  /** Where the first sample is of the page that holds a cell, hole or not. Checks the page. */
  public long firstSample(int i, int j) {
    cell(i, j);
    return pages.directory().start(page(i, j));
  }

  /** The height some columns and rows on from there. */
  public float sample(long first, int column, int row) {
    return column == 0 ? left(row(first, row)) : right(row(beside(first, column - 1, 0), row));
  }

  /** The two heights of a cell's row 0 or 1, or of a row beyond. */
  public long row(long cell, int up) {
    return pages.pair(cell + (long) up * PageLayout.ROW_BYTES);
  }

  public static float left(long row) {
    return Float.intBitsToFloat((int) row);
  }

  public static float right(long row) {
    return Float.intBitsToFloat((int) (row >>> Integer.SIZE));
  }
}
