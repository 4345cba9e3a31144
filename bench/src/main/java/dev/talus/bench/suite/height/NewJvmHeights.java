package dev.talus.bench.suite.height;

import dev.talus.World;
import dev.talus.bench.scene.Heightfield;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Scattered heights by whatever kernels a new JVM's flags allow. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class NewJvmHeights {
  private static final int FIRST_BATCHES = 100;

  private final Heightfield terrain = Heightfield.standard();
  private final float[] out = new float[Heightfield.POINTS];

  @Setup
  public void open(BenchmarkParams params) {
    if (params.getMode() != Mode.SingleShotTime) {
      World.warmUp();
    }
  }

  @Benchmark
  @OperationsPerInvocation(Heightfield.POINTS)
  public float[] warm() {
    terrain.snapshot.heights(terrain.xs, terrain.ys, out);
    return out;
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @OperationsPerInvocation(FIRST_BATCHES * Heightfield.POINTS)
  public float[] cold() {
    for (int batch = 0; batch < FIRST_BATCHES; batch++) {
      terrain.snapshot.heights(terrain.xs, terrain.ys, out);
    }
    return out;
  }
}
