package dev.talus.internal.geometry;

/**
 * One triangle, in metres from a query's origin, and its nearest point to a point or a segment. It
 * is scratch space: fill the corners, and {@link #measure} them.
 */
public final class Facet {
  /** x, y and z of each, anticlockwise from the front. */
  public final double[] corners = new double[Triangles.DOUBLES];

  // The unit normal on the front.
  public double nx;
  public double ny;
  public double nz;

  /** How far the origin is in front of the plane. */
  public double height;

  // The point that the last search for a distance found on the triangle.
  public double pointX;
  public double pointY;
  public double pointZ;

  // From there to the nearest point of the segment, after distanceToEdges.
  public double awayX;
  public double awayY;
  public double awayZ;

  /** Works out the plane. False if rounding has left the triangle no area. */
  public boolean measure() {
    double[] t = corners;
    double ux = t[3] - t[0];
    double uy = t[4] - t[1];
    double uz = t[5] - t[2];
    double vx = t[6] - t[0];
    double vy = t[7] - t[1];
    double vz = t[8] - t[2];
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    double length = Math.sqrt(x * x + y * y + z * z);
    double per = 1 / length;
    nx = x * per;
    ny = y * per;
    nz = z * per;
    height = -(nx * t[0] + ny * t[1] + nz * t[2]);
    return length > 1e-150;
  }

  /** Takes another's corners and plane. */
  public void set(Facet other) {
    System.arraycopy(other.corners, 0, corners, 0, Triangles.DOUBLES);
    nx = other.nx;
    ny = other.ny;
    nz = other.nz;
    height = other.height;
  }

  /** How far the triangle reaches in a direction. */
  public double top(double x, double y, double z) {
    double[] t = corners;
    return Math.max(
        x * t[0] + y * t[1] + z * t[2],
        Math.max(x * t[3] + y * t[4] + z * t[5], x * t[6] + y * t[7] + z * t[8]));
  }

  /** Whether a point is straight in front of the triangle, or straight behind. */
  public boolean covers(double x, double y, double z) {
    return (Double.doubleToRawLongBits(inwards(0, 3, x, y, z))
            | Double.doubleToRawLongBits(inwards(3, 6, x, y, z))
            | Double.doubleToRawLongBits(inwards(6, 0, x, y, z)))
        >= 0;
  }

  private double inwards(int from, int to, double x, double y, double z) {
    double[] t = corners;
    double ex = t[to] - t[from];
    double ey = t[to + 1] - t[from + 1];
    double ez = t[to + 2] - t[from + 2];
    return (ny * ez - nz * ey) * (x - t[from])
        + (nz * ex - nx * ez) * (y - t[from + 1])
        + (nx * ey - ny * ex) * (z - t[from + 2]);
  }

  /** The distance from a point. Sets the nearest point. */
  public double distanceTo(double x, double y, double z) {
    if (!covers(x, y, z)) {
      return distanceToEdges(x, y, z, 0, 0, 0);
    }
    double above = height + nx * x + ny * y + nz * z;
    pointX = x - nx * above;
    pointY = y - ny * above;
    pointZ = z - nz * above;
    return Math.abs(above);
  }

  /** The distance of the edges from the segment that reaches h to each side of (x, y, z). */
  public double distanceToEdges(double x, double y, double z, double hx, double hy, double hz) {
    double[] t = corners;
    double hh = hx * hx + hy * hy + hz * hz;
    double least = Double.POSITIVE_INFINITY;
    for (int from = 6, to = 0; to < Triangles.DOUBLES; from = to, to += 3) {
      double ex = t[to] - t[from];
      double ey = t[to + 1] - t[from + 1];
      double ez = t[to + 2] - t[from + 2];
      double wx = x - t[from];
      double wy = y - t[from + 1];
      double wz = z - t[from + 2];
      double ee = ex * ex + ey * ey + ez * ez;
      double ew = ex * wx + ey * wy + ez * wz;
      double onEdge = within(ew / ee, 0);
      if (hh > 0) {
        double eh = ex * hx + ey * hy + ez * hz;
        double hw = hx * wx + hy * wy + hz * wz;
        double skew = ee * hh - eh * eh;
        onEdge = skew > 1e-14 * ee * hh ? within((ew * hh - eh * hw) / skew, 0) : onEdge;
        double onSegment = within((onEdge * eh - hw) / hh, -1);
        onEdge = within((ew + onSegment * eh) / ee, 0);
        wx += onSegment * hx;
        wy += onSegment * hy;
        wz += onSegment * hz;
      }
      wx -= onEdge * ex;
      wy -= onEdge * ey;
      wz -= onEdge * ez;
      double square = wx * wx + wy * wy + wz * wz;
      if (square < least) {
        least = square;
        awayX = wx;
        awayY = wy;
        awayZ = wz;
        pointX = t[from] + onEdge * ex;
        pointY = t[from + 1] + onEdge * ey;
        pointZ = t[from + 2] + onEdge * ez;
      }
    }
    return Math.sqrt(least);
  }

  private static double within(double share, double least) {
    return share < least ? least : share > 1 ? 1 : share;
  }
}
