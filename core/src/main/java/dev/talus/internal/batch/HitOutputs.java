package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of hits. The distances go where a probe's heights would. */
public final class HitOutputs {
  public static final int NO_TRIANGLE = -1;

  public final SurfaceOutputs outputs;

  /** x, y and z. */
  public final double @Nullable [][] points;

  public final int @Nullable [] triangles;
  public final boolean @Nullable [] backFaces;

  public HitOutputs(
      SurfaceOutputs outputs,
      double @Nullable [][] points,
      int @Nullable [] triangles,
      boolean @Nullable [] backFaces) {
    this.outputs = outputs;
    this.points = points;
    this.triangles = triangles;
    this.backFaces = backFaces;
  }

  /** The length of the shortest array. */
  public int length() {
    int length = outputs.length();
    for (int axis = 0; points != null && axis < 3; axis++) {
      length = Math.min(length, points[axis].length);
    }
    length = triangles == null ? length : Math.min(length, triangles.length);
    return backFaces == null ? length : Math.min(length, backFaces.length);
  }
}
