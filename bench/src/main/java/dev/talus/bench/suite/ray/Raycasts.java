package dev.talus.bench.suite.ray;

import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The standard rays and sight lines. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter and runs the set-up first.
public class Raycasts extends QueryBenchmark {
  @Param("TERRAIN")
  public Scene scene;

  private final Rays.Hits hits = Rays.Hits.of(out);
  private final boolean[] blocked = new boolean[POINTS];
  private Snapshot snapshot;
  private Segments oblique;
  private Segments sight;
  private double obliqueLength;

  @Setup
  public void open() {
    snapshot = scene.snapshot();
    oblique = Segments.oblique(scene);
    sight = Segments.sight(scene);
    obliqueLength = oblique.length(0);
  }

  @Benchmark
  public float[] oblique() {
    snapshot.cast(oblique.rays, hits);
    return out;
  }

  /** The sight lines, followed to their first hit. */
  @Benchmark
  public float[] longRays() {
    snapshot.cast(sight.rays, hits);
    return out;
  }

  @Benchmark
  public boolean[] sight() {
    snapshot.blocked(sight.rays, blocked);
    return blocked;
  }

  @Benchmark
  public float[] obliqueOneByOne() {
    float[][] from = oblique.from;
    float[][] to = oblique.to;
    for (int k = 0; k < POINTS; k++) {
      double x = from[0][k];
      double y = from[1][k];
      double z = from[2][k];
      out[k] = snapshot.cast(x, y, z, to[0][k] - x, to[1][k] - y, to[2][k] - z, obliqueLength);
    }
    return out;
  }
}
