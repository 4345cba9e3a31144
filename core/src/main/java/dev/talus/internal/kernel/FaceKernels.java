package dev.talus.internal.kernel;

/**
 * Tests up to {@link #lanes} faces of a {@link Pack} in one step, returning a bit for each that may
 * be hit. Bits from {@code count} on are 0.
 *
 * <p>{@code at} is where the first face's first field is, and {@code stride} the size of the pack.
 */
public interface FaceKernels {
  int lanes();

  boolean isVector();

  /** Against a vertical line. Also gives each hit's height, or NaN if the hit is doubtful. */
  long cross(float[] packs, int at, int stride, int count, float dx, float dy, float[] heights);

  /**
   * Against the vertical strip from the point less the reach to the point plus it. All hits are
   * doubtful.
   */
  long graze(
      float[] packs, int at, int stride, int count, float dx, float dy, float reachX, float reachY);
}
