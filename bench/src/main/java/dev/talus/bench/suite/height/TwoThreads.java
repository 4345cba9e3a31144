package dev.talus.bench.suite.height;

import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Two threads on one snapshot. While one answers its batch, so does the other. */
@Threads(2)
@OperationsPerInvocation(2 * Heightfield.POINTS)
public class TwoThreads extends QueryBenchmark {
  /** Each thread's answers. */
  @State(Scope.Thread)
  public static class Own {
    final float[] out = new float[POINTS];
  }

  private final Heightfield terrain = Heightfield.standard();

  @Benchmark
  public float[] heights(Own own) {
    terrain.snapshot.heights(terrain.xs, terrain.ys, own.out);
    return own.out;
  }
}
