package dev.talus.jme;

import com.jme3.collision.CollisionResult;
import com.jme3.math.Triangle;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import dev.talus.Hit;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a ray met a {@link WorldNode}. The point, the distance and the normal are those of the
 * exact surface, in the scene's world coordinates.
 *
 * <p>The triangle is looked for only on request. Ask before the node's next update, which may
 * replace the geometry.
 */
public final class Pick extends CollisionResult {
  private final long placement;
  private final int material;
  private @Nullable IntSupplier search;

  private Pick(Geometry geometry, Hit hit, IntSupplier search) {
    setGeometry(geometry);
    placement = hit.placement();
    material = hit.material();
    this.search = search;
  }

  /** The point is in the geometry's own coordinates. */
  static Pick onTerrain(Geometry geometry, Hit hit, Vector3f point) {
    return new Pick(geometry, hit, () -> triangleUnder(geometry.getMesh(), point));
  }

  /** The geometry has those of a mesh's triangles that are of the hit's material, in order. */
  static Pick onTown(Geometry geometry, Hit hit, dev.talus.Mesh mesh) {
    int triangle = hit.triangle();
    int material = hit.material();
    return new Pick(
        geometry,
        hit,
        () ->
            (int) Arrays.stream(mesh.materials(), 0, triangle).filter(m -> m == material).count());
  }

  /** The id of the placement or mover, or {@link dev.talus.Placement#NONE} on the terrain. */
  public long placement() {
    return placement;
  }

  /** Talus's material of the cell or the triangle. */
  public int material() {
    return material;
  }

  /** On the terrain, it is the drawn triangle that is above or below the point. */
  @Override
  public int getTriangleIndex() {
    finishSearch();
    return super.getTriangleIndex();
  }

  @Override
  public Triangle getTriangle(@Nullable Triangle store) {
    finishSearch();
    return super.getTriangle(store);
  }

  private void finishSearch() {
    if (search != null) {
      setTriangleIndex(search.getAsInt());
      search = null;
    }
  }

  /** The triangle that the point is deepest in, seen from above, or -1 if there is none. */
  private static int triangleUnder(Mesh mesh, Vector3f point) {
    Vector3f a = new Vector3f();
    Vector3f b = new Vector3f();
    Vector3f c = new Vector3f();
    int best = -1;
    double deepest = Double.NEGATIVE_INFINITY;
    for (int triangle = 0; triangle < mesh.getTriangleCount(); triangle++) {
      mesh.getTriangle(triangle, a, b, c);
      double depth = Math.min(area(a, b, point), Math.min(area(b, c, point), area(c, a, point)));
      if (depth > deepest) {
        deepest = depth;
        best = triangle;
      }
    }
    return best;
  }

  private static double area(Vector3f a, Vector3f b, Vector3f c) {
    return (double) (b.z - a.z) * (c.x - a.x) - (double) (b.x - a.x) * (c.z - a.z);
  }
}
