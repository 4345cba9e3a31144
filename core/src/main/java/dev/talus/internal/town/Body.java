package dev.talus.internal.town;

/** A placement's triangles in the world's coordinates, worked out when asked for. */
final class Body {
  /** A triangle as {@link #corners} gives it: x, y and z of three corners. */
  static final int CORNERS = 9;

  private static final double MAX_SIDE = 32_768;

  /** A face this close to vertical is upright, allowing for the rounding of its corners. */
  private static final double UPRIGHT = 1e-9;

  final long id;
  final Placed placed;
  private final double cosine;
  private final double sine;

  Body(long id, Placed placed) {
    this.id = id;
    this.placed = placed;
    cosine = placed.pose().cosine();
    sine = placed.pose().sine();
  }

  private void vertex(int vertex, double[] out, int at) {
    double[] v = placed.shape().vertices();
    Pose pose = placed.pose();
    out[at] = (v[3 * vertex] * cosine - v[3 * vertex + 1] * sine) * pose.scale() + pose.x();
    out[at + 1] = (v[3 * vertex] * sine + v[3 * vertex + 1] * cosine) * pose.scale() + pose.y();
    out[at + 2] = v[3 * vertex + 2] * pose.scale() + pose.z();
  }

  /** The corners come sorted by position, so that no answer depends on which a file lists first. */
  void corners(int triangle, double[] out, int at) {
    double[] v = placed.shape().vertices();
    int[] triangles = placed.shape().triangles();
    int a = triangles[3 * triangle];
    int b = triangles[3 * triangle + 1];
    int c = triangles[3 * triangle + 2];
    int low = precedes(v, a, b) ? a : b;
    int high = a + b - low;
    int first = precedes(v, c, low) ? c : low;
    int last = precedes(v, high, c) ? c : high;
    vertex(first, out, at);
    vertex(a + b + c - first - last, out, at + 3);
    vertex(last, out, at + 6);
  }

  private static boolean precedes(double[] v, int a, int b) {
    int axis = v[3 * a] != v[3 * b] ? 0 : v[3 * a + 1] != v[3 * b + 1] ? 1 : 2;
    return v[3 * a + axis] < v[3 * b + axis];
  }

  /** 1 if a triangle faces up, -1 if down, and 0 if it is upright. */
  int facing(int triangle, double[] scratch) {
    placed.shape().areaNormal(triangle, scratch);
    boolean upright =
        Math.abs(scratch[2]) <= UPRIGHT * (Math.abs(scratch[0]) + Math.abs(scratch[1]));
    return upright ? 0 : (int) Math.signum(scratch[2]);
  }

  /** A triangle's unit normal. */
  void normal(int triangle, double[] out) {
    placed.shape().areaNormal(triangle, out);
    double length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
    double east = (out[0] * cosine - out[1] * sine) / length;
    out[1] = (out[0] * sine + out[1] * cosine) / length + 0.0;
    out[0] = east + 0.0;
    out[2] /= length;
  }

  /** The index has a tile for every 64 m square that a mesh covers, so that must stay bounded. */
  void requireIndexable() {
    double[] corner = new double[3];
    double west = Double.POSITIVE_INFINITY;
    double south = Double.POSITIVE_INFINITY;
    double east = Double.NEGATIVE_INFINITY;
    double north = Double.NEGATIVE_INFINITY;
    double farthest = 0;
    for (int vertex : placed.shape().triangles()) {
      vertex(vertex, corner, 0);
      west = Math.min(west, corner[0]);
      east = Math.max(east, corner[0]);
      south = Math.min(south, corner[1]);
      north = Math.max(north, corner[1]);
      farthest =
          Math.max(
              farthest,
              Math.max(Math.abs(corner[0]), Math.max(Math.abs(corner[1]), Math.abs(corner[2]))));
    }
    double side = Math.max(east - west, north - south);
    if (side > MAX_SIDE) {
      throw new IllegalArgumentException(
          "the placed mesh would be %s m across, and the limit is 32768 m: is its scale right?"
              .formatted(Math.round(side)));
    }
    if (farthest > Shape.MAX_COORDINATE) {
      throw new IllegalArgumentException("the placed mesh would reach beyond ±1e9 m");
    }
  }
}
