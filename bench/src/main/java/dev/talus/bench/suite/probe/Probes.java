package dev.talus.bench.suite.probe;

import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.suite.QueryBenchmark;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Each mode of the ground probe. Unlike the peers' rays, these answer for the terrain too. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the set-up first.
public class Probes extends QueryBenchmark {
  static final Probe WIDE = Probe.collisionUp().withWidth(0.4);

  @Param("TOWN")
  public Scene scene;

  private Heightfield terrain;
  private Snapshot snapshot;
  private float[] zs;

  /** An altitude up to 10 m above each of the terrain's points. */
  static float[] altitudes(Heightfield terrain) {
    float[] zs = new float[POINTS];
    terrain.snapshot.heights(terrain.xs, terrain.ys, zs);
    SplittableRandom random = new SplittableRandom(9);
    for (int k = 0; k < POINTS; k++) {
      zs[k] += random.nextFloat(10);
    }
    return zs;
  }

  @Setup
  public void open() {
    terrain = scene.terrain();
    snapshot = scene.snapshot();
    zs = altitudes(terrain);
  }

  private float[] probe(Probe probe) {
    snapshot.ground(probe, terrain.xs, terrain.ys, zs, out);
    return out;
  }

  @Benchmark
  public float[] down() {
    return probe(Probe.collisionDown());
  }

  @Benchmark
  public float[] near() {
    return probe(Probe.near());
  }

  @Benchmark
  public float[] up() {
    return probe(Probe.collisionUp());
  }

  @Benchmark
  public float[] upav() {
    return probe(Probe.collisionUpAv());
  }

  @Benchmark
  public float[] wideUp() {
    return probe(WIDE);
  }
}
