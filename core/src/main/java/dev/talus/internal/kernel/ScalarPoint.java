package dev.talus.internal.kernel;

import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;

/**
 * Queries at one point. These define the bits that every other path must return.
 *
 * <p>A cell has a lower and an upper row of two heights, and a left and a right column, in the
 * order of their indices. Each of its triangles has one whole row and one whole column, which give
 * its two slopes. The height is measured from the corner nearest to the point, which is always one
 * of the triangle's, so that samples and level ground come out exactly.
 *
 * <p>Choices are 0 or 1 and made by arithmetic, since scattered points would mispredict a branch
 * every other time.
 */
public final class ScalarPoint {
  public static final int NO_MATERIAL = -1;

  private ScalarPoint() {}

  public static float height(MappedPages pages, double x, double y) {
    PageGrid grid = pages.grid();
    double u = grid.x().indexOnGrid(x, grid.clamp());
    double v = grid.y().indexOnGrid(y, grid.clamp());
    if (Double.isNaN(u + v)) {
      return Float.NaN;
    }
    long corner = pages.corner(grid.x().cell(u), grid.y().cell(v));
    if (corner == MappedPages.HOLE) {
      return Float.NaN;
    }
    long lower = pages.bytes().get(LONG, corner);
    return interpolate(grid, lower, pages.bytes().get(LONG, corner + ROW_BYTES), u, v);
  }

  /** The terrain of an edit, which is not in a mapping. */
  public interface Corners {
    /** A cell's corners row by row, or four NaNs for a hole. Counts from the first cell. */
    float[] corners(int i, int j);
  }

  public static float height(PageGrid grid, Corners cells, double x, double y) {
    double u = grid.x().indexOnGrid(x, grid.clamp());
    double v = grid.y().indexOnGrid(y, grid.clamp());
    if (Double.isNaN(u + v)) {
      return Float.NaN;
    }
    float[] corners = cells.corners(grid.x().cell(u), grid.y().cell(v));
    return interpolate(grid, pair(corners[0], corners[1]), pair(corners[2], corners[3]), u, v);
  }

  private static long pair(float left, float right) {
    return (long) Float.floatToRawIntBits(right) << Integer.SIZE
        | Integer.toUnsignedLong(Float.floatToRawIntBits(left));
  }

  static float interpolate(PageGrid grid, long lower, long upper, double u, double v) {
    int i = grid.x().cell(u);
    int j = grid.y().cell(v);
    int right = grid.x().nearest(u) - i;
    int up = grid.y().nearest(v) - j;
    float dx = (float) GridAxis.fraction(u);
    float dy = (float) GridAxis.fraction(v);
    return onTriangle(lower, upper, grid.anti(i, j), right, up, dx, dy);
  }

  /**
   * The height at (dx, dy) from a cell's nearest corner, which {@code right} and {@code up} name.
   */
  public static float onTriangle(
      long lower, long upper, int anti, int right, int up, float dx, float dy) {
    // A corner off the fold has one triangle. One on the fold has two, parted where |dx| = |dy|.
    int onFold = right ^ up ^ anti ^ 1;
    int steep = exceeds(Math.abs(dy), Math.abs(dx));
    float riseX = riseX(row(lower, upper, up ^ (onFold & steep)));
    float riseY = riseY(lower, upper, right ^ (onFold & ~steep));
    float height = column(row(lower, upper, up), right) + (dx * riseX + dy * riseY);
    return Float.isNaN(allCorners(lower, upper) + height) ? Float.NaN : height;
  }

  /** Writes to {@code at} in three arrays, or with a {@code spread} of 1 to three places of one. */
  public static void normal(
      MappedPages pages,
      double x,
      double y,
      float[] nx,
      float[] ny,
      float[] nz,
      int at,
      int spread) {
    PageGrid grid = pages.grid();
    double u = grid.x().indexOnGrid(x, grid.clamp());
    double v = grid.y().indexOnGrid(y, grid.clamp());
    int i = grid.x().cell(u);
    int j = grid.y().cell(v);
    long corner = Double.isNaN(u + v) ? MappedPages.HOLE : pages.corner(i, j);
    float east = Float.NaN;
    float north = Float.NaN;
    if (corner != MappedPages.HOLE) {
      long lower = pages.bytes().get(LONG, corner);
      long upper = pages.bytes().get(LONG, corner + ROW_BYTES);
      int right = grid.x().nearest(u) - i;
      int up = grid.y().nearest(v) - j;
      float fx = (float) GridAxis.fraction(u) + right;
      float fy = (float) GridAxis.fraction(v) + up;
      int anti = grid.anti(i, j);
      int upperRow = (anti & exceeds(fx + fy, 1)) | (~anti & exceeds(fy, fx));
      // Beyond a clamped border the ground is the border's own line, drawn outwards.
      boolean insideX = grid.x().isInside(grid.x().index(x));
      boolean insideY = grid.y().isInside(grid.y().index(y));
      float riseX = insideX ? riseX(row(lower, upper, insideY ? upperRow : up)) : 0;
      float riseY = insideY ? riseY(lower, upper, insideX ? upperRow ^ anti ^ 1 : right) : 0;
      if (!Float.isNaN(allCorners(lower, upper))) {
        east = 0 - riseX * (float) grid.x().reciprocal();
        north = 0 - riseY * (float) grid.y().reciprocal();
      }
    }
    float length = (float) Math.sqrt(east * east + north * north + 1);
    boolean ground = length < Float.POSITIVE_INFINITY;
    nx[at] = ground ? east / length : Float.NaN;
    ny[at + spread] = ground ? north / length : Float.NaN;
    nz[at + 2 * spread] = ground ? 1 / length : Float.NaN;
  }

  public static int material(MappedPages pages, double x, double y) {
    if (Float.isNaN(height(pages, x, y))) {
      return NO_MATERIAL;
    }
    PageGrid grid = pages.grid();
    int i = grid.x().cell(grid.x().indexOnGrid(x, grid.clamp()));
    int j = grid.y().cell(grid.y().indexOnGrid(y, grid.clamp()));
    return pages.material(grid.page(i, j), i & MASK, j & MASK);
  }

  private static int exceeds(float a, float b) {
    return Float.floatToRawIntBits(b - a) >>> 31;
  }

  private static long row(long lower, long upper, int up) {
    return lower ^ ((lower ^ upper) & -up);
  }

  private static float column(long row, int right) {
    return Float.intBitsToFloat((int) (row >>> (right * Integer.SIZE)));
  }

  private static float riseX(long row) {
    return column(row, 1) - column(row, 0);
  }

  private static float riseY(long lower, long upper, int right) {
    return column(upper, right) - column(lower, right);
  }

  /** NaN if any corner has no data, even the one that the triangle leaves out. */
  private static float allCorners(long lower, long upper) {
    return riseX(lower) + riseX(upper);
  }
}
