package dev.talus.bench.suite.height;

import dev.talus.bench.peer.HandLoop;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** A million heights on 8192², whose cells fit no cache. */
@OperationsPerInvocation(LargeWorldHeights.MILLION)
public class LargeWorldHeights extends QueryBenchmark {
  static final int MILLION = 1 << 20;

  private static final Heightfield TERRAIN = Heightfield.noise(8192);
  private static final float[] XS = Heightfield.positions(MILLION, TERRAIN.extent(), 1);
  private static final float[] YS = Heightfield.positions(MILLION, TERRAIN.extent(), 2);
  private static final float[] OUT = new float[MILLION];

  static {
    // The first of these points are the terrain's own.
    TERRAIN.snapshot.heights(XS, YS, OUT);
    TERRAIN.requireAgreement("the batch", OUT);
    HandLoop.heights(TERRAIN.heights, TERRAIN.size, XS, YS, OUT);
    TERRAIN.requireAgreement("the loop", OUT);
  }

  @Benchmark
  public float[] talus() {
    TERRAIN.snapshot.heights(XS, YS, OUT);
    return OUT;
  }

  @Benchmark
  public float[] loop() {
    HandLoop.heights(TERRAIN.heights, TERRAIN.size, XS, YS, OUT);
    return OUT;
  }
}
