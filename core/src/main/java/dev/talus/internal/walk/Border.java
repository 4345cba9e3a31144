package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.DOUBLES;
import static dev.talus.internal.walk.NearbyFaces.NONE;

import dev.talus.internal.surface.Cells;

/**
 * Finds the line on the ground that lies between two positions close together, of which the second
 * is refused: the edge of a floor or of a terrain triangle, or else where two slopes meet.
 */
final class Border {
  /** A smaller change of the gradient has too much rounding in its direction. */
  private static final double LEAST_BEND = 0.05;

  /** The level unit vector across the line, towards the second position. */
  double towardsX;

  double towardsY;

  private final Surroundings around;
  private final NearbyFaces nearby;
  private double dx;
  private double dy;

  Border(Surroundings around, NearbyFaces nearby) {
    this.around = around;
    this.nearby = nearby;
  }

  /** Returns whether there is such a line. */
  boolean find(Plumb from, Plumb to) {
    dx = to.x - from.x;
    dy = to.y - from.y;
    if (from.face != to.face && (leaves(from.face, to) || leaves(to.face, from))) {
      return true;
    }
    double bendX = rise(to, 0) - rise(from, 0);
    double bendY = rise(to, 1) - rise(from, 1);
    // Where the terrain bends, that gives the edge, even beside a sample at which many edges meet.
    boolean bends =
        from.face == to.face
            && from.hasGround()
            && to.hasGround()
            && Math.abs(bendX) + Math.abs(bendY) > LEAST_BEND;
    if (!bends && (from.face == NONE || to.face == NONE) && crossesTerrainEdge(from, to)) {
      return true;
    }
    return across(bendX, bendY) || across(rise(to, 0), rise(to, 1));
  }

  /** The same for a body in the air, which meets a slope along a contour. */
  boolean findContour(Plumb from, Plumb to) {
    dx = to.x - from.x;
    dy = to.y - from.y;
    return across(rise(to, 0), rise(to, 1)) || find(from, to);
  }

  private static double rise(Plumb plumb, int axis) {
    return plumb.hasGround() ? -plumb.normal(axis) / plumb.normal(2) : 0;
  }

  /** Whether a position is outside a floor, by the edge that it is farthest beyond. */
  private boolean leaves(int face, Plumb outside) {
    if (face == NONE) {
      return false;
    }
    double[] f = nearby.faces;
    double farthest = 0;
    int first = face * DOUBLES;
    for (int a = first, b = first + 6; a < first + 9; b = a, a += 3) {
      double outX = f[a + 1] - f[b + 1];
      double outY = f[b] - f[a];
      double beyond =
          ((outside.x - nearby.originX - f[a]) * outX
                  + (outside.y - nearby.originY - f[a + 1]) * outY)
              / Math.sqrt(outX * outX + outY * outY);
      if (beyond > farthest && across(outX, outY)) {
        farthest = beyond;
      }
    }
    return farthest > 0;
  }

  private boolean crossesTerrainEdge(Plumb from, Plumb to) {
    Cells cells = around.cells;
    double u = cells.u(from.x);
    double v = cells.v(from.y);
    double toU = cells.u(to.x);
    double toV = cells.v(to.y);
    double i = Math.floor(u);
    double j = Math.floor(v);
    boolean crossesColumn = Math.floor(toU) != i;
    boolean crossesRow = Math.floor(toV) != j;
    if (crossesColumn && crossesRow) {
      // At a corner, the border is the one that the body cannot go along.
      crossesColumn = !isLike(from, to.x, from.y);
      crossesRow = !crossesColumn;
    }
    if (crossesColumn || crossesRow) {
      return across(crossesColumn ? 1 : 0, crossesRow ? 1 : 0);
    }
    double way = cells.anti((int) i, (int) j) == 0 ? -1 : 1;
    double fold = way < 0 ? 0 : 1;
    return (u - i + way * (v - j) > fold) != (toU - i + way * (toV - j) > fold)
        && across(cells.perX, way * cells.perY);
  }

  /** Whether the terrain at a position continues the plane of that at a plumb. */
  private boolean isLike(Plumb from, double x, double y) {
    double expected = from.terrain + rise(from, 0) * (x - from.x) + rise(from, 1) * (y - from.y);
    return Math.abs(around.terrain(x, y) - expected) <= 2 * Math.ulp(from.terrain) + 1e-9;
  }

  /** Takes a vector of any length and either sign, unless it says nothing. */
  private boolean across(double x, double y) {
    double length = Math.sqrt(x * x + y * y);
    if (!(length > 1e-6)) {
      return false;
    }
    double per = Math.copySign(1 / length, x * dx + y * dy);
    towardsX = x * per;
    towardsY = y * per;
    return true;
  }
}
