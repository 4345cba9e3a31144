package dev.talus.bench.peer;

/**
 * What a simulator's author would write for speed alone: a {@code float[]}, one fixed fold, 1 m
 * cells, no branches, and no care for borders, holes or missing data.
 */
public final class HandLoop {
  private HandLoop() {}

  public static void heights(float[] heights, int size, float[] xs, float[] ys, float[] out) {
    for (int k = 0; k < out.length; k++) {
      int i = (int) xs[k];
      int j = (int) ys[k];
      out[k] = height(heights, size, j * size + i, xs[k] - i, ys[k] - j);
    }
  }

  public static void heights(float[] heights, int size, double[] xs, double[] ys, float[] out) {
    for (int k = 0; k < out.length; k++) {
      int i = (int) xs[k];
      int j = (int) ys[k];
      out[k] = height(heights, size, j * size + i, (float) (xs[k] - i), (float) (ys[k] - j));
    }
  }

  /** For cells of another size. */
  public static void heights(
      float[] heights, int size, float cell, float[] xs, float[] ys, float[] out) {
    float perMetre = 1 / cell;
    for (int k = 0; k < out.length; k++) {
      float x = xs[k] * perMetre;
      float y = ys[k] * perMetre;
      int i = (int) x;
      int j = (int) y;
      out[k] = height(heights, size, j * size + i, x - i, y - j);
    }
  }

  /** The method that most simulators have instead, for one height at a time. */
  public static float withBranches(float[] heights, int size, float x, float y) {
    if (!(x >= 0 && y >= 0 && x < size - 1 && y < size - 1)) {
      return Float.NaN;
    }
    int i = (int) x;
    int j = (int) y;
    float fx = x - i;
    float fy = y - j;
    int corner = j * size + i;
    if (fx + fy <= 1) {
      float h00 = heights[corner];
      return h00 + fx * (heights[corner + 1] - h00) + fy * (heights[corner + size] - h00);
    }
    float h11 = heights[corner + size + 1];
    return h11 + (1 - fx) * (heights[corner + size] - h11) + (1 - fy) * (heights[corner + 1] - h11);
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
