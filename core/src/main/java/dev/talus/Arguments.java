package dev.talus;

/** Checks that several classes of the API make of their arguments. */
final class Arguments {
  private Arguments() {}

  static void requirePosition(double x, double y) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      throw new IllegalArgumentException("a position must be finite, not (" + x + ", " + y + ")");
    }
  }

  static void requireDistance(double distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("a view distance must be 0 or more, not " + distance);
    }
  }

  /** For the batches that take no offset and count. */
  static int same(int length, int other) {
    if (length != other) {
      throw new IllegalArgumentException(
          "the arrays have lengths " + length + " and " + other + ": give an offset and a count");
    }
    return length;
  }
}
