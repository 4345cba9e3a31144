package dev.talus.internal.geometry;

/**
 * Geometry in doubles on a triangle, which is x, y and z of three corners at a place in an array.
 */
public final class Triangles {

  public static final int DOUBLES = 9;

  /** A face this close to vertical is upright, allowing for the rounding of its corners. */
  private static final double UPRIGHT = 1e-9;

  private Triangles() {}

  /**
   * Writes the front normal, twice as long as the area, of the corners that start at a, b and c.
   */
  public static void areaNormal(double[] v, int a, int b, int c, double[] out, int at) {
    for (int axis = 0; axis < 3; axis++) {
      int p = axis == 2 ? 0 : axis + 1;
      int q = axis == 0 ? 2 : axis - 1;
      out[at + axis] =
          (v[b + p] - v[a + p]) * (v[c + q] - v[a + q])
              - (v[b + q] - v[a + q]) * (v[c + p] - v[a + p]);
    }
  }

  /** 1 if a face with a normal of any length looks up, -1 if down, and 0 if it is upright. */
  public static int facing(double[] normal, int at) {
    double up = normal[at + 2];
    return Math.abs(up) <= UPRIGHT * (Math.abs(normal[at]) + Math.abs(normal[at + 1]))
        ? 0
        : (int) Math.signum(up);
  }

  public static double least(double[] t, int at) {
    return Math.min(t[at], Math.min(t[at + 3], t[at + 6]));
  }

  public static double greatest(double[] t, int at) {
    return Math.max(t[at], Math.max(t[at + 3], t[at + 6]));
  }

  /** Seen from above; negative if the corners run clockwise. */
  public static double twiceArea(double[] t, int at) {
    return (t[at + 3] - t[at]) * (t[at + 7] - t[at + 1])
        - (t[at + 4] - t[at + 1]) * (t[at + 6] - t[at]);
  }

  /**
   * Cuts a triangle with the east-west plane at y, giving x and z of the west end, then of the
   * east.
   *
   * @return false if the plane misses it
   */
  public static boolean section(double[] t, double y, double[] out) {
    out[0] = Double.POSITIVE_INFINITY;
    out[2] = Double.NEGATIVE_INFINITY;
    for (int a = 0, b = 6; a < DOUBLES; b = a, a += 3) {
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
