package dev.talus.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The same points a few at a time, which shows the cost of a call. */
public class SmallBatches extends SceneBenchmark {
  @Param({"1", "16", "256"})
  int batch;

  @Setup
  public void open() {
    load(1025);
    scene.requireAgreement("the small batches", talus());
  }

  @Benchmark
  public float[] talus() {
    for (int from = 0; from < Scene.POINTS; from += batch) {
      scene.snapshot.heights(scene.xs, scene.ys, out, from, batch);
    }
    return out;
  }
}
