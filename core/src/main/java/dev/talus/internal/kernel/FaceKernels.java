package dev.talus.internal.kernel;

/**
 * Tests the {@link FacePack} that starts {@code at} a place, and searches the heights that result.
 * Those arrays may be read up to the next multiple of {@link FacePack#LANES}.
 */
public interface FaceKernels {
  boolean isVector();

  /**
   * Against a vertical line. Writes an altitude for each lane from {@code to} on: a sure crossing's
   * height times {@code stretch} plus {@code lift}, and otherwise NaN.
   *
   * @return a bit for each face that is in doubt
   */
  int cross(
      float[] packs,
      int at,
      float dx,
      float dy,
      float stretch,
      float lift,
      float[] altitudes,
      int to);

  /**
   * The greatest altitude that {@link #cross} would write that is over {@code low} and under {@code
   * high}; with none, {@code low}. NaN if a face is in doubt.
   */
  float top(
      float[] packs, int at, float dx, float dy, float stretch, float lift, float low, float high);

  /**
   * Against the vertical strip from the point less the reach to the point plus it.
   *
   * @return a bit for each face that it may touch
   */
  int graze(float[] packs, int at, float dx, float dy, float reachX, float reachY);

  /**
   * The index of the greatest height over {@code low} whose bottom is under {@code high}, or -1. Of
   * equal ones, the last. It is fastest where heights ascend.
   */
  int highest(float[] heights, float[] bottoms, int count, float low, float high);

  /** The index of the least height over {@code low}, or -1. Of equal ones, the first. */
  int lowest(float[] heights, int count, float low);
}
