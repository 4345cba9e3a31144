package dev.talus;

/**
 * A box along the axes, in metres, with its border. A side may be infinite.
 *
 * @param minX the least x
 * @param minY the least y
 * @param minZ the least z
 * @param maxX the greatest x
 * @param maxY the greatest y
 * @param maxZ the greatest z
 */
public record Box(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
  /**
   * A box from its least corner to its greatest.
   *
   * @throws IllegalArgumentException if a side is NaN, or a least side is beyond the greatest
   */
  public Box {
    if (!(minX <= maxX && minY <= maxY && minZ <= maxZ)) {
      throw new IllegalArgumentException(
          "no box runs from (%s, %s, %s) to (%s, %s, %s)"
              .formatted(minX, minY, minZ, maxX, maxY, maxZ));
    }
  }

  /**
   * The box between any two opposite corners.
   *
   * @throws IllegalArgumentException if a coordinate is NaN
   */
  public static Box of(double x0, double y0, double z0, double x1, double y1, double z1) {
    return new Box(
        Math.min(x0, x1),
        Math.min(y0, y1),
        Math.min(z0, z1),
        Math.max(x0, x1),
        Math.max(y0, y1),
        Math.max(z0, z1));
  }

  /**
   * Everything above and below the rectangle between any two opposite corners.
   *
   * @throws IllegalArgumentException if a coordinate is NaN
   */
  public static Box of(double x0, double y0, double x1, double y1) {
    return of(x0, y0, Double.NEGATIVE_INFINITY, x1, y1, Double.POSITIVE_INFINITY);
  }

  /** Whether two boxes have a point in common, if only on their borders. */
  public boolean intersects(Box other) {
    return minX <= other.maxX
        && other.minX <= maxX
        && minY <= other.maxY
        && other.minY <= maxY
        && minZ <= other.maxZ
        && other.minZ <= maxZ;
  }
}
