package dev.talus.recast;

/** A triangle that a walker meets, in Talus's coordinates. */
final class NavFace {
  /** What a face is part of. */
  enum Kind {
    TERRAIN,
    /** An up-facing face of a mesh that can be stood on. */
    GROUND,
    /** Any other face of a mesh that stops walkers. */
    WALL
  }

  /** With less for its normal's z, a face is upright but for rounding. */
  private static final double UPRIGHT = 1e-6;

  /** The x, y and z of three corners. */
  final double[] corners;

  final Kind kind;
  final double normalZ;
  final double lowest;
  final double highest;

  // How much a floor's plane rises in a metre: eastwards, northwards and straight uphill.
  final double eastRise;
  final double northRise;
  final double rise;

  /** The corners run anticlockwise from the front. Unless that faces up, the face is a wall. */
  NavFace(double[] corners, Kind kindIfFacingUp) {
    this.corners = corners;
    double ax = corners[3] - corners[0];
    double ay = corners[4] - corners[1];
    double az = corners[5] - corners[2];
    double bx = corners[6] - corners[0];
    double by = corners[7] - corners[1];
    double bz = corners[8] - corners[2];
    double nx = ay * bz - az * by;
    double ny = az * bx - ax * bz;
    double nz = ax * by - ay * bx;
    normalZ = nz / Math.sqrt(nx * nx + ny * ny + nz * nz);
    kind = normalZ > UPRIGHT ? kindIfFacingUp : Kind.WALL;
    eastRise = -nx / nz;
    northRise = -ny / nz;
    rise = Math.sqrt(eastRise * eastRise + northRise * northRise);
    lowest = least(2);
    highest = greatest(2);
  }

  /** The corners of one of a mesh's triangles. */
  static double[] corners(double[] vertices, int a, int b, int c) {
    double[] corners = new double[9];
    System.arraycopy(vertices, 3 * a, corners, 0, 3);
    System.arraycopy(vertices, 3 * b, corners, 3, 3);
    System.arraycopy(vertices, 3 * c, corners, 6, 3);
    return corners;
  }

  boolean isFloor() {
    return kind != Kind.WALL;
  }

  double least(int axis) {
    return Math.min(corners[axis], Math.min(corners[3 + axis], corners[6 + axis]));
  }

  double greatest(int axis) {
    return Math.max(corners[axis], Math.max(corners[3 + axis], corners[6 + axis]));
  }

  /** The altitude of a floor's plane over a position. */
  double plane(double x, double y) {
    return corners[2] + eastRise * (x - corners[0]) + northRise * (y - corners[1]);
  }

  /** The same, but no higher or lower than the face goes. */
  double altitude(double x, double y) {
    return Math.clamp(plane(x, y), lowest, highest);
  }
}
