package dev.talus.internal.surface;

import static dev.talus.internal.page.GridAxis.ROUNDER;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.kernel.Interpolation;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;

/**
 * {@link PointQueries#height} in fewer instructions, for a point inside the grid; it hands the rest
 * on. The shorter a call is, the more of a caller's cache misses the processor overlaps. So this
 * copies the grid's figures into one object.
 */
public final class SingleHeight {
  private final MappedPages pages;
  private final boolean multiply;
  private final double originX;
  private final double originY;

  /** The reciprocals of the steps if {@link #multiply}, otherwise the steps. */
  private final double scaleX;

  private final double scaleY;

  /** The bits of the rounder plus the first index. */
  private final long firstI;

  private final long firstJ;
  private final long cellsX;
  private final long cellsY;
  private final int foldMask;
  private final int mainAt;

  SingleHeight(MappedPages pages) {
    PageGrid grid = pages.grid();
    this.pages = pages;
    multiply = grid.x().powerOfTwo() && grid.y().powerOfTwo();
    originX = grid.x().origin();
    originY = grid.y().origin();
    scaleX = multiply ? grid.x().reciprocal() : grid.x().step();
    scaleY = multiply ? grid.y().reciprocal() : grid.y().step();
    firstI = Double.doubleToRawLongBits(ROUNDER + grid.x().first());
    firstJ = Double.doubleToRawLongBits(ROUNDER + grid.y().first());
    cellsX = grid.x().cells();
    cellsY = grid.y().cells();
    foldMask = grid.foldMask();
    mainAt = grid.mainAt();
  }

  public float at(double x, double y) {
    double u = multiply ? (x - originX) * scaleX : (x - originX) / scaleX;
    double v = multiply ? (y - originY) * scaleY : (y - originY) / scaleY;
    // Faster than a cast, which also has to take care of NaN and overflow.
    long i = Double.doubleToRawLongBits(Math.floor(u) + ROUNDER) - firstI;
    long j = Double.doubleToRawLongBits(Math.floor(v) + ROUNDER) - firstJ;
    if (Long.compareUnsigned(i, cellsX) >= 0 || Long.compareUnsigned(j, cellsY) >= 0) {
      return PointQueries.height(pages, x, y);
    }
    long corner = pages.corner((int) i, (int) j);
    if (corner < 0) {
      return Float.NaN;
    }
    float dx = (float) (u - Math.rint(u));
    float dy = (float) (v - Math.rint(v));
    // Each -1 or 0. Choosing the rows by their addresses leaves little to do after the loads.
    int right = Float.floatToRawIntBits(dx) >> 31;
    int up = Float.floatToRawIntBits(dy) >> 31;
    int anti = (((int) i + (int) j) & foldMask) ^ mainAt;
    long nearRow = up & ROW_BYTES;
    return Interpolation.height(
        pages.pair(corner + nearRow),
        pages.pair(corner + (nearRow ^ ROW_BYTES)),
        right,
        right ^ up ^ (anti - 1),
        Math.abs(dx),
        Math.abs(dy));
  }
}
