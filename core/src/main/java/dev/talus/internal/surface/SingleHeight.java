package dev.talus.internal.surface;

import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;
import static dev.talus.internal.page.PageLayout.SHIFT;

import dev.talus.internal.kernel.ScalarPoint;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;

/**
 * {@link ScalarPoint#height} in fewer instructions, for a point inside a plain page; it hands the
 * rest on. The shorter a call is, the more of a caller's cache misses the processor overlaps. So
 * this copies the grid's figures into one object, and keeps the first leaf of the directory at
 * hand.
 */
final class SingleHeight {
  private final MappedPages pages;
  private final MemorySegment bytes;
  private final long[] firstStarts;
  private final boolean multiply;
  private final double originX;
  private final double originY;

  /** The reciprocals of the steps if {@link #multiply}, otherwise the steps. */
  private final double scaleX;

  private final double scaleY;

  private final int firstI;
  private final int firstJ;
  private final int cellsX;
  private final int cellsY;
  private final int pagesAcross;
  private final int foldMask;
  private final int mainAt;

  SingleHeight(MappedPages pages) {
    PageGrid grid = pages.grid();
    this.pages = pages;
    bytes = pages.bytes();
    firstStarts = pages.directory().leaf(0).plainStarts();
    multiply = grid.x().powerOfTwo() && grid.y().powerOfTwo();
    originX = grid.x().origin();
    originY = grid.y().origin();
    scaleX = multiply ? grid.x().reciprocal() : grid.x().step();
    scaleY = multiply ? grid.y().reciprocal() : grid.y().step();
    firstI = grid.x().first();
    firstJ = grid.y().first();
    cellsX = grid.x().cells();
    cellsY = grid.y().cells();
    pagesAcross = grid.x().pages();
    foldMask = grid.foldMask();
    mainAt = grid.mainAt();
  }

  float at(double x, double y) {
    double u = multiply ? (x - originX) * scaleX : (x - originX) / scaleX;
    double v = multiply ? (y - originY) * scaleY : (y - originY) / scaleY;
    int i = (int) Math.floor(u) - firstI;
    int j = (int) Math.floor(v) - firstJ;
    // A NaN position may pass as index 0, and then its fraction makes the height NaN.
    if (Integer.compareUnsigned(i, cellsX) < 0 && Integer.compareUnsigned(j, cellsY) < 0) {
      long start = plainStart((j >>> SHIFT) * pagesAcross + (i >>> SHIFT));
      if (start >= 0) {
        long corner = start + PageLayout.heightOffset(i & MASK, j & MASK);
        long lower = bytes.get(LONG, corner);
        long upper = bytes.get(LONG, corner + ROW_BYTES);
        float dx = (float) (u - Math.rint(u));
        float dy = (float) (v - Math.rint(v));
        int anti = ((i + j) & foldMask) ^ mainAt;
        return ScalarPoint.onTriangle(lower, upper, anti, isNegative(dx), isNegative(dy), dx, dy);
      }
    }
    return ScalarPoint.height(pages, x, y);
  }

  private static int isNegative(float fraction) {
    return Float.floatToRawIntBits(fraction) >>> 31;
  }

  private long plainStart(int page) {
    return Integer.compareUnsigned(page, firstStarts.length) < 0
        ? firstStarts[page]
        : pages.directory().plainStart(page);
  }
}
