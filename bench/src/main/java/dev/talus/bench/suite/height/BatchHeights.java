package dev.talus.bench.suite.height;

import dev.talus.bench.peer.HandLoop;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One large batch of scattered heights, beside the hand-written loop. */
@SuppressWarnings("NullAway.Init") // JMH runs the set-up first.
public class BatchHeights extends QueryBenchmark {
  @Param({"256", "1025"})
  int size;

  private Heightfield terrain;

  @Setup
  public void open() {
    terrain = Heightfield.noise(size);
    terrain.requireAgreement("the float batch", talusFloat());
    terrain.requireAgreement("the double batch", talusDouble());
    terrain.requireAgreement("the float loop", loopFloat());
    terrain.requireAgreement("the double loop", loopDouble());
  }

  @Benchmark
  public float[] talusFloat() {
    terrain.snapshot.heights(terrain.xs, terrain.ys, out);
    return out;
  }

  @Benchmark
  public float[] talusDouble() {
    terrain.snapshot.heights(terrain.doubleXs, terrain.doubleYs, out);
    return out;
  }

  @Benchmark
  public float[] loopFloat() {
    HandLoop.heights(terrain.heights, size, terrain.xs, terrain.ys, out);
    return out;
  }

  @Benchmark
  public float[] loopDouble() {
    HandLoop.heights(terrain.heights, size, terrain.doubleXs, terrain.doubleYs, out);
    return out;
  }
}
