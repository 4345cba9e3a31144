package dev.talus.internal.walk;

import dev.talus.internal.kernel.Facets;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Pool;
import dev.talus.internal.ray.Bounds;

/**
 * Finds the highest terrain under a disc, exactly. On a flat triangle that is at a corner inside
 * the disc, where an edge crosses the rim, or at the rim's farthest point uphill.
 */
public final class Footprint extends Pool.Item {
  public static final Pool<Footprint> POOL = new Pool<>(Footprint::new);

  private static final double LARGEST_RADIUS = 10_000;

  /** A disc over more cells than this skips what the bounds rule out. */
  private static final int FEW_CELLS = 36;

  // The centre and the two radii, in cells. Scaled by the radii, the disc is the unit circle.
  private double u;
  private double v;
  private double radiusU;
  private double radiusV;
  private double highest;

  // The cells that the disc may touch.
  private int firstI;
  private int firstJ;
  private int lastI;
  private int lastJ;

  private Footprint() {}

  public static void checkRadius(double radius) {
    if (!(radius >= 0 && radius <= LARGEST_RADIUS)) {
      throw new IllegalArgumentException("a footprint's radius must be 0 to 10000, not " + radius);
    }
  }

  /** NaN if no ground is under the disc. */
  public float highest(Bounds bounds, double x, double y, double radius) {
    Facets facets = bounds.facets;
    float centre = Point.height(facets.surface, x, y);
    // A smaller disc is lost in the rounding of its position.
    if (radius < 1e-12 || !Double.isFinite(x) || !Double.isFinite(y)) {
      return centre;
    }
    highest = Float.isNaN(centre) ? Double.NEGATIVE_INFINITY : centre;
    u = facets.u(x);
    v = facets.v(y);
    radiusU = radius * Math.abs(facets.perX);
    radiusV = radius * Math.abs(facets.perY);
    firstI = Math.clamp((long) Math.floor(u - radiusU), 0, facets.columns - 1);
    firstJ = Math.clamp((long) Math.floor(v - radiusV), 0, facets.rows - 1);
    lastI = Math.clamp((long) Math.floor(u + radiusU), 0, facets.columns - 1);
    lastJ = Math.clamp((long) Math.floor(v + radiusV), 0, facets.rows - 1);
    if ((lastI - firstI + 1L) * (lastJ - firstJ + 1) <= FEW_CELLS) {
      cells(facets, firstI, firstJ, lastI, lastJ);
    } else {
      int size = 1 << Bounds.PAGE;
      for (int j = firstJ & -size; j <= lastJ; j += size) {
        for (int i = firstI & -size; i <= lastI; i += size) {
          square(bounds, i, j, Bounds.PAGE);
        }
      }
    }
    if (facets.clamps()) {
      surround(facets, x, y, radius);
    }
    return highest == Double.NEGATIVE_INFINITY ? Float.NaN : (float) highest;
  }

  private void square(Bounds bounds, int i, int j, int level) {
    int size = 1 << level;
    if (i > lastI || j > lastJ || !touches(i, j, size)) {
      return;
    }
    float bound = bounds.at(i, j, level, Bounds.ABOVE);
    if (bound <= highest) {
      return;
    }
    if (isInside(Math.max(u - i, i + size - u), Math.max(v - j, j + size - v))) {
      highest = bound;
    } else if (level == Bounds.FINEST) {
      cells(bounds.facets, i, j, Math.min(i + size - 1, lastI), Math.min(j + size - 1, lastJ));
    } else {
      for (int quarter = 0; quarter < 4; quarter++) {
        square(bounds, i + (quarter & 1) * size / 2, j + (quarter >> 1) * size / 2, level - 1);
      }
    }
  }

  private boolean touches(int i, int j, int size) {
    return isInside(Math.clamp(u, i, i + size) - u, Math.clamp(v, j, j + size) - v);
  }

  private boolean isInside(double du, double dv) {
    double p = du / radiusU;
    double q = dv / radiusV;
    return p * p + q * q <= 1;
  }

  private void cells(Facets facets, int fromI, int fromJ, int toI, int toJ) {
    for (int j = fromJ; j <= toJ; j++) {
      for (int i = fromI; i <= toI; i++) {
        long cell = touches(i, j, 1) ? facets.cell(i, j) : -1;
        if (cell >= 0) {
          cell(facets.row(cell, 0), facets.row(cell, 1), i, j, facets.anti(i, j));
        }
      }
    }
  }

