package dev.talus.internal.index;

import dev.talus.internal.kernel.FaceKernels;

/**
 * Which level something at an altitude stands on. The {@code near} probe and walkers share this.
 */
public final class NearRule {
  /** What {@link #floor} gives if no face is stood on. */
  public static final int TERRAIN = -1;

  private NearRule() {}

  /**
   * Of the terrain and some floors, the highest at or below a limit; with none, the terrain. The
   * terrain wins a tie.
   *
   * @param floors altitudes, or NaN for a face that is missed, with room for a vector after them
   * @return a place among the floors, or {@link #TERRAIN}
   */
  public static int floor(
      FaceKernels kernels, float[] floors, int count, float terrain, float limit) {
    return kernels.highest(
        floors,
        floors,
        count,
        terrain <= limit ? terrain : Float.NEGATIVE_INFINITY,
        Math.nextUp(limit));
  }
}
