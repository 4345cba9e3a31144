package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Axis.ROUNDER;
import static dev.talus.internal.page.PageLayout.FLOAT;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;
import static dev.talus.internal.page.PageLayout.SHIFT;

import dev.talus.internal.page.Leaf;
import dev.talus.internal.page.PageDirectory;
import java.lang.foreign.MemorySegment;

/**
 * {@link Point#height} in fewer instructions, for a point inside a plain page; it hands the rest
 * on. The shorter a call is, the more of a caller's cache misses the processor overlaps. So this
 * copies the grid's figures into one object, and picks corners by their addresses.
 */
public final class OneHeight {
  private final Surface surface;
  private final MemorySegment pages;
  private final PageDirectory directory;
  private final boolean multiply;
  private final double originX;
  private final double originY;

  /** The reciprocals of the steps if {@link #multiply}, otherwise the steps. */
  private final double scaleX;

  private final double scaleY;

  /** The bits of the first index plus {@link Axis#ROUNDER}. */
  private final long firstX;

  private final long firstY;
  private final long cellsX;
  private final long cellsY;
  private final int pagesAcross;
  private final int foldMask;
  private final int antiAt;

  public OneHeight(Surface surface) {
    Geometry grid = surface.geometry();
    this.surface = surface;
    pages = surface.pages();
    directory = surface.directory();
    multiply = grid.x.powerOfTwo() && grid.y.powerOfTwo();
    originX = grid.x.origin();
    originY = grid.y.origin();
    scaleX = multiply ? grid.x.reciprocal() : grid.x.step();
    scaleY = multiply ? grid.y.reciprocal() : grid.y.step();
    firstX = Double.doubleToRawLongBits(ROUNDER + grid.x.first());
    firstY = Double.doubleToRawLongBits(ROUNDER + grid.y.first());
    cellsX = grid.x.cells();
    cellsY = grid.y.cells();
    pagesAcross = grid.pagesAcross;
    foldMask = grid.foldMask;
    antiAt = grid.mainAt ^ 1;
  }

  public float at(double x, double y) {
    double u = multiply ? (x - originX) * scaleX : (x - originX) / scaleX;
    double v = multiply ? (y - originY) * scaleY : (y - originY) / scaleY;
    float dx = (float) Axis.fraction(u);
    float dy = (float) Axis.fraction(v);
    int right = Float.floatToRawIntBits(dx) >>> 31;
    int up = Float.floatToRawIntBits(dy) >>> 31;
    long i = Double.doubleToRawLongBits(u + ROUNDER) - firstX - right;
    long j = Double.doubleToRawLongBits(v + ROUNDER) - firstY - up;
    if (Long.compareUnsigned(i, cellsX) < 0 && Long.compareUnsigned(j, cellsY) < 0) {
      int page = ((int) j >>> SHIFT) * pagesAcross + ((int) i >>> SHIFT);
      Leaf leaf = directory.leaf(page);
      if (leaf.isPlain(PageDirectory.index(page))) {
        long corner =
            leaf.starts()[PageDirectory.index(page)]
                + (j & MASK) * ROW_BYTES
                + (i & MASK) * Float.BYTES;
        int onFold = right ^ up ^ ((int) (i + j) & foldMask) ^ antiAt;
        int steep = Float.floatToRawIntBits(Math.abs(dx) - Math.abs(dy)) >>> 31;
        // The triangle's whole row and whole column, as offsets from the cell's first corner.
        long row = -(up ^ (onFold & steep)) & ROW_BYTES;
        long column = (right ^ (onFold & ~steep)) * (long) Float.BYTES;
        float riseX = sample(corner + row + Float.BYTES) - sample(corner + row);
        float riseY = sample(corner + column + ROW_BYTES) - sample(corner + column);
        float height =
            sample(corner + (-up & ROW_BYTES) + right * (long) Float.BYTES)
                + (dx * riseX + dy * riseY);
        float leftOut = sample(corner + (row ^ ROW_BYTES) + (column ^ Float.BYTES));
        if (Math.abs(height + leftOut) < Float.POSITIVE_INFINITY) {
          return height;
        }
      }
    }
    return Point.height(surface, x, y);
  }

  private float sample(long at) {
    return pages.get(FLOAT, at);
  }
}
