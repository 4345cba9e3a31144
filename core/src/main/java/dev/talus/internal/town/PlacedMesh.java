package dev.talus.internal.town;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Box;
import dev.talus.Collision;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Transform;

/**
 * What is behind a placement: a mesh, where it is, and what it counts as.
 *
 * @param layers a set of 32 bits
 */
public record PlacedMesh(MeshSource mesh, Pose pose, Collision collision, int layers, String name) {
  /** The terrain's layer, and that of a placement unless it is given others. */
  public static final int FIRST_LAYER = 1;

  private static final int MAX_NAME_CHARS = 1000;

  /** In metres: across more than this, floats cannot find a face to the millimetre. */
  private static final double MAX_SIDE = 32_768;

  public PlacedMesh {
    if (name.length() > MAX_NAME_CHARS || !new String(name.getBytes(UTF_8), UTF_8).equals(name)) {
      throw new IllegalArgumentException(
          "a placement's name must be up to 1000 characters of valid Unicode");
    }
  }

  public PlacedMesh with(MeshSource source) {
    return new PlacedMesh(source, pose, collision, layers, name);
  }

  public PlacedMesh with(Pose other) {
    return new PlacedMesh(mesh, other, collision, layers, name);
  }

  /** The box in the world around the mesh's own box. */
  public Box roughBounds() {
    return Transform.of(pose).enclose(mesh.load().bounds(), new BoxBuilder()).build();
  }

  /** The box in the world around the placed triangles. It takes time for each of them. */
  private Box bounds() {
    Transform transform = Transform.of(pose);
    TriangleMesh triangles = mesh.load();
    BoxBuilder box = new BoxBuilder();
    double[] corner = new double[3];
    for (int vertex : triangles.triangles()) {
      transform.toWorld(triangles.vertices(), 3 * vertex, 0, 0, 0, corner, 0);
      box.add(corner[0], corner[1], corner[2]);
    }
    return (box.isEmpty() ? box.add(pose.x(), pose.y(), pose.z()) : box).build();
  }

  /** Refuses a placement that is too wide, or reaches too far. */
  void requireWithinLimits() {
    // The box around the mesh's own box settles nearly every case without a look at the triangles.
    Box rough = roughBounds();
    Box box = side(rough) <= MAX_SIDE && reach(rough) <= Pose.MAX_COORDINATE ? rough : bounds();
    if (side(box) > MAX_SIDE) {
      throw new IllegalArgumentException(
          "the placed mesh would be %s m across, and the limit is 32768 m: is its scale right?"
              .formatted(Math.round(side(box))));
    }
    if (reach(box) > Pose.MAX_COORDINATE) {
      throw new IllegalArgumentException("the placed mesh would reach beyond ±1e9 m");
    }
  }

  private static double side(Box box) {
    return Math.max(box.maxX() - box.minX(), box.maxY() - box.minY());
  }

  private static double reach(Box box) {
    return Math.max(
        Math.max(box.maxX(), Math.max(box.maxY(), box.maxZ())),
        -Math.min(box.minX(), Math.min(box.minY(), box.minZ())));
  }
}
