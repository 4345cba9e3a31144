package dev.talus.internal.kernel;

import static dev.talus.internal.page.PageLayout.CHAR;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.page.PageLayout;

/**
 * Queries at one point. These define the bits that every other path must return.
 *
 * <p>A cell has a lower and an upper row of two heights, and a left and a right column, in the
 * order of their indices. Each of its triangles has one whole row and one whole column, which give
 * its two slopes. The height is measured from the corner nearest to the point, which is always one
 * of the triangle's, so that samples and level ground come out exactly.
 */
public final class Point {
  public static final int NO_MATERIAL = -1;

  private Point() {}

  public static float height(Surface surface, double x, double y) {
    Geometry geometry = surface.geometry();
    long alongX = geometry.x.locate(x);
    long alongY = geometry.y.locate(y);
    int i = Axis.cell(alongX);
    int j = Axis.cell(alongY);
    long page = surface.pageStart(i, j);
    if (page == Surface.HOLE) {
      return Float.NaN;
    }
    long corner = page + PageLayout.heightOffset(i & MASK, j & MASK);
    long lower = surface.pages().get(LONG, corner);
    long upper = surface.pages().get(LONG, corner + ROW_BYTES);
    return interpolate(
        lower, upper, Axis.fraction(alongX), Axis.fraction(alongY), geometry.anti(i, j));
  }

  private static float interpolate(long lower, long upper, float fx, float fy, int anti) {
    int upperRow = usesUpperRow(fx, fy, anti);
    int nearRight = exceeds(fx, 0.5f);
    int nearUpper = exceeds(fy, 0.5f);
    float riseX = riseX(select(upperRow, lower, upper));
    float riseY = riseY(lower, upper, usesRightColumn(upperRow, anti));
    float nearest = column(select(nearUpper, lower, upper), nearRight);
    float height = nearest + ((fx - nearRight) * riseX + (fy - nearUpper) * riseY);
    return Float.isNaN(height) || lacksData(lower, upper) ? Float.NaN : height;
  }

  /** Writes to {@code at} in three arrays, or with a {@code spread} of 1 to three places of one. */
  public static void normal(
      Surface surface, double x, double y, float[] nx, float[] ny, float[] nz, int at, int spread) {
    Geometry geometry = surface.geometry();
    long alongX = geometry.x.locate(x);
    long alongY = geometry.y.locate(y);
    int i = Axis.cell(alongX);
    int j = Axis.cell(alongY);
    float fx = Axis.fraction(alongX);
    float fy = Axis.fraction(alongY);
    float east = Float.NaN;
    float north = Float.NaN;
    long page = surface.pageStart(i, j);
    if (page != Surface.HOLE) {
      long corner = page + PageLayout.heightOffset(i & MASK, j & MASK);
      long lower = surface.pages().get(LONG, corner);
      long upper = surface.pages().get(LONG, corner + ROW_BYTES);
      if (!Float.isNaN(fx + fy) && !lacksData(lower, upper)) {
        int anti = geometry.anti(i, j);
        int upperRow = usesUpperRow(fx, fy, anti);
        // Beyond a clamped border the ground is the border's own line, drawn outwards.
        int row = Axis.isBeyond(alongY) ? exceeds(fy, 0.5f) : upperRow;
        int column = Axis.isBeyond(alongX) ? exceeds(fx, 0.5f) : usesRightColumn(upperRow, anti);
        float riseX = Axis.isBeyond(alongX) ? 0 : riseX(select(row, lower, upper));
        float riseY = Axis.isBeyond(alongY) ? 0 : riseY(lower, upper, column);
        east = 0 - riseX * geometry.x.perMetre();
        north = 0 - riseY * geometry.y.perMetre();
      }
    }
    float length = (float) Math.sqrt(east * east + north * north + 1);
    boolean ground = length < Float.POSITIVE_INFINITY;
    nx[at] = ground ? east / length : Float.NaN;
    ny[at + spread] = ground ? north / length : Float.NaN;
    nz[at + 2 * spread] = ground ? 1 / length : Float.NaN;
  }

  public static int material(Surface surface, double x, double y) {
    if (Float.isNaN(height(surface, x, y))) {
      return NO_MATERIAL;
    }
    Geometry geometry = surface.geometry();
    return materialOfCell(
        surface, Axis.cell(geometry.x.locate(x)), Axis.cell(geometry.y.locate(y)));
  }

  /** The material of a cell that is no hole. */
  static int materialOfCell(Surface surface, int i, int j) {
    long at = surface.pageStart(i, j) + PageLayout.materialOffset(i & MASK, j & MASK);
    return surface.pages().get(CHAR, at);
  }

  // The choices below are 0 or 1 and made by arithmetic: scattered points would mispredict a branch
  // every other time.

  /** On the fold itself this is 0. */
  private static int usesUpperRow(float fx, float fy, int anti) {
    return (anti & exceeds(fx + fy, 1)) | (~anti & exceeds(fy, fx));
  }

  private static int usesRightColumn(int upperRow, int anti) {
    return upperRow ^ anti ^ 1;
  }

  private static int exceeds(float a, float b) {
    return Float.floatToRawIntBits(b - a) >>> 31;
  }

  private static long select(int choice, long ifZero, long ifOne) {
    return ifZero ^ ((ifZero ^ ifOne) & -choice);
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

  private static boolean lacksData(long lower, long upper) {
    return Float.isNaN(riseX(lower)) || Float.isNaN(riseX(upper));
  }
}
