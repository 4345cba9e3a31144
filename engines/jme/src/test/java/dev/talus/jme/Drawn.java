package dev.talus.jme;

import com.jme3.material.Material;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.talus.Snapshot;
import dev.talus.World;
import java.util.ArrayList;
import java.util.List;

/** A triangle as the engine would draw it, in the scene's world coordinates. */
record Drawn(List<Vector3f> corners, List<Vector3f> normals, List<Vector2f> uvs, int material) {
  static Material material(int number) {
    Material material = new Material();
    material.setName(Integer.toString(number));
    return material;
  }

  static WorldNode node(World world, JmeView view, Vector3f camera) {
    WorldNode node = new WorldNode(world::snapshot, view, Drawn::material);
    update(node, world, camera);
    return node;
  }

  static void update(WorldNode node, World world, Vector3f camera) {
    try (Snapshot now = world.snapshot()) {
      node.update(now, camera);
    }
  }

  static List<Geometry> geometries(Spatial root) {
    List<Geometry> all = new ArrayList<>();
    root.depthFirstTraversal(
        spatial -> {
          if (spatial instanceof Geometry geometry) {
            all.add(geometry);
          }
        });
    return all;
  }

  static List<Drawn> in(Spatial root) {
    List<Drawn> all = new ArrayList<>();
    for (Geometry geometry : geometries(root)) {
      Mesh mesh = geometry.getMesh();
      Vector3f[] positions =
          BufferUtils.getVector3Array(mesh.getFloatBuffer(VertexBuffer.Type.Position));
      Vector3f[] normals =
          BufferUtils.getVector3Array(mesh.getFloatBuffer(VertexBuffer.Type.Normal));
      Vector2f[] uvs = BufferUtils.getVector2Array(mesh.getFloatBuffer(VertexBuffer.Type.TexCoord));
      for (int n = 0; n < positions.length; n++) {
        positions[n] = geometry.localToWorld(positions[n], null);
        normals[n].divideLocal(geometry.getWorldScale());
        geometry.getWorldRotation().multLocal(normals[n]).normalizeLocal();
      }
      int material = Integer.parseInt(geometry.getMaterial().getName());
      int[] at = new int[3];
      for (int triangle = 0; triangle < mesh.getTriangleCount(); triangle++) {
        mesh.getTriangle(triangle, at);
        all.add(new Drawn(three(positions, at), three(normals, at), three(uvs, at), material));
      }
    }
    return all;
  }

  private static <T> List<T> three(T[] values, int[] at) {
    return List.of(values[at[0]], values[at[1]], values[at[2]]);
  }

  /** The point with these weights for the first two corners. */
  Vector3f point(float a, float b) {
    return corners.get(0).mult(a).add(corners.get(1).mult(b)).add(corners.get(2).mult(1 - a - b));
  }

  /** Towards its front, and twice as long as its area. */
  Vector3f front() {
    return corners.get(1).subtract(corners.get(0)).cross(corners.get(2).subtract(corners.get(0)));
  }
}