  private void cell(long lower, long upper, int i, int j, int anti) {
    double a = Facets.left(lower);
    double b = Facets.right(lower);
    double c = Facets.left(upper);
    double d = Facets.right(upper);
    // False too for a cell without data.
    if (Math.max(Math.max(a, b), Math.max(c, d)) > highest) {
      if (anti == 0) {
        triangle(i + 1 - u, j - v, -1, 1, b, a, d);
        triangle(i - u, j + 1 - v, 1, -1, c, d, a);
      } else {
        triangle(i - u, j - v, 1, 1, a, b, c);
        triangle(i + 1 - u, j + 1 - v, -1, -1, d, c, b);
      }
    }
  }

  /**
   * The right angle is at (du, dv) from the centre, and the other corners a cell along each way.
   */
  private void triangle(
      double du, double dv, int wayU, int wayV, double corner, double endU, double endV) {
    double p = du * wayU / radiusU;
    double q = dv * wayV / radiusV;
    double sideP = 1 / radiusU;
    double sideQ = 1 / radiusV;
    double riseP = (endU - corner) * radiusU;
    double riseQ = (endV - corner) * radiusV;
    double rise = Math.sqrt(riseP * riseP + riseQ * riseQ);
    double alongU = ((rise > 0 ? riseP / rise : 0) - p) * radiusU;
    double alongV = ((rise > 0 ? riseQ / rise : 0) - q) * radiusV;
    if (alongU >= 0 && alongV >= 0 && alongU + alongV <= 1) {
      raise(corner + alongU * (endU - corner) + alongV * (endV - corner));
    } else {
      edge(p, q, sideP, 0, corner, endU);
      edge(p, q, 0, sideQ, corner, endV);
      edge(p + sideP, q, -sideP, sideQ, endU, endV);
    }
  }

  /** The higher end of the part of an edge that is inside the unit circle. */
  private void edge(double p, double q, double dp, double dq, double from, double to) {
    double square = dp * dp + dq * dq;
    double aside = p * dq - q * dp;
    if (aside * aside <= square) {
      double middle = -(p * dp + q * dq) / square;
      double half = Math.sqrt(square - aside * aside) / square;
      if (middle + half >= 0 && middle - half <= 1) {
        raise(from + (to - from) * Math.clamp(to > from ? middle + half : middle - half, 0, 1));
      }
    }
  }

  /**
   * Outside a grid that clamps, the ground is that of the border. A disc whose centre is out there
   * sees a whole diameter of it, and any other sees no more of it than it covers anyway.
   */
  private void surround(Facets facets, double x, double y, double radius) {
    if (u < 0 || u > facets.columns) {
      raise(Point.height(facets.surface, x, y - radius));
      raise(Point.height(facets.surface, x, y + radius));
      int side = u < 0 ? 0 : 1;
      for (int j = firstJ; j < lastJ; j++) {
        raise(corner(facets, side * (facets.columns - 1), j, side, 1));
        raise(corner(facets, side * (facets.columns - 1), j + 1, side, 0));
      }
    }
    if (v < 0 || v > facets.rows) {
      raise(Point.height(facets.surface, x - radius, y));
      raise(Point.height(facets.surface, x + radius, y));
      int side = v < 0 ? 0 : 1;
      for (int i = firstI; i < lastI; i++) {
        raise(corner(facets, i, side * (facets.rows - 1), 1, side));
        raise(corner(facets, i + 1, side * (facets.rows - 1), 0, side));
      }
    }
  }

  /** The height at one corner of a cell, or NaN if the cell has no ground. */
  private static float corner(Facets facets, int i, int j, int right, int up) {
    if (Float.isNaN(Point.height(facets.surface, facets.x(i + 0.5), facets.y(j + 0.5)))) {
      return Float.NaN;
    }
    long row = facets.row(facets.cell(i, j), up);
    return right == 0 ? Facets.left(row) : Facets.right(row);
  }

  /** NaN changes nothing. */
  private void raise(double height) {
    if (height > highest) {
      highest = height;
    }
  }
}
