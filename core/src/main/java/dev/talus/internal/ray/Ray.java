package dev.talus.internal.ray;

import static dev.talus.internal.geometry.Heading.FARTHEST_ORIGIN;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Heading;
import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.index.TownIndex;

/** One ray of a block, in metres and with a unit direction, and the nearest hit so far. */
final class Ray {
  /** In metres: a ray that leaves a surface starts this far in front, clear of every seam. */
  static final double CLEAR = 4 * LineTriangle.SEAM;

  double x;
  double y;
  double z;
  double dx;
  double dy;
  double dz;

  /** How far to look, which is the distance once there is a hit. NaN if this is no ray. */
  double range;

  private double fullRange;

  boolean hit;

  /** Whether {@link GroundStart} and {@link TownStart} have no more to say about it. */
  boolean groundSettled;

  boolean townSettled;

  /** Whether the cast found that it starts on the town. Its hit then means nothing yet. */
  boolean touchesTown;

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
    double length = Heading.length(dx, dy, dz);
    this.x = x;
    this.y = y;
    this.z = z;
    this.dx = dx / length;
    this.dy = dy / length;
    this.dz = dz / length;
    boolean valid = length > 0 && Heading.isOrigin(x, y, z);
    fullRange = !valid ? Double.NaN : segment ? Math.min(range, length) : range;
    groundSettled = false;
    townSettled = false;
    touchesTown = false;
    restart();
  }

  boolean goesInto(Facet facet) {
    return facet.nx * dx + facet.ny * dy + facet.nz * dz < -Touch.ALONG;
  }

  /** Keeps in front of a plane that the ray starts at some height over, and does not go into. */
  void leave(double nx, double ny, double nz, double height) {
    double lift = Math.max(0, CLEAR - height);
    x += nx * lift;
    y += ny * lift;
    z += nz * lift;
    double sinking = Math.min(0, nx * dx + ny * dy + nz * dz);
    dx -= nx * sinking;
    dy -= ny * sinking;
    dz -= nz * sinking;
  }

  /** Forgets the hit. */
  void restart() {
    range = fullRange;
    hit = false;
    face = TownIndex.NO_FACE;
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
    groundSettled = true;
    townSettled = true;
  }

  /** In metres: how far from a surface a float altitude on it can be. */
  static double rounding(double altitude) {
    return 2 * Math.ulp((float) Math.clamp(Math.abs(altitude), 1, FARTHEST_ORIGIN));
  }

  /** On the terrain's triangle with these corners, which are measured from the origin. */
  void hitGround(double distance, double[] t) {
    hitGround(distance, x + (t[0] + t[3] + t[6]) / 3, y + (t[1] + t[4] + t[7]) / 3);
  }

  void hitGround(double distance, double atX, double atY) {
    hit = true;
    range = distance;
    groundX = atX;
    groundY = atY;
  }
}
