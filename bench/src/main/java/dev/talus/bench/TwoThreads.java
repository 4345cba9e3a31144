package dev.talus.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Two threads on one snapshot. While one answers its batch, so does the other. */
@Threads(2)
@OperationsPerInvocation(2 * Scene.POINTS)
public class TwoThreads extends SceneBenchmark {
  /** Each thread's answers. */
  @State(Scope.Thread)
  public static class Own {
    final float[] out = new float[Scene.POINTS];
  }

  @Setup
  public void open() {
    load(1025);
  }

  @Benchmark
  public float[] heights(Own own) {
    scene.snapshot.heights(scene.xs, scene.ys, own.out);
    return own.out;
  }
}
