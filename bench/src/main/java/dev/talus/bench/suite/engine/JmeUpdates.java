package dev.talus.bench.suite.engine;

import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import dev.talus.Fold;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Row;
import dev.talus.jme.CollisionMeshes;
import dev.talus.jme.JmeView;
import dev.talus.jme.WorldNode;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * A jMonkeyEngine scene that sees for 1 km: 4 pages of the small world, and 256 of the large one.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class JmeUpdates {
  private static final int NEARBY = 110;
  private static final Memo<Integer, Stage> STAGES = new Memo<>(Stage::new);

  static List<Row> rows() {
    return List.of(
        crater("jme-crater", "A jMonkeyEngine node", "node"),
        crater("jme-crater-collision", "Collision meshes for Minie", "collision"),
        Row.time("jme-idle", "An update of 256 pages, none changed", "JmeUpdates.idle size=8192"),
        Row.time("jme-pick", "A pick among 256 pages", "JmeUpdates.pick size=8192"));
  }

  private static Row crater(String key, String what, String method) {
    String benchmark = "JmeUpdates." + method + " size=";
    return Row.cost(
            key, what + " after a crater on 8192², against 256²", benchmark + 8192, benchmark + 256)
        .atMost(2);
  }

  static final class Stage implements CollisionMeshes.Listener {
    final World world;
    final WorldNode node;
    final CollisionMeshes meshes;
    final Vector3f camera = new Vector3f(0, 400, 0);
    final SplittableRandom random = new SplittableRandom(1);
    final Craters craters;
    int triangles;

    Stage(int size) {
      world = EngineWorlds.rough(size, Fold.MAIN);
      int middle = EngineWorlds.middle(size);
      craters = new Craters(world, middle - NEARBY, middle + NEARBY);
      Material material = new Material();
      node =
          new WorldNode(
              world::snapshot, JmeView.within(1000).withOrigin(middle, middle, 0), _ -> material);
      meshes = new CollisionMeshes(JmeView.within(200).withOrigin(middle, middle, 0), this);
    }

    double nearby() {
      return random.nextDouble(-NEARBY, NEARBY);
    }

    WorldNode show() {
      try (Snapshot now = world.snapshot()) {
        node.update(now, camera);
      }
      node.updateGeometricState();
      return node;
    }

    int collide() {
      try (Snapshot now = world.snapshot()) {
        meshes.update(now, camera);
      }
      return triangles;
    }

    @Override
    public void added(Geometry geometry) {
      triangles += geometry.getTriangleCount();
    }

    @Override
    public void removed(Geometry geometry) {
      triangles -= geometry.getTriangleCount();
    }
  }

  /** A scene that is up to date. */
  @State(Scope.Benchmark)
  public static class Current {
    @Param({"256", "8192"})
    int size;

    Stage stage;

    @Setup
    public void catchUp() {
      stage = STAGES.get(size);
      var _ = stage.show();
      var _ = stage.collide();
    }
  }

  /** A scene that is one crater behind before each call. */
  @State(Scope.Benchmark)
  public static class Behind {
    Stage stage;

    @Setup(Level.Invocation)
    public void dig(Current current) {
      stage = current.stage;
      stage.craters.dig(0.5);
    }
  }

  @Benchmark
  public WorldNode node(Behind behind) {
    return behind.stage.show();
  }

  /** Without Bullet's own work on the new tiles, which would hide Talus's. */
  @Benchmark
  public int collision(Behind behind) {
    return behind.stage.collide();
  }

  /** The camera moves a little, as it does in most frames. */
  @Benchmark
  public WorldNode idle(Current current) {
    current.stage.camera.x = 0.5f - current.stage.camera.x;
    return current.stage.show();
  }

  @Benchmark
  public CollisionResults pick(Current current) {
    Stage stage = current.stage;
    Vector3f direction = new Vector3f((float) stage.nearby(), -50, (float) stage.nearby());
    CollisionResults results = new CollisionResults();
    stage.node.collideWith(new Ray(stage.camera, direction.normalizeLocal()), results);
    return results;
  }
}
