package dev.talus.jolt;

import com.github.stephengold.joltjni.IndexedTriangle;
import com.github.stephengold.joltjni.IndexedTriangleList;
import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.ShapeRefC;
import com.github.stephengold.joltjni.ShapeResult;
import com.github.stephengold.joltjni.ShapeSettings;
import com.github.stephengold.joltjni.ShapeSettingsRef;
import com.github.stephengold.joltjni.VertexList;
import org.jspecify.annotations.Nullable;

/**
 * Builds Jolt's shapes. The caller closes each reference. Closing a shape or its settings frees
 * nothing: Jolt frees them when their last reference goes.
 */
final class Shapes {
  private Shapes() {}

  /** Frees the settings. */
  static ShapeRefC create(ShapeSettings settings) {
    try (ShapeSettingsRef owner = settings.toRef();
        ShapeResult result = owner.create()) {
      if (result.hasError()) {
        throw new IllegalStateException("Jolt refuses a shape: " + result.getError());
      }
      return result.get();
    }
  }

  /** A mesh, or null if no triangle is left once Jolt has dropped those that are too small. */
  static @Nullable ShapeRefC mesh(float[] vertices, int[] triangles) {
    VertexList points = new VertexList();
    points.resize(vertices.length / 3);
    points.toDirectBuffer().put(0, vertices);
    MeshShapeSettings settings;
    try (var list = new IndexedTriangleList();
        var triangle = new IndexedTriangle(0, 0, 0)) {
      list.resize(triangles.length / 3);
      for (int n = 0; n < triangles.length; n += 3) {
        for (int corner = 0; corner < 3; corner++) {
          triangle.setIdx(corner, triangles[n + corner]);
        }
        list.set(n / 3, triangle);
      }
      settings = new MeshShapeSettings(points, list);
    }
    if (settings.countTriangles() == 0) {
      settings.toRef().close();
      return null;
    }
    return create(settings);
  }
}
