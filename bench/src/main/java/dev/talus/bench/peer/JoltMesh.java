package dev.talus.bench.peer;

import com.github.stephengold.joltjni.Float3;
import com.github.stephengold.joltjni.IndexedTriangle;
import com.github.stephengold.joltjni.IndexedTriangleList;
import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.VertexList;
import dev.talus.Mesh;
import dev.talus.bench.scene.Meshes;

/** A mesh in Jolt's own lists, with y up, from which Jolt can build a shape. */
final class JoltMesh {
  static {
    JoltLibrary.load();
  }

  private final VertexList vertices = new VertexList();
  private final IndexedTriangleList triangles = new IndexedTriangleList();

  JoltMesh(Mesh mesh) {
    float[] at = Meshes.floatVertices(mesh);
    int[] indices = mesh.triangles();
    vertices.resize(at.length / 3);
    for (int n = 0; n < at.length; n += 3) {
      vertices.set(n / 3, new Float3(at[n], at[n + 2], -at[n + 1]));
    }
    triangles.resize(indices.length / 3);
    for (int n = 0; n < indices.length; n += 3) {
      try (IndexedTriangle triangle =
          new IndexedTriangle(indices[n], indices[n + 1], indices[n + 2])) {
        triangles.set(n / 3, triangle);
      }
    }
  }

  /** Fresh ones, since Jolt builds the shape of each only once. */
  MeshShapeSettings settings() {
    return new MeshShapeSettings(vertices, triangles);
  }
}
