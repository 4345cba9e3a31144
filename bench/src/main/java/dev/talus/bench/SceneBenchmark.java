package dev.talus.bench;

import dev.talus.World;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What all benchmarks share: the scene, warm kernels, and nanoseconds a point as the unit. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Scene.POINTS)
public abstract class SceneBenchmark {
  @SuppressWarnings("NullAway.Init") // JMH runs the set-up first.
  Scene scene;

  final float[] out = new float[Scene.POINTS];

  final void load(int size) {
    scene = Scene.of(size);
    World.warmUp();
    if (!World.kernel().startsWith("vector")) {
      throw new IllegalStateException("the vector kernels are not in use");
    }
  }
}
