package dev.talus.bench.suite.height;

import dev.talus.bench.peer.JMonkeyTerrain;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;

/** The standard batch of heights in jMonkeyEngine. */
public class JMonkeyHeights extends QueryBenchmark {
  private static final JMonkeyTerrain TERRAIN = new JMonkeyTerrain();

  @Benchmark
  public float[] heights() {
    TERRAIN.heights(out);
    return out;
  }
}
