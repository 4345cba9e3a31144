package dev.talus.internal.page;

/** The lowest and highest of some heights, leaving out NaN. Both are NaN while there are none. */
public final class Range {
  private float lowest = Float.POSITIVE_INFINITY;
  private float highest = Float.NEGATIVE_INFINITY;

  void add(float height) {
    if (height < lowest) {
      lowest = height;
    }
    if (height > highest) {
      highest = height;
    }
  }

  public float lowest() {
    return lowest <= highest ? lowest : Float.NaN;
  }

  public float highest() {
    return lowest <= highest ? highest : Float.NaN;
  }
}
