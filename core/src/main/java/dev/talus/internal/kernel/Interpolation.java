package dev.talus.internal.kernel;

/**
 * The surface within one cell. This defines the bits that every form of a query returns.
 *
 * <p>A cell has a lower and an upper row of two heights, each a pair in one {@code long}, and a
 * left and a right column, in the order of their indices. Choices are 0 or 1 and made by
 * arithmetic, since scattered points would mispredict a branch every other time.
 */
public final class Interpolation {
  private Interpolation() {}

  /**
   * The height at (dx, dy) from a cell's nearest corner, which {@code right} and {@code up} name.
   */
  public static float height(
      long lower, long upper, int anti, int right, int up, float dx, float dy) {
    long swap = (lower ^ upper) & -up;
    return height(
        lower ^ swap, upper ^ swap, right, (right ^ up ^ anti) - 1, Math.abs(dx), Math.abs(dy));
  }

  /** As {@link #fromNearest}, from the nearer row and the other. Only bit 0 of right counts. */
  public static float height(long nearRow, long farRow, int right, int onFold, float p, float q) {
    long near = Long.rotateRight(nearRow, right * Integer.SIZE);
    long far = Long.rotateRight(farRow, right * Integer.SIZE);
    return fromNearest(
        column(near, 0), column(near, 1), column(far, 0), column(far, 1), onFold, p, q);
  }

  /**
   * The height at p cells along the row and q along the column from the nearest corner. Measuring
   * from there makes samples exact.
   *
   * <p>The nearest corner and its two neighbours span a plane. If the fold misses that corner, the
   * plane is the point's triangle. Otherwise the cell's twist bends it along the fold, where p = q.
   * On a level triangle the bend cancels the slope exactly. All four corners take part, so one
   * without data makes the height NaN.
   *
   * @param onFold -1 if the fold starts at the nearest corner, otherwise 0
   */
  static float fromNearest(
      float nearest, float inRow, float inColumn, float opposite, int onFold, float p, float q) {
    // Floats without a sign are ordered as their bits, and the least of two ints is much cheaper.
    float bend =
        Float.intBitsToFloat(
            Math.min(Float.floatToRawIntBits(p), Float.floatToRawIntBits(q)) & onFold);
    float alongRow = inRow - nearest;
    float twist = (opposite - inColumn) - alongRow;
    float height = nearest + ((p * alongRow + q * (inColumn - nearest)) + bend * twist);
    // Processors differ in which NaN their arithmetic gives.
    return Float.isNaN(height) ? Float.NaN : height;
  }

  /** 1 if the triangle at (fx, fy) from the cell's first corner has the upper row, otherwise 0. */
  public static int upperTriangle(int anti, float fx, float fy) {
    return (anti & exceeds(fx + fy, 1)) | (~anti & exceeds(fy, fx));
  }

  /** The rise across the cell along its row 0 or 1; NaN if any of its corners has no data. */
  public static float riseX(long lower, long upper, int up) {
    return Float.isNaN(rise(lower) + rise(upper))
        ? Float.NaN
        : rise(lower ^ ((lower ^ upper) & -up));
  }

  /** The rise across the cell along its column 0 or 1. */
  public static float riseY(long lower, long upper, int right) {
    return column(upper, right) - column(lower, right);
  }

  /**
   * Writes the unit normal of ground with two slopes to {@code at} in three arrays, or with a
   * {@code spread} of 1 to three places of one.
   */
  public static void normal(
      float slopeX, float slopeY, float[] nx, float[] ny, float[] nz, int at, int spread) {
    float east = 0 - slopeX;
    float north = 0 - slopeY;
    float length = (float) Math.sqrt(east * east + north * north + 1);
    boolean ground = length < Float.POSITIVE_INFINITY;
    nx[at] = ground ? east / length : Float.NaN;
    ny[at + spread] = ground ? north / length : Float.NaN;
    nz[at + 2 * spread] = ground ? 1 / length : Float.NaN;
  }

  /** 1 if the sign is set, as it is in a fraction before its nearest sample; otherwise 0. */
  public static int sign(float value) {
    return Float.floatToRawIntBits(value) >>> 31;
  }

  private static int exceeds(float a, float b) {
    return sign(b - a);
  }

  private static float column(long row, int right) {
    return Float.intBitsToFloat((int) (row >>> (right * Integer.SIZE)));
  }

  private static float rise(long row) {
    return column(row, 1) - column(row, 0);
  }
}
