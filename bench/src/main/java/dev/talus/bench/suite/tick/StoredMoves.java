package dev.talus.bench.suite.tick;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Moving one stored placement, and what that costs a reader. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class StoredMoves {
  /** The writer's side. */
  @State(Scope.Benchmark)
  public static class Writer {
    @Param({"2500", "250000"})
    int houses;

    ChangingTown town;

    @Setup
    public void open() {
      town = ChangingTown.of(houses);
    }
  }

  @Benchmark
  public long move(Writer writer) {
    return writer.town.moveOne();
  }

  /** A reader that is one move behind before each call. */
  @State(Scope.Benchmark)
  public static class Reader {
    ChangingTown town;

    @Setup
    public void catchUp(Writer writer) {
      town = writer.town;
      var _ = town.lookAtMoved();
    }

    @Setup(Level.Invocation)
    public void fallBehind(Writer writer) {
      var _ = writer.town.moveOne();
    }
  }

  @Benchmark
  public float nextQueries(Reader reader) {
    return reader.town.lookAtMoved();
  }
}
