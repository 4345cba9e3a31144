package dev.talus.bench;

import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** A batch on 8192² whose cells fit no cache. */
@OperationsPerInvocation(Million.POINTS)
public class Million extends SceneBenchmark {
  static final int POINTS = 1 << 20;

  private static final int SIZE = 8192;
  private static final float[] XS = positions(1);
  private static final float[] YS = positions(2);
  private static final float[] OUT = new float[POINTS];

  private static float[] positions(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] positions = new float[POINTS];
    for (int k = 0; k < POINTS; k++) {
      positions[k] = random.nextFloat(SIZE - 1f);
    }
    return positions;
  }

  @Setup
  public void open() {
    load(SIZE);
  }

  @Benchmark
  public float[] talus() {
    scene.snapshot.heights(XS, YS, OUT);
    return OUT;
  }

  @Benchmark
  public float[] loop() {
    HandLoop.heights(scene.heights, SIZE, XS, YS, OUT);
    return OUT;
  }
}
