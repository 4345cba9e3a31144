package dev.talus.internal.kernel;

/**
 * Tests up to {@link #lanes} faces of a {@link FacePack} in one step, and searches the heights that
 * result. Any array may be read up to {@link FacePack#MAX_LANES} past the end of what is asked for.
 *
 * <p>{@code at} is where the first face's first field is, and {@code stride} the size of the pack.
 */
public interface FaceKernels {
  /** A power of two. */
  int lanes();

  boolean isVector();

  /**
   * Against a vertical line. Writes {@link #lanes} altitudes from {@code to} on: a sure crossing's
   * height times {@code stretch} plus {@code lift}, and otherwise NaN.
   *
   * @return a bit for each face that is in doubt
   */
  long cross(
      float[] packs,
      int at,
      int stride,
      int count,
      float dx,
      float dy,
      float stretch,
      float lift,
      float[] altitudes,
      int to);

  /**
   * Against the vertical strip from the point less the reach to the point plus it.
   *
   * @return a bit for each face that it may touch
   */
  long graze(
      float[] packs, int at, int stride, int count, float dx, float dy, float reachX, float reachY);

  /**
   * The index of the greatest height over {@code low} whose bottom is under {@code high}, or -1. Of
   * equal ones, the last. It is fastest where heights ascend.
   */
  int highest(float[] heights, float[] bottoms, int count, float low, float high);

  /** The index of the least height over {@code low}, or -1. Of equal ones, the first. */
  int lowest(float[] heights, int count, float low);
}
