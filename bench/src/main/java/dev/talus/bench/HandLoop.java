package dev.talus.bench;

/**
 * What a simulator's author would write for speed alone: a {@code float[]}, one fixed fold, 1 m
 * cells, no branches, and no care for borders, holes or missing data.
 */
final class HandLoop {
  private HandLoop() {}

  static void heights(float[] heights, int size, float[] xs, float[] ys, float[] out) {
    for (int k = 0; k < out.length; k++) {
      int i = (int) xs[k];
      int j = (int) ys[k];
      out[k] = height(heights, size, j * size + i, xs[k] - i, ys[k] - j);
    }
  }

  static void heights(float[] heights, int size, double[] xs, double[] ys, float[] out) {
    for (int k = 0; k < out.length; k++) {
      int i = (int) xs[k];
      int j = (int) ys[k];
      out[k] = height(heights, size, j * size + i, (float) (xs[k] - i), (float) (ys[k] - j));
    }
  }

  /** The lower triangle's plane, bent by the cell's twist as far as the point is past the fold. */
  private static float height(float[] heights, int size, int corner, float fx, float fy) {
    float h00 = heights[corner];
    float h10 = heights[corner + 1];
    float h01 = heights[corner + size];
    float h11 = heights[corner + size + 1];
    float past = fx + fy - 1;
    // max(past, 0) without Math.max, which is slow because it cares for NaN and -0.0.
    float bend = 0.5f * (past + Math.abs(past));
    return h00 + fx * (h10 - h00) + fy * (h01 - h00) + bend * (h11 - h10 - h01 + h00);
  }
}
