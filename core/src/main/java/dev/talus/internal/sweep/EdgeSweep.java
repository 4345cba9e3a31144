package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Triangles;

/**
 * When a capsule that starts clear of a triangle first meets its edges or corners.
 *
 * <p>Each edge is stretched along the capsule's axis into a parallelogram and grown by the radius,
 * and the capsule's centre is cast at that as a ray: at two flat sides, at cylinders around the
 * sides, and at spheres around the corners. Every root is found from the ray's nearest approach, so
 * a distant start cancels no digits.
 */
final class EdgeSweep {
  /** Directions are parallel if the square of the sine between them is under this. */
  private static final double PARALLEL = 1e-20;

  /** In metres: allows for a start that rounding has put just inside. */
  private static final double BEHIND = -1e-9;

  private double radius;
  private double dx;
  private double dy;
  private double dz;
  private double first;

  /** The distance along a unit direction, or a number above the limit. */
  double first(
      double[] t,
      double grownBy,
      double hx,
      double hy,
      double hz,
      double east,
      double north,
      double up,
      double limit) {
    radius = grownBy;
    dx = east;
    dy = north;
    dz = up;
    first = Math.nextUp(limit);
    boolean sphere = hx == 0 && hy == 0 && hz == 0;
    for (int a = 6, b = 0; b < Triangles.DOUBLES; a = b, b += 3) {
      double x = t[a];
      double y = t[a + 1];
      double z = t[a + 2];
      double ex = t[b] - x;
      double ey = t[b + 1] - y;
      double ez = t[b + 2] - z;
      // The far corner belongs to the next edge.
      if (sphere) {
        if (cylinder(x, y, z, ex, ey, ez)) {
          sphere(x, y, z);
        }
      } else if (parallelogram(x, y, z, ex, ey, ez, hx, hy, hz)) {
        cylinder(x - hx, y - hy, z - hz, ex, ey, ez);
        cylinder(x + hx, y + hy, z + hz, ex, ey, ez);
        if (cylinder(x - hx, y - hy, z - hz, 2 * hx, 2 * hy, 2 * hz)) {
          sphere(x - hx, y - hy, z - hz);
          sphere(x + hx, y + hy, z + hz);
        }
      }
    }
    return first;
  }

  /** Tries the flat sides, and says whether the rounded rim could still be met sooner. */
  private boolean parallelogram(
      double x,
      double y,
      double z,
      double ex,
      double ey,
      double ez,
      double hx,
      double hy,
      double hz) {
    double mx = ey * hz - ez * hy;
    double my = ez * hx - ex * hz;
    double mz = ex * hy - ey * hx;
    double mm = mx * mx + my * my + mz * mz;
    if (mm <= PARALLEL * (ex * ex + ey * ey + ez * ez) * (hx * hx + hy * hy + hz * hz)) {
      return true;
    }
    double ahead = mx * x + my * y + mz * z;
    double gap = Math.abs(ahead) - radius * Math.sqrt(mm);
    if (gap <= 0) {
      return true;
    }
    double approach = Math.copySign(1, ahead) * (mx * dx + my * dy + mz * dz);
    if (gap >= approach * first) {
      return false;
    }
    double t = gap / approach;
    double px = dx * t - x;
    double py = dy * t - y;
    double pz = dz * t - z;
    double onEdge = mx * (py * hz - pz * hy) + my * (pz * hx - px * hz) + mz * (px * hy - py * hx);
    double onAxis = mx * (ey * pz - ez * py) + my * (ez * px - ex * pz) + mz * (ex * py - ey * px);
    if (onEdge >= 0 && onEdge <= mm && Math.abs(onAxis) <= mm) {
      first = t;
      return false;
    }
    return true;
  }

  /** Tries the side of a cylinder, and says whether a sphere at its ends could be met sooner. */
  private boolean cylinder(double x, double y, double z, double ex, double ey, double ez) {
    double mx = dy * ez - dz * ey;
    double my = dz * ex - dx * ez;
    double mz = dx * ey - dy * ex;
    double mm = mx * mx + my * my + mz * mz;
    double ee = ex * ex + ey * ey + ez * ez;
    if (mm <= PARALLEL * ee) {
      return true;
    }
    double aside = mx * x + my * y + mz * z;
    double room = radius * radius * mm - aside * aside;
    if (room < 0) {
      return false;
    }
    double nearest = mx * (y * ez - z * ey) + my * (z * ex - x * ez) + mz * (x * ey - y * ex);
    double t = (nearest - Math.sqrt(room * ee)) / mm;
    if (t >= first) {
      return false;
    }
    double along = (dx * t - x) * ex + (dy * t - y) * ey + (dz * t - z) * ez;
    if (t >= BEHIND && along >= 0 && along <= ee) {
      first = Math.max(0, t);
      return false;
    }
    return true;
  }

  private void sphere(double x, double y, double z) {
    double nearest = x * dx + y * dy + z * dz;
    double px = x - nearest * dx;
    double py = y - nearest * dy;
    double pz = z - nearest * dz;
    double room = radius * radius - (px * px + py * py + pz * pz);
    if (room >= 0 && nearest > 0) {
      first = Math.min(first, Math.max(0, nearest - Math.sqrt(room)));
    }
  }
}
