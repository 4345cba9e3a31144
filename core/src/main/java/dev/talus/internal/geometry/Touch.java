package dev.talus.internal.geometry;

/** The tolerances of the rule that touching is not overlapping, for rays and shapes alike. */
public final class Touch {
  /** In metres: what is this near to a surface, on either side, touches it. */
  public static final double GAP = 1e-3;

  /**
   * The sine of the steepest angle at which a motion still runs along a surface. It covers the
   * rounding of a direction that was worked out in floats.
   */
  public static final double ALONG = 1e-6;

  private Touch() {}
}
