package dev.talus.internal.brush;

import org.jspecify.annotations.Nullable;

/**
 * How far a stroke may take a sample: from {@code lowest} to {@code highest}, and from {@code
 * below} under a baseline to {@code above} over it.
 */
public record Limits(
    double lowest, double highest, @Nullable Heights baseline, double below, double above) {
  public static final Limits NONE =
      new Limits(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, null, 0, 0);

  /** {@code base} is NaN where there is no baseline. */
  float hold(double wanted, float old, float base) {
    double height = within(wanted, old, lowest, highest);
    if (!Float.isNaN(base)) {
      height = within(height, old, base - below, base + above);
    }
    return (float) Math.clamp(height, -Float.MAX_VALUE, Float.MAX_VALUE);
  }

  /** A sample that is past a limit already goes no further, and is not pulled back either. */
  private static double within(double height, float old, double low, double high) {
    return Math.max(old < low ? old : low, Math.min(height, old > high ? old : high));
  }
}
