package dev.talus.jolt;

import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.ScaledShape;
import com.github.stephengold.joltjni.ShapeRefC;
import com.github.stephengold.joltjni.Vec3;
import dev.talus.Mesh;
import dev.talus.Placement;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * One shape for all placements of a mesh. Its vertices are measured from their middle, since floats
 * cannot hold a mesh that was modelled in a map's coordinates.
 */
final class SharedMesh implements AutoCloseable {
  private final double[] middle = new double[3];

  /**
   * The mesh's units in one of the shape's: a power of two. Jolt drops triangles by their unscaled
   * area, so a small mesh is enlarged.
   */
  private final double unit;

  private final @Nullable ShapeRefC shape;

  /** The placements that have it. */
  int users;

  SharedMesh(Mesh mesh) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    double size = 0;
    for (int axis = 0; axis < 3 && triangles.length > 0; axis++) {
      DoubleSummaryStatistics extent = new DoubleSummaryStatistics();
      for (int vertex : triangles) {
        extent.accept(vertices[3 * vertex + axis]);
      }
      middle[axis] = (extent.getMin() + extent.getMax()) / 2;
      size = Math.max(size, extent.getMax() - extent.getMin());
    }
    unit = Math.scalb(1.0, Math.min(0, Math.getExponent(size)));
    float[] local = new float[vertices.length];
    for (int vertex : triangles) {
      int at = 3 * vertex;
      local[at] = (float) ((vertices[at] - middle[0]) / unit);
      local[at + 1] = (float) ((vertices[at + 2] - middle[2]) / unit);
      local[at + 2] = (float) ((middle[1] - vertices[at + 1]) / unit);
    }
    shape = triangles.length == 0 ? null : Shapes.mesh(local, triangles);
  }

  /** A reference for the caller to close, or null if the mesh has no triangles. */
  @Nullable ShapeRefC scaledFor(Placement placement) {
    if (shape == null) {
      return null;
    }
    double[] scales = placement.scales();
    Vec3 scale = new Vec3(scales[0] * unit, scales[2] * unit, scales[1] * unit);
    boolean plain = scale.getX() == 1 && scale.getY() == 1 && scale.getZ() == 1;
    return plain ? shape.toRefC() : new ScaledShape(shape, scale).toRefC();
  }

  RVec3 position(Placement placement, Origin origin) {
    double[] matrix = placement.matrix();
    double[] point = {placement.x(), placement.y(), placement.z()};
    for (int axis = 0; axis < 3; axis++) {
      for (int part = 0; part < 3; part++) {
        point[axis] += matrix[4 * part + axis] * middle[part];
      }
    }
    return origin.toJolt(point[0], point[1], point[2]);
  }

  static Quat rotation(Placement placement) {
    double[] q = placement.rotation();
    return new Quat((float) q[0], (float) q[2], (float) -q[1], (float) q[3]);
  }

  @Override
  public void close() {
    if (shape != null) {
      shape.close();
    }
  }
}
