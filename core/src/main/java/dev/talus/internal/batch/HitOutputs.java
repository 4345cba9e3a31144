package dev.talus.internal.batch;

import org.jspecify.annotations.Nullable;

/** The caller's arrays for a batch of hits. The distances go where a probe's heights would. */
public final class HitOutputs {
  public final SurfaceOutputs outputs;

  /** x, y and z. */
  public final double @Nullable [][] points;

  public HitOutputs(SurfaceOutputs outputs, double @Nullable [][] points) {
    this.outputs = outputs;
    this.points = points;
  }

  /** The length of the shortest array. */
  public int length() {
    int length = outputs.length();
    for (int axis = 0; points != null && axis < 3; axis++) {
      length = Math.min(length, points[axis].length);
    }
    return length;
  }
}
