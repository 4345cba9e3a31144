package dev.talus.bench.suite.height;

import dev.talus.bench.peer.HandLoop;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Scattered heights on a real mountain, beside the hand-written loop. */
public class AlpsHeights extends QueryBenchmark {
  private final Heightfield alps = Scene.ALPS.terrain();

  @Setup
  public void check() {
    alps.requireAgreement("the batch", talus());
    alps.requireAgreement("the loop", loop());
  }

  @Benchmark
  public float[] talus() {
    alps.snapshot.heights(alps.xs, alps.ys, out);
    return out;
  }

  @Benchmark
  public float[] loop() {
    HandLoop.heights(alps.heights, alps.size, alps.cell, alps.xs, alps.ys, out);
    return out;
  }
}
