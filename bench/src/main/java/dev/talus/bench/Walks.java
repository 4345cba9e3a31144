package dev.talus.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** One tick of the {@link Crowd}. */
public class Walks extends SceneBenchmark {
  private static final Crowd CROWD = new Crowd();

  @Setup
  public void open() {
    load(1025);
  }

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public float[] tick() {
    CROWD.walk();
    return CROWD.zs;
  }

  @Benchmark
  public float[] land() {
    scene.snapshot.land(scene.xs, scene.ys, 0.3, out);
    return out;
  }
}
