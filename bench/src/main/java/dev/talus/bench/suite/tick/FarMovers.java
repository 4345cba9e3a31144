package dev.talus.bench.suite.tick;

import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * The standard queries, with movers that none of them comes near. The movers stand in a ring around
 * the terrain, so that one box around them all does not settle it.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and runs the set-up first.
public class FarMovers extends QueryBenchmark {
  private static final double RING_RADIUS = 1500;

  private record Key(Scene scene, int movers) {}

  private static final Memo<Scene, World> WORLDS =
      new Memo<>(scene -> World.openReadOnly(scene.directory()));
  private static final Memo<Key, Snapshot> SNAPSHOTS = new Memo<>(FarMovers::snapshotOf);

  @Param("TOWN")
  public Scene scene;

  @Param("1000")
  public int movers;

  private final Rays.Hits hits = Rays.Hits.of(out);
  private Snapshot snapshot;
  private Heightfield terrain;
  private Rays oblique;

  private static Snapshot snapshotOf(Key key) {
    Heightfield terrain = key.scene.terrain();
    double middle = terrain.extent() / 2;
    double altitude = terrain.snapshot.height(middle, middle);
    Placement car = Placement.of(Mesh.box(4, 2, 1.5));
    Movers ring = Movers.create();
    for (int n = 0; n < key.movers; n++) {
      double angle = Math.TAU * n / key.movers;
      double x = middle + RING_RADIUS * Math.cos(angle);
      ring.add(car.at(x, middle + RING_RADIUS * Math.sin(angle), altitude));
    }
    World world = WORLDS.get(key.scene);
    return key.movers == 0 ? world.snapshot() : world.snapshot(ring);
  }

  @Setup
  public void open() {
    snapshot = SNAPSHOTS.get(new Key(scene, movers));
    terrain = scene.terrain();
    oblique = Segments.oblique(scene).rays;
  }

  @Benchmark
  public float[] rays() {
    snapshot.cast(oblique, hits);
    return out;
  }

  @Benchmark
  public float[] probes() {
    snapshot.ground(Probe.collisionDown(), terrain.xs, terrain.ys, out);
    return out;
  }
}
