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

  static int same(int length, Vectors vectors) {
    if (length != same(vectors.size(), vectors.view.longest())) {
      throw new IllegalArgumentException(
          "the view holds %d vectors and the batch has %d: give an offset and a count"
              .formatted(vectors.size(), length));
    }
    return length;
  }

  static int same(int length, Walker.Bodies bodies) {
    return same(same(bodies.arrays.xs.length, bodies.arrays.length()), length);
  }

  static int same(int length, Rays rays) {
    return same(same(rays.inputs.shortest(), rays.inputs.longest()), length);
  }
}
