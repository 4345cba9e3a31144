package dev.talus.internal.town;

/** Geometry in doubles on a triangle's {@link Body#corners}. */
final class Triangles {
  private static final double SPLITTER = 0x1p27 + 1;

  private Triangles() {}

  static double least(double[] t, int at) {
    return Math.min(t[at], Math.min(t[at + 3], t[at + 6]));
  }

  static double greatest(double[] t, int at) {
    return Math.max(t[at], Math.max(t[at + 3], t[at + 6]));
  }

  /** Seen from above; negative if the corners run clockwise. */
  static double twiceArea(double[] t, int at) {
    return (t[at + 3] - t[at]) * (t[at + 7] - t[at + 1])
        - (t[at + 4] - t[at + 1]) * (t[at + 6] - t[at]);
  }

  /**
   * The height at which a vertical line crosses a triangle, or NaN.
   *
   * <p>The test is exact, and a line through an edge or a corner counts as if it were a hair to the
   * east and much less to the north. So of faces that share them, it crosses exactly one.
   */
  static double crossing(double[] t, double x, double y) {
    double ax = t[0] - x;
    double ay = t[1] - y;
    double bx = t[3] - x;
    double by = t[4] - y;
    double cx = t[6] - x;
    double cy = t[7] - y;
    double weightA = cross(bx, by, cx, cy);
    double weightB = cross(cx, cy, ax, ay);
    double weightC = cross(ax, ay, bx, by);
    if (Math.abs(
            side(weightA, bx, by, cx, cy)
                + side(weightB, cx, cy, ax, ay)
                + side(weightC, ax, ay, bx, by))
        != 3) {
      return Double.NaN;
    }
    return t[2]
        + (weightB * (t[5] - t[2]) + weightC * (t[8] - t[2])) / (weightA + weightB + weightC);
  }

  private static int side(double cross, double ax, double ay, double bx, double by) {
    return (int) Math.signum(cross != 0 ? cross : ay != by ? ay - by : bx - ax);
  }

  /** Has the exact sign, since products that round alike are told apart by what rounding lost. */
  private static double cross(double ax, double ay, double bx, double by) {
    double left = ax * by;
    double right = ay * bx;
    return left != right ? left - right : lostInProduct(ax, by) - lostInProduct(ay, bx);
  }

  /** Dekker's method, which needs no FMA. */
  private static double lostInProduct(double a, double b) {
    double highA = SPLITTER * a - (SPLITTER * a - a);
    double highB = SPLITTER * b - (SPLITTER * b - b);
    double lowA = a - highA;
    double lowB = b - highB;
    return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
  }

  /**
   * Cuts a triangle with the east-west plane at y, giving x and z of the west end, then of the
   * east.
   *
   * @return false if the plane misses it
   */
  static boolean section(double[] t, double y, double[] out) {
    out[0] = Double.POSITIVE_INFINITY;
    out[2] = Double.NEGATIVE_INFINITY;
    for (int a = 0, b = 6; a < Body.CORNERS; b = a, a += 3) {
      if (t[a + 1] == y) {
        extend(out, t[a], t[a + 2]);
      } else if (t[b + 1] != y && (t[a + 1] < y) != (t[b + 1] < y)) {
        // From the southern end, so that the face across this edge gets the same bits.
        int from = t[a + 1] < y ? a : b;
        int to = a + b - from;
        double along = (y - t[from + 1]) / (t[to + 1] - t[from + 1]);
        extend(
            out,
            t[from] + along * (t[to] - t[from]),
            t[from + 2] + along * (t[to + 2] - t[from + 2]));
      }
    }
    return out[0] <= out[2];
  }

  private static void extend(double[] section, double x, double z) {
    if (x < section[0]) {
      section[0] = x;
      section[1] = z;
    }
    if (x > section[2]) {
      section[2] = x;
      section[3] = z;
    }
  }
}
