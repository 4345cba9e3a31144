package dev.talus.bench.peer;

import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import dev.talus.Mesh;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Meshes;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;

/** jMonkeyEngine's downward ray on the town alone, as one mesh, with its objects reused. */
public final class JMonkeyTown implements Raycaster {
  /** It is slow, so it gets a quarter of the points. */
  public static final int POINTS = Heightfield.POINTS / 4;

  private final Segments rays = Segments.down(Scene.TOWN.terrain(), POINTS);
  private final Geometry geometry = geometry(Scene.TOWN.town().mergedMesh());
  private final Ray ray = new Ray(new Vector3f(), new Vector3f(0, 0, -1));
  private final CollisionResults results = new CollisionResults();

  public JMonkeyTown() {
    float[] fractions = new float[POINTS];
    cast(fractions);
    new RayJob(Scene.TOWN, RayJob.Kind.DOWN)
        .requireAgreement("jMonkeyEngine", rays, fractions, 0.01, 0.0001);
  }

  private static Geometry geometry(Mesh town) {
    var mesh = new com.jme3.scene.Mesh();
    mesh.setBuffer(VertexBuffer.Type.Position, 3, Meshes.floatVertices(town));
    mesh.setBuffer(VertexBuffer.Type.Index, 3, town.triangles());
    mesh.updateBound();
    mesh.createCollisionData();
    Geometry geometry = new Geometry("town", mesh);
    geometry.updateGeometricState();
    return geometry;
  }

  @Override
  public void cast(float[] fractions) {
    for (int k = 0; k < POINTS; k++) {
      float length = -rays.delta(2, k);
      results.clear();
      ray.origin.set(rays.from[0][k], rays.from[1][k], rays.from[2][k]);
      ray.setLimit(length);
      fractions[k] =
          geometry.collideWith(ray, results) > 0
              ? results.getClosestCollision().getDistance() / length
              : Float.NaN;
    }
  }
}
