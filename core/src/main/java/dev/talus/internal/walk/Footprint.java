package dev.talus.internal.walk;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.surface.Cells;

/**
 * Finds the highest terrain under a disc, exactly. On a flat triangle that is at a corner inside
 * the disc, where an edge crosses the rim, or at the rim's farthest point uphill.
 */
public final class Footprint extends Pool.Item {
  private static final Pool<Footprint> POOL = new Pool<>(Footprint::new);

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

  /** The highest ground under one disc, or NaN. */
  public static float land(HeightBounds bounds, double x, double y, double radius) {
    checkRadius(radius);
    try (Footprint footprint = POOL.borrow()) {
      return footprint.highest(bounds, x, y, radius);
    }
  }

  /** The same for a batch, whose bounds the caller has checked. */
  public static <P> void land(
      HeightBounds bounds,
      Positions<P> kind,
      P xs,
      P ys,
      double radius,
      int from,
      int to,
      float[] out) {
    checkRadius(radius);
    try (Footprint footprint = POOL.borrow()) {
      for (int k = from; k < to; k++) {
        out[k] = footprint.highest(bounds, kind.at(xs, k), kind.at(ys, k), radius);
      }
    }
  }

  private static void checkRadius(double radius) {
    if (!(radius >= 0 && radius <= LARGEST_RADIUS)) {
      throw new IllegalArgumentException("a footprint's radius must be 0 to 10000, not " + radius);
    }
  }

  /** NaN if no ground is under the disc. */
  private float highest(HeightBounds bounds, double x, double y, double radius) {
    Cells cells = bounds.cells;
    float centre = cells.surface.height(x, y);
    // A smaller disc is lost in the rounding of its position.
    if (radius < 1e-12 || !Double.isFinite(x) || !Double.isFinite(y)) {
      return centre;
    }
    highest = Float.isNaN(centre) ? Double.NEGATIVE_INFINITY : centre;
    u = cells.u(x);
    v = cells.v(y);
    radiusU = radius * Math.abs(cells.perX);
    radiusV = radius * Math.abs(cells.perY);
    firstI = Math.clamp((long) Math.floor(u - radiusU), 0, cells.columns - 1);
    firstJ = Math.clamp((long) Math.floor(v - radiusV), 0, cells.rows - 1);
    lastI = Math.clamp((long) Math.floor(u + radiusU), 0, cells.columns - 1);
    lastJ = Math.clamp((long) Math.floor(v + radiusV), 0, cells.rows - 1);
    if ((lastI - firstI + 1L) * (lastJ - firstJ + 1) <= FEW_CELLS) {
      search(cells, firstI, firstJ, lastI, lastJ);
    } else {
      int size = 1 << HeightBounds.PAGE;
      for (int j = firstJ & -size; j <= lastJ; j += size) {
        for (int i = firstI & -size; i <= lastI; i += size) {
          square(bounds, i, j, HeightBounds.PAGE);
        }
      }
    }
    if (cells.clamps()) {
      surround(cells, x, y, radius);
    }
    return highest == Double.NEGATIVE_INFINITY ? Float.NaN : (float) highest;
  }

  private void square(HeightBounds bounds, int i, int j, int level) {
    int size = 1 << level;
    if (i > lastI || j > lastJ || !touches(i, j, size)) {
      return;
    }
    float bound = bounds.highest(i, j, level);
    if (bound <= highest) {
      return;
    }
    if (isInside(Math.max(u - i, i + size - u), Math.max(v - j, j + size - v))) {
      highest = bound;
    } else if (level == HeightBounds.FINEST) {
      search(bounds.cells, i, j, Math.min(i + size - 1, lastI), Math.min(j + size - 1, lastJ));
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

  private void search(Cells cells, int fromI, int fromJ, int toI, int toJ) {
    for (int j = fromJ; j <= toJ; j++) {
      for (int i = fromI; i <= toI; i++) {
        long cell = touches(i, j, 1) ? cells.cell(i, j) : -1;
        if (cell >= 0) {
          cell(cells.row(cell, 0), cells.row(cell, 1), i, j, cells.anti(i, j));
        }
      }
    }
  }

  private void cell(long lower, long upper, int i, int j, int anti) {
    double a = Cells.left(lower);
    double b = Cells.right(lower);
    double c = Cells.left(upper);
    double d = Cells.right(upper);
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
  private void surround(Cells cells, double x, double y, double radius) {
    if (u < 0 || u > cells.columns) {
      raise(cells.surface.height(x, y - radius));
      raise(cells.surface.height(x, y + radius));
      int side = u < 0 ? 0 : 1;
      for (int j = firstJ; j < lastJ; j++) {
        raise(corner(cells, side * (cells.columns - 1), j, side, 1));
        raise(corner(cells, side * (cells.columns - 1), j + 1, side, 0));
      }
    }
    if (v < 0 || v > cells.rows) {
      raise(cells.surface.height(x - radius, y));
      raise(cells.surface.height(x + radius, y));
      int side = v < 0 ? 0 : 1;
      for (int i = firstI; i < lastI; i++) {
        raise(corner(cells, i, side * (cells.rows - 1), 1, side));
        raise(corner(cells, i + 1, side * (cells.rows - 1), 0, side));
      }
    }
  }

  /** The height at one corner of a cell, or NaN if the cell has no ground. */
  private static float corner(Cells cells, int i, int j, int right, int up) {
    if (Float.isNaN(cells.surface.height(cells.x(i + 0.5), cells.y(j + 0.5)))) {
      return Float.NaN;
    }
    long row = cells.row(cells.cell(i, j), up);
    return right == 0 ? Cells.left(row) : Cells.right(row);
  }

  /** NaN changes nothing. */
  private void raise(double height) {
    if (height > highest) {
      highest = height;
    }
  }
}
