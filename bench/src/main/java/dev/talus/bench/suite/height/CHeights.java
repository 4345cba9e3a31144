package dev.talus.bench.suite.height;

import dev.talus.bench.peer.CLoop;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;

/** The standard batch of heights in C. */
public class CHeights extends QueryBenchmark {
  private static final CLoop LOOP = new CLoop();

  @Benchmark
  public float[] heights() {
    LOOP.heights(out);
    return out;
  }
}
