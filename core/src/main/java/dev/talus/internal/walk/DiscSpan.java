package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.DOUBLES;

/**
 * The lowest and the highest point of the part of a face that is over a disc. They are where an
 * edge ends or crosses the rim, or else at the rim's farthest points downhill and uphill.
 */
final class DiscSpan {
  double low;
  double high;

  /** Returns whether any of the face is over the disc. */
  boolean measure(NearbyFaces nearby, int face, double x, double y, double radius) {
    low = Double.POSITIVE_INFINITY;
    high = Double.NEGATIVE_INFINITY;
    double[] f = nearby.faces;
    double centreX = x - nearby.originX;
    double centreY = y - nearby.originY;
    int first = face * DOUBLES;
    for (int a = first, b = first + 6; a < first + 9; b = a, a += 3) {
      edge(
          f[a] - centreX,
          f[a + 1] - centreY,
          f[b] - f[a],
          f[b + 1] - f[a + 1],
          f[a + 2],
          f[b + 2] - f[a + 2],
          radius);
    }
    if (nearby.normal(face, 2) != 0) {
      double nx = nearby.normal(face, 0);
      double ny = nearby.normal(face, 1);
      double tilt = Math.sqrt(nx * nx + ny * ny);
      double dx = tilt > 0 ? radius * nx / tilt : 0;
      double dy = tilt > 0 ? radius * ny / tilt : 0;
      include(nearby.crossing(face, x + dx, y + dy));
      include(nearby.crossing(face, x - dx, y - dy));
    }
    return low <= high;
  }

  private void edge(double x, double y, double dx, double dy, double z, double dz, double radius) {
    double square = dx * dx + dy * dy;
    if (square < 1e-20) {
      if (x * x + y * y <= radius * radius) {
        include(z);
        include(z + dz);
      }
      return;
    }
    double aside = x * dy - y * dx;
    double spare = radius * radius * square - aside * aside;
    if (spare >= 0) {
      double middle = -(x * dx + y * dy) / square;
      double half = Math.sqrt(spare) / square;
      if (middle + half >= 0 && middle - half <= 1) {
        include(z + dz * Math.max(0, middle - half));
        include(z + dz * Math.min(1, middle + half));
      }
    }
  }

  /** NaN changes nothing. */
  private void include(double z) {
    low = z < low ? z : low;
    high = z > high ? z : high;
  }
}
