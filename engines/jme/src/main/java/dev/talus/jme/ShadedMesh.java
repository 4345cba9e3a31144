package dev.talus.jme;

import com.jme3.math.Vector3f;
import dev.talus.Grid;
import dev.talus.Mesh;
import java.util.stream.IntStream;

/** Triangles with a normal and texture coordinates at each vertex, in the engine's axes. */
final class ShadedMesh {
  final float[] positions;
  final float[] normals;
  final float[] texCoords;
  final int[] triangles;

  private ShadedMesh(float[] positions, int[] triangles) {
    this.positions = positions;
    this.triangles = triangles;
    normals = new float[positions.length];
    texCoords = new float[positions.length / 3 * 2];
  }

  /**
   * A page of terrain. A vertex's position and normal depend on its sample alone, so neighbours get
   * the same bits along their border at any level of detail.
   */
  static ShadedMesh smooth(Mesh mesh, Grid grid, PageHeights heights, JmeView view) {
    double[] vertices = mesh.vertices();
    ShadedMesh shaded = new ShadedMesh(view.toJme(vertices), mesh.triangles());
    // Whole repeats are left out, so that the numbers stay small far from the origin.
    double[] origin = view.toTalus(Vector3f.ZERO);
    double size = view.textureSize;
    double left = origin[0] + size * Math.floor((vertices[0] - origin[0]) / size);
    double bottom = origin[1] + size * Math.floor((vertices[1] - origin[1]) / size);
    Vector3f normal = new Vector3f();
    for (int vertex = 0; vertex < vertices.length / 3; vertex++) {
      double x = vertices[3 * vertex];
      double y = vertices[3 * vertex + 1];
      int i = (int) Math.rint((x - grid.originX()) / grid.stepX());
      int j = (int) Math.rint((y - grid.originY()) / grid.stepY());
      normal.set(
          (float) (-heights.riseAlongI(i, j) / grid.stepX()),
          1,
          (float) (heights.riseAlongJ(i, j) / grid.stepY()));
      shaded.set(vertex, normal.normalizeLocal(), (x - left) / size, (y - bottom) / size);
    }
    return shaded;
  }

  /** A mesh of the town, with each face flat, and textured from the axis that it faces most. */
  static ShadedMesh flat(CentredMesh mesh, double textureSize) {
    int corners = mesh.triangles.length;
    ShadedMesh shaded =
        new ShadedMesh(new float[3 * corners], IntStream.range(0, corners).toArray());
    for (int corner = 0; corner < corners; corner++) {
      System.arraycopy(mesh.positions, 3 * mesh.triangles[corner], shaded.positions, 3 * corner, 3);
    }
    for (int first = 0; first < corners; first += 3) {
      Vector3f a = shaded.position(first);
      Vector3f normal =
          shaded
              .position(first + 1)
              .subtractLocal(a)
              .crossLocal(shaded.position(first + 2).subtractLocal(a))
              .normalizeLocal();
      boolean level = Math.abs(normal.y) >= Math.max(Math.abs(normal.x), Math.abs(normal.z));
      boolean facesX = !level && Math.abs(normal.x) > Math.abs(normal.z);
      for (int corner = first; corner < first + 3; corner++) {
        Vector3f p = shaded.position(corner);
        // Seen from the front, u runs to the right.
        float u = facesX ? -Math.signum(normal.x) * p.z : p.x;
        u *= facesX ? 1 : Math.signum(level ? normal.y : normal.z);
        shaded.set(corner, normal, u / textureSize, (level ? -p.z : p.y) / textureSize);
      }
    }
    return shaded;
  }

  private Vector3f position(int vertex) {
    return new Vector3f(
        positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
  }

  private void set(int vertex, Vector3f normal, double u, double v) {
    normals[3 * vertex] = normal.x;
    normals[3 * vertex + 1] = normal.y;
    normals[3 * vertex + 2] = normal.z;
    texCoords[2 * vertex] = (float) u;
    texCoords[2 * vertex + 1] = (float) v;
  }
}
