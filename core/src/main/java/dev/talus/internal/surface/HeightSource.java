package dev.talus.internal.surface;

/** The terrain under a town. */
@FunctionalInterface
public interface HeightSource {
  /** Gives the heights of the first {@code count} points; NaN for no ground. */
  void heights(double[] xs, double[] ys, int count, float[] out);
}
