package dev.talus.bench.suite.height;

import dev.talus.bench.peer.HandLoop;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** One height at a time, beside the method that most simulators have. */
public class SingleHeights extends QueryBenchmark {
  private final Heightfield terrain = Heightfield.standard();

  @Setup
  public void check() {
    terrain.requireAgreement("plain Java", plain());
  }

  @Benchmark
  public float[] talus() {
    for (int k = 0; k < POINTS; k++) {
      out[k] = terrain.snapshot.height(terrain.xs[k], terrain.ys[k]);
    }
    return out;
  }

  @Benchmark
  public float[] plain() {
    for (int k = 0; k < POINTS; k++) {
      out[k] = HandLoop.withBranches(terrain.heights, terrain.size, terrain.xs[k], terrain.ys[k]);
    }
    return out;
  }
}
