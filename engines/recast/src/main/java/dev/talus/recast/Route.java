package dev.talus.recast;

import java.util.List;

/**
 * The answer of {@link Navigation#route}: the whole way to a goal, or the reason why there is none.
 *
 * @param outcome whether there is a way
 * @param points the start, each corner and the goal, or none if there is no way. A walker goes
 *     straight from each to the next. The two ends are the nearest points of the mesh to those that
 *     were asked for.
 */
public record Route(Outcome outcome, List<Point> points) {
  /** How a search ended. */
  public enum Outcome {
    /** The points lead all the way. */
    FOUND,
    /** Both ends are on the mesh, but no way within the region joins them. */
    UNREACHABLE,
    /** The mesh has no place to stand at the start. */
    START_OFF_MESH,
    /** It has one at the start, but none at the goal. */
    GOAL_OFF_MESH
  }

  /**
   * A position of the feet, in Talus's coordinates.
   *
   * @param x metres east
   * @param y metres north
   * @param z metres up. In a route it is the mesh's altitude, which is only close to the ground's.
   */
  public record Point(double x, double y, double z) {}

  /** Copies the points. */
  public Route {
    points = List.copyOf(points);
  }

  /** Whether the points lead all the way to the goal. */
  public boolean found() {
    return outcome == Outcome.FOUND;
  }

  /** The metres along the points as seen from above, or infinity if there is no way. */
  public double length() {
    double length = found() ? 0 : Double.POSITIVE_INFINITY;
    for (int n = 1; n < points.size(); n++) {
      Point from = points.get(n - 1);
      Point to = points.get(n);
      length += Math.hypot(to.x - from.x, to.y - from.y);
    }
    return length;
  }
}
