package dev.talus.internal.town;

/** The terrain under a town. */
@FunctionalInterface
public interface Levels {
  /** Gives the heights of the first {@code count} points; NaN for no ground. */
  void heights(double[] xs, double[] ys, int count, float[] out);
}
