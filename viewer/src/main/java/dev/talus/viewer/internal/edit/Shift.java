package dev.talus.viewer.internal.edit;

import dev.talus.Box;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Terrain;
import dev.talus.viewer.internal.http.Request;

/** A move in metres, and a turn in degrees anticlockwise, that a page asks of a placement. */
record Shift(double east, double north, double up, double turn, boolean followsGround) {
  static Shift of(Request request) {
    double[] by = request.vector("by");
    return new Shift(
        by[0], by[1], by[2], request.number("turn", -360, 360), request.flag("follow"));
  }

  /**
   * A placement turns around its origin. If that is outside it, as in a model with map coordinates,
   * it turns around its middle and stays in sight.
   */
  Placement apply(Terrain terrain, Placement placement) {
    Box box = placement.bounds();
    double x = placement.x();
    double y = placement.y();
    boolean inside = box.intersects(Box.of(x, y, x, y));
    double pivotX = inside ? x : (box.minX() + box.maxX()) / 2;
    double pivotY = inside ? y : (box.minY() + box.maxY()) / 2;
    double climb =
        (double) terrain.ground(Probe.primary(), pivotX + east, pivotY + north)
            - terrain.ground(Probe.primary(), pivotX, pivotY);
    double cosine = Math.cos(Math.toRadians(turn));
    double sine = Math.sin(Math.toRadians(turn));
    return turned(placement)
        .at(
            pivotX + east + (x - pivotX) * cosine - (y - pivotY) * sine,
            pivotY + north + (x - pivotX) * sine + (y - pivotY) * cosine,
            placement.z() + up + (followsGround && !Double.isNaN(climb) ? climb : 0));
  }

  private Placement turned(Placement placement) {
    if (turn == 0) {
      return placement;
    }
    if (!placement.hasRotation()) {
      return placement.withTurn((placement.turn() + turn) % 360);
    }
    // The turn's quaternion times the placement's, which keeps its tilt.
    double[] q = placement.rotation();
    double c = Math.cos(Math.toRadians(turn) / 2);
    double s = Math.sin(Math.toRadians(turn) / 2);
    return placement.withRotation(
        c * q[0] - s * q[1], c * q[1] + s * q[0], c * q[2] + s * q[3], c * q[3] - s * q[2]);
  }
}
