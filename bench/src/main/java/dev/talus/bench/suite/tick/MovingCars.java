package dev.talus.bench.suite.tick;

import dev.talus.Rays;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.peer.JoltTraffic;
import dev.talus.bench.scene.Traffic;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A tick of {@link Traffic}. The unit is one car's pose and one ray. */
@OperationsPerInvocation(Traffic.CARS)
public class MovingCars extends QueryBenchmark {
  private static final Traffic TRAFFIC = new Traffic();
  private static final Memo<Traffic, JoltTraffic> JOLT = new Memo<>(JoltTraffic::fastest);

  /** It goes on from round to round, so that no car jumps. */
  private static int ticks;

  private final float[] distances = new float[Traffic.CARS];
  private final Rays.Hits hits = Rays.Hits.of(distances);

  @Benchmark
  public float[] talus() {
    TRAFFIC.tick(++ticks, hits);
    return distances;
  }

  /** Jolt's side, which only its own benchmark sets up. */
  @State(Scope.Benchmark)
  public static class Peer {
    final JoltTraffic cars = JOLT.get(TRAFFIC);
  }

  @Benchmark
  public float[] jolt(Peer peer) {
    peer.cars.tick(distances);
    return distances;
  }
}
