package dev.talus.bench;

import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/**
 * jMonkeyEngine's downward ray on the town alone, with its objects reused. It is slow, so it gets a
 * quarter of the points.
 */
public class JMonkeyRays extends SceneBenchmark {
  private static final int POINTS = Scene.POINTS / 4;
  private static final Town TOWN = Town.of(Town.HOUSES);
  private static final Geometry GEOMETRY = geometry();

  private final Ray ray = new Ray(new Vector3f(), new Vector3f(0, 0, -1));
  private final CollisionResults results = new CollisionResults();

  private static Geometry geometry() {
    Mesh mesh = new Mesh();
    mesh.setBuffer(VertexBuffer.Type.Position, 3, TOWN.corners);
    mesh.setBuffer(
        VertexBuffer.Type.Index, 3, IntStream.range(0, TOWN.corners.length / 3).toArray());
    mesh.updateBound();
    mesh.createCollisionData();
    Geometry geometry = new Geometry("town", mesh);
    geometry.updateGeometricState();
    return geometry;
  }

  @Setup
  public void open() {
    load(1025);
    ray.setLimit(80);
    TOWN.requireAgreement("jMonkeyEngine", Arrays.copyOf(down(), POINTS));
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public float[] down() {
    for (int k = 0; k < POINTS; k++) {
      results.clear();
      ray.origin.set(scene.xs[k], scene.ys[k], TOWN.terrain[k] + 40);
      out[k] =
          GEOMETRY.collideWith(ray, results) > 0
              ? results.getClosestCollision().getContactPoint().z
              : Float.NaN;
    }
    return out;
  }
}
