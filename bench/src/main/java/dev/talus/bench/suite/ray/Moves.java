package dev.talus.bench.suite.ray;

import dev.talus.bench.peer.JoltCrowd;
import dev.talus.bench.scene.Crowd;
import dev.talus.bench.scene.JumpingCrowd;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** One tick of the {@link JumpingCrowd}. */
public class Moves extends QueryBenchmark {
  private static final class Ours {
    static final JumpingCrowd CROWD = new JumpingCrowd(Crowd.BODIES);
  }

  private static final class Jolts {
    static final JoltCrowd CROWD = JoltCrowd.jumping();
  }

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public void talus() {
    Ours.CROWD.move();
  }

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public void jolt() {
    Jolts.CROWD.move();
  }
}
