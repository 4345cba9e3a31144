package dev.talus.bench.suite.ray;

import dev.talus.bench.peer.JoltCrowd;
import dev.talus.bench.scene.Crowd;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** One tick of the {@link Crowd}, and the ground under a round foot. */
public class Walks extends QueryBenchmark {
  private static final class Ours {
    static final Crowd CROWD = new Crowd(Crowd.BODIES);
  }

  private static final class Jolts {
    static final JoltCrowd CROWD = JoltCrowd.standard();
  }

  private final Heightfield terrain = Heightfield.standard();

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public void talus() {
    Ours.CROWD.walk();
  }

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public void jolt() {
    Jolts.CROWD.walk();
  }

  @Benchmark
  public float[] land() {
    terrain.snapshot.land(terrain.xs, terrain.ys, 0.3, out);
    return out;
  }
}
