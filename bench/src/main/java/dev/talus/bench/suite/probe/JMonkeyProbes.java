package dev.talus.bench.suite.probe;

import dev.talus.bench.peer.JMonkeyTown;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Downward rays on the town in jMonkeyEngine. */
public class JMonkeyProbes extends QueryBenchmark {
  private static final JMonkeyTown TOWN = new JMonkeyTown();

  @Benchmark
  @OperationsPerInvocation(JMonkeyTown.POINTS)
  public float[] down() {
    TOWN.cast(out);
    return out;
  }
}
