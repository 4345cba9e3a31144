package dev.talus.internal.ray;

import dev.talus.internal.index.TownIndex;

/** One ray of a block, in metres and with a unit direction, and the nearest hit so far. */
final class Ray {
  /** Beyond this, doubles can no longer tell where a ray is. */
  private static final double FARTHEST_ORIGIN = 1e15;

  double x;
  double y;
  double z;
  double dx;
  double dy;
  double dz;

  /** How far to look, which is the distance once there is a hit. NaN if this is no ray. */
  double range;

  boolean hit;

  /** For a hit on the terrain, a position that has the hit triangle's normal and material. */
  double groundX;

  double groundY;

  /** For a hit on the town, as {@link TownIndex#face} gives it. */
  long face;

  /** The layers that it sees, and the id of a placement that it does not. */
  int layers;

  long ignored;

  /** Goes no farther than the direction is long if {@code segment} is set. */
  void aim(
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      boolean segment) {
    double square = dx * dx + dy * dy + dz * dz;
    double length = square > 1e-200 && square < 1e200 ? Math.sqrt(square) : extreme(dx, dy, dz);
    this.x = x;
    this.y = y;
    this.z = z;
    this.dx = dx / length;
    this.dy = dy / length;
    this.dz = dz / length;
    boolean valid =
        length > 0
            && length < Double.POSITIVE_INFINITY
            && Math.abs(x) + Math.abs(y) + Math.abs(z) <= FARTHEST_ORIGIN;
    this.range = !valid ? Double.NaN : segment ? Math.min(range, length) : range;
    hit = false;
    face = TownIndex.NO_FACE;
  }

  /** The length of a direction whose square would overflow or vanish. */
  private static double extreme(double dx, double dy, double dz) {
    double longest = Math.max(Math.abs(dx), Math.max(Math.abs(dy), Math.abs(dz)));
    double a = dx / longest;
    double b = dy / longest;
    double c = dz / longest;
    return longest * Math.sqrt(a * a + b * b + c * c);
  }

  /**
   * Makes this a sight line, whose ends may lie on a surface. Cutting some metres off is not enough
   * at a shallow angle, since a float height can be just under the ground, so they are also raised.
   */
  void freeEnds(double metres) {
    double lift = rounding(z);
    if (range > 0 && range < FARTHEST_ORIGIN) {
      double rise = dz * range;
      aim(x, y, z, dx * range, dy * range, rise + rounding(z + rise) - lift, FARTHEST_ORIGIN, true);
    }
    x += dx * metres;
    y += dy * metres;
    z += dz * metres + lift;
    range -= 2 * metres;
  }

  /** In metres: how far from a surface a float altitude on it can be. */
  static double rounding(double altitude) {
    return 2 * Math.ulp((float) Math.clamp(Math.abs(altitude), 1, FARTHEST_ORIGIN));
  }

  void hitGround(double distance, double atX, double atY) {
    hit = true;
    range = distance;
    groundX = atX;
    groundY = atY;
  }
}
