package dev.talus.internal.walk;

/** What planes have left of a triangle. */
final class ClippedTriangle {
  /** The x, y and z of each corner, up to {@link #end}. */
  double[] corners = new double[3 * 16];

  int end;

  private double[] spare = new double[3 * 16];

  /** Starts with a triangle, whose x and y are then measured from a position. */
  void set(double[] triangles, int at, double x, double y) {
    for (end = 0; end < 9; end += 3) {
      corners[end] = triangles[at + end] - x;
      corners[end + 1] = triangles[at + end + 1] - y;
      corners[end + 2] = triangles[at + end + 2];
    }
  }

  void keepBelow(double z) {
    keep(-1, z, 0, 0);
  }

  /** The plane is at z over (0, 0), and rises by so much a metre along x and y. */
  void keepAbove(double z, double riseX, double riseY) {
    keep(1, z, riseX, riseY);
  }

  private void keep(double side, double z, double riseX, double riseY) {
    if (end == 0) {
      return;
    }
    if (spare.length < 2 * end) {
      spare = new double[4 * end];
    }
    double[] p = corners;
    double[] kept = spare;
    int out = 0;
    double before = side * (p[end - 1] - z - riseX * p[end - 3] - riseY * p[end - 2]);
    for (int a = 0, b = end - 3; a < end; b = a, a += 3) {
      double now = side * (p[a + 2] - z - riseX * p[a] - riseY * p[a + 1]);
      if ((now > 0) != (before > 0)) {
        double share = before / (before - now);
        kept[out++] = p[b] + share * (p[a] - p[b]);
        kept[out++] = p[b + 1] + share * (p[a + 1] - p[b + 1]);
        kept[out++] = p[b + 2] + share * (p[a + 2] - p[b + 2]);
      }
      if (now > 0) {
        kept[out++] = p[a];
        kept[out++] = p[a + 1];
        kept[out++] = p[a + 2];
      }
      before = now;
    }
    corners = kept;
    spare = p;
    end = out;
  }
}
