package dev.talus.bench.suite.height;

import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The standard points a few at a time, which shows the cost of a call. */
public class SmallBatches extends QueryBenchmark {
  @Param({"1", "16", "256"})
  int batch;

  private final Heightfield terrain = Heightfield.standard();

  @Setup
  public void check() {
    terrain.requireAgreement("the small batches", talus());
  }

  @Benchmark
  public float[] talus() {
    for (int from = 0; from < POINTS; from += batch) {
      terrain.snapshot.heights(terrain.xs, terrain.ys, out, from, batch);
    }
    return out;
  }
}
