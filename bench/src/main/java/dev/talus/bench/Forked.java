package dev.talus.bench;

import dev.talus.World;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Scattered heights by whatever kernels a new JVM's flags allow. */
public class Forked extends SceneBenchmark {
  private static final int FIRST_BATCHES = 100;

  @Setup
  public void open(BenchmarkParams params) {
    scene = Scene.of(1025);
    if (params.getMode() != Mode.SingleShotTime) {
      World.warmUp();
    }
  }

  @Benchmark
  public float[] warm() {
    scene.snapshot.heights(scene.xs, scene.ys, out);
    return out;
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @OperationsPerInvocation(FIRST_BATCHES * Scene.POINTS)
  public float[] cold() {
    for (int batch = 0; batch < FIRST_BATCHES; batch++) {
      scene.snapshot.heights(scene.xs, scene.ys, out);
    }
    return out;
  }
}
