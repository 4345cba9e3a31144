package dev.talus.internal.surface;

import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.kernel.Interpolation;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;

/** Queries at any one point: on a border, in a clamped surround or nowhere at all. */
public final class PointQueries {
  private PointQueries() {}

  static float height(MappedPages pages, double x, double y) {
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
    return interpolate(grid, pages.pair(corner), pages.pair(corner + ROW_BYTES), u, v);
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

  private static float interpolate(PageGrid grid, long lower, long upper, double u, double v) {
    int i = grid.x().cell(u);
    int j = grid.y().cell(v);
    int right = grid.x().nearest(u) - i;
    int up = grid.y().nearest(v) - j;
    float dx = (float) GridAxis.fraction(u);
    float dy = (float) GridAxis.fraction(v);
    return Interpolation.height(lower, upper, grid.anti(i, j), right, up, dx, dy);
  }

  /** Writes to {@code at} in three arrays, or with a {@code spread} of 1 to three places of one. */
  static void normal(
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
    float slopeX = Float.NaN;
    float slopeY = Float.NaN;
    if (corner != MappedPages.HOLE) {
      long lower = pages.pair(corner);
      long upper = pages.pair(corner + ROW_BYTES);
      int right = grid.x().nearest(u) - i;
      int up = grid.y().nearest(v) - j;
      float fx = (float) GridAxis.fraction(u) + right;
      float fy = (float) GridAxis.fraction(v) + up;
      int anti = grid.anti(i, j);
      int row = Interpolation.upperTriangle(anti, fx, fy);
      // Beyond a clamped border the ground is the border's own line, drawn outwards.
      boolean insideX = grid.x().isInside(grid.x().index(x));
      boolean insideY = grid.y().isInside(grid.y().index(y));
      float riseX = Interpolation.riseX(lower, upper, insideY ? row : up);
      float riseY = Interpolation.riseY(lower, upper, insideX ? row ^ anti ^ 1 : right);
      slopeX = insideX || Float.isNaN(riseX) ? riseX * (float) grid.x().reciprocal() : 0;
      slopeY = insideY ? riseY * (float) grid.y().reciprocal() : 0;
    }
    Interpolation.normal(slopeX, slopeY, nx, ny, nz, at, spread);
  }

  static int material(MappedPages pages, double x, double y) {
    if (Float.isNaN(height(pages, x, y))) {
      return Surface.NO_MATERIAL;
    }
    PageGrid grid = pages.grid();
    int i = grid.x().cell(grid.x().indexOnGrid(x, grid.clamp()));
    int j = grid.y().cell(grid.y().indexOnGrid(y, grid.clamp()));
    return pages.material(grid.page(i, j), PageLayout.heightOffset(i & MASK, j & MASK));
  }
}
