package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.CHAR;
import static dev.talus.internal.page.PageLayout.FLOAT;
import static dev.talus.internal.page.PageLayout.SAMPLES;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** One page of a {@link Region}. Indices count from the page's first sample. */
final class PageTile {
  /** The cover of a cell that has no ground, or is outside the region. */
  static final int NOTHING = -1;

  /** Where the page starts, counted from the grid's first sample. */
  final int left;

  final int bottom;

  /** The cells that are in the region. */
  final Span columns;

  final Span rows;

  private final PageGrid grid;
  private final MeshTolerance detail;
  private final MemorySegment page;
  private final boolean blank;
  private final boolean holes;

  PageTile(Region region, int column, int row) {
    grid = region.grid();
    detail = region.detail();
    left = column * CELLS;
    bottom = row * CELLS;
    int number = row * grid.x().pages() + column;
    page = region.pages().page(number);
    blank = !region.directory().isStored(number);
    holes = region.directory().leaf(number).hasHoles(PageDirectory.index(number));
    columns = inPage(region.x(), left);
    rows = inPage(region.y(), bottom);
  }

  private static Span inPage(Span cells, int start) {
    return new Span(cells.from() - start, cells.to() - start).overlap(new Span(0, CELLS));
  }

  /** Whether the page was never written, and all of it is in the region. */
  boolean isBlank() {
    return blank && columns.count() == CELLS && rows.count() == CELLS;
  }

  double x(int i) {
    return grid.x().position(grid.x().first() + left + i);
  }

  double y(int j) {
    return grid.y().position(grid.y().first() + bottom + j);
  }

  float height(int i, int j) {
    return page.get(FLOAT, PageLayout.heightOffset(i, j));
  }

  /** A cell's material, or 0 if materials are left out, or {@link #NOTHING}. */
  int cover(int i, int j) {
    boolean noData =
        Float.isNaN(height(i, j))
            || Float.isNaN(height(i + 1, j))
            || Float.isNaN(height(i, j + 1))
            || Float.isNaN(height(i + 1, j + 1));
    return noData || !columns.contains(i) || !rows.contains(j) ? NOTHING : surface(i, j);
  }

  private int surface(int i, int j) {
    if (holes && PageLayout.isHole(page, 0, i, j)) {
      return NOTHING;
    }
    return detail.materials() ? page.get(CHAR, PageLayout.materialOffset(i, j)) : 0;
  }

  /** Copies every height and {@link #cover}, both in rows as long as the page's samples. */
  void copyTo(float[] heights, int[] covers) {
    MemorySegment.copy(page, FLOAT, PageLayout.heightOffset(0, 0), heights, 0, heights.length);
    Arrays.fill(covers, NOTHING);
    for (int j = rows.from(); j < rows.to(); j++) {
      for (int i = columns.from(); i < columns.to(); i++) {
        int at = j * SAMPLES + i;
        double corners =
            (double) heights[at]
                + heights[at + 1]
                + heights[at + SAMPLES]
                + heights[at + SAMPLES + 1];
        covers[at] = Double.isNaN(corners) ? NOTHING : surface(i, j);
      }
    }
  }

  /** Whether the cells whose i + j has the parity of {@code sum} have the main fold. */
  boolean hasMainFold(int sum) {
    return grid.anti(sum, 0) == 0;
  }

  /** The least error that is allowed within a radius, in metres, of a sample. */
  double allowed(int i, int j, double radius) {
    return detail.viewpoint().growth() == 0 ? detail.error() : detail.allowed(x(i), y(j), radius);
  }
}
