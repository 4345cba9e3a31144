package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Triangles;

/** Finds a point of a triangle at which it touches a box about the origin. */
final class BoxClipper {
  /** In metres: the box is first grown by this, so that rounding leaves something inside. */
  private static final double SKIN = 1e-7;

  /** Each side adds a corner, or through rounding up to half as many as there are. */
  private static final int MOST_CORNERS = 32;

  private final double[] polygon = new double[3 * MOST_CORNERS];
  private final double[] clipped = new double[polygon.length];
  private final double[] middle = new double[3];

  /** The mean of the corners of the triangle's part in the box, which grows until there is one. */
  double[] middle(double[] triangle, double[] halves) {
    int size = 0;
    for (double skin = SKIN; size == 0 && skin < Double.POSITIVE_INFINITY; skin *= 16) {
      System.arraycopy(triangle, 0, polygon, 0, Triangles.DOUBLES);
      size = Triangles.DOUBLES;
      for (int axis = 0; axis < 3; axis++) {
        size = clip(polygon, size, axis, 1, halves[axis] + skin, clipped);
        size = clip(clipped, size, axis, -1, halves[axis] + skin, polygon);
      }
    }
    for (int axis = 0; axis < 3; axis++) {
      double sum = 0;
      for (int at = axis; at < size; at += 3) {
        sum += polygon[at];
      }
      middle[axis] = 3 * sum / size;
    }
    return middle;
  }

  /** Keeps the part whose coordinate times a sign is at most a bound. Sizes count doubles. */
  private static int clip(double[] in, int size, int axis, int sign, double bound, double[] out) {
    int kept = 0;
    for (int a = size - 3, b = 0; b < size; a = b, b += 3) {
      double roomA = bound - sign * in[a + axis];
      double roomB = bound - sign * in[b + axis];
      if ((roomA < 0) != (roomB < 0)) {
        double share = roomA / (roomA - roomB);
        for (int n = 0; n < 3; n++) {
          out[kept++] = in[a + n] + share * (in[b + n] - in[a + n]);
        }
      }
      for (int n = 0; roomB >= 0 && n < 3; n++) {
        out[kept++] = in[b + n];
      }
    }
    return kept;
  }
}
