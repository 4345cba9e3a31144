package dev.talus.internal.sweep;

/**
 * The rectangle that holds a shape when it is seen along its path. Most triangles near a long path
 * are outside it, which costs far less to find than an exact test.
 */
final class Corridor {
  // A level unit vector across the path, and the one that is across both.
  private double sideX;
  private double sideY;
  private double upX;
  private double upY;
  private double upZ;

  private double halfWidth;
  private double halfHeight;

  void set(ShapeQuery query) {
    double level = Math.sqrt(query.dx * query.dx + query.dy * query.dy);
    sideX = level > 1e-100 ? -query.dy / level : 1;
    sideY = level > 1e-100 ? query.dx / level : 0;
    upX = -sideY * query.dz;
    upY = sideX * query.dz;
    upZ = level;
    halfWidth = query.collider.reach(sideX, sideY, 0) + ShapeQuery.MARGIN;
    halfHeight = query.collider.reach(upX, upY, upZ) + ShapeQuery.MARGIN;
  }

  /** Whether a triangle's corners are all beyond one of its sides. */
  boolean excludes(double[] t) {
    long beside =
        beyond(
            sideX * t[0] + sideY * t[1],
            sideX * t[3] + sideY * t[4],
            sideX * t[6] + sideY * t[7],
            halfWidth);
    long overOrUnder =
        beyond(
            upX * t[0] + upY * t[1] + upZ * t[2],
            upX * t[3] + upY * t[4] + upZ * t[5],
            upX * t[6] + upY * t[7] + upZ * t[8],
            halfHeight);
    return (beside | overOrUnder) < 0;
  }

  /** Negative if so. Sign bits cost less than branches that cannot be predicted. */
  private static long beyond(double a, double b, double c, double half) {
    return (bits(half - a) & bits(half - b) & bits(half - c))
        | (bits(half + a) & bits(half + b) & bits(half + c));
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
