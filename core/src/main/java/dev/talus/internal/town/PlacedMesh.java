package dev.talus.internal.town;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Collision;
import dev.talus.internal.geometry.Box;
import dev.talus.internal.geometry.Transform;

/** A placement as the queries use it: a mesh, where it is, and what it counts as. */
public record PlacedMesh(TriangleMesh mesh, Transform transform, Collision collision, String name) {
  private static final int MAX_NAME_CHARS = 1000;
  private static final double MAX_SIDE = 32_768;

  public PlacedMesh {
    if (name.length() > MAX_NAME_CHARS || !new String(name.getBytes(UTF_8), UTF_8).equals(name)) {
      throw new IllegalArgumentException(
          "a placement's name must be up to 1000 characters of valid Unicode");
    }
  }

  public boolean isGround() {
    return collision != Collision.WALL;
  }

  public boolean isWall() {
    return collision != Collision.GROUND;
  }

  private void vertex(int vertex, double[] out, int at) {
    double[] v = mesh.vertices();
    out[at] = transform.worldX(v[3 * vertex], v[3 * vertex + 1]);
    out[at + 1] = transform.worldY(v[3 * vertex], v[3 * vertex + 1]);
    out[at + 2] = transform.worldZ(v[3 * vertex + 2]);
  }

  /**
   * A triangle's corners in the world. They come sorted by position, so that no answer depends on
   * which a file lists first.
   */
  public void corners(int triangle, double[] out, int at) {
    double[] v = mesh.vertices();
    int[] triangles = mesh.triangles();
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

  /** A triangle's unit normal in the world, on its front. */
  public void normal(int triangle, double[] out) {
    mesh.areaNormal(triangle, out);
    double length = Math.sqrt(out[0] * out[0] + out[1] * out[1] + out[2] * out[2]);
    double east = transform.east(out[0], out[1]) / length;
    out[1] = transform.north(out[0], out[1]) / length + 0.0;
    out[0] = east + 0.0;
    out[2] /= length;
  }

  public int material(int triangle) {
    return mesh.materials()[triangle];
  }

  /** The index has a tile for every 64 m square that a mesh covers, so that must stay bounded. */
  void requireIndexable() {
    Box box = new Box();
    double[] corner = new double[3];
    for (int vertex : mesh.triangles()) {
      vertex(vertex, corner, 0);
      box.add(corner[0], corner[1], corner[2]);
    }
    double side = Math.max(box.size(0), box.size(1));
    if (side > MAX_SIDE) {
      throw new IllegalArgumentException(
          "the placed mesh would be %s m across, and the limit is 32768 m: is its scale right?"
              .formatted(Math.round(side)));
    }
    for (int axis = 0; axis < 3; axis++) {
      if (Math.max(-box.min(axis), box.max(axis)) > Transform.MAX_COORDINATE) {
        throw new IllegalArgumentException("the placed mesh would reach beyond ±1e9 m");
      }
    }
  }
}
