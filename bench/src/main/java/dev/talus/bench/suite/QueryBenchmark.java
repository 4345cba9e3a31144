package dev.talus.bench.suite;

import dev.talus.World;
import dev.talus.bench.scene.Heightfield;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What the benchmarks of queries share: warm kernels, and nanoseconds a query as the unit. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Heightfield.POINTS)
public abstract class QueryBenchmark {
  protected static final int POINTS = Heightfield.POINTS;

  protected final float[] out = new float[POINTS];

  @Setup
  public void warmUpKernels() {
    World.warmUp();
    if (!World.kernel().startsWith("vector")) {
      throw new IllegalStateException("the vector kernels are not in use");
    }
  }
}
