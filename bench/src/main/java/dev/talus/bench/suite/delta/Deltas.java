package dev.talus.bench.suite.delta;

import java.io.IOException;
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
import org.openjdk.jmh.annotations.TearDown;

/** The delta of one new change. Making that change is not timed. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class Deltas {
  /** Both worlds. */
  @State(Scope.Benchmark)
  public static class Worlds {
    @Param({"CRATER_256", "CRATER_8192", "MOVE_2500", "MOVE_250000"})
    String change;

    Link link;

    @Setup
    public void open() {
      link = Link.of(Link.Case.valueOf(change));
    }

    /** So that the next benchmark does not share the disk with this one's writes. */
    @TearDown
    public void flush() {
      link.flush();
    }
  }

  /** A source that is one change ahead before each call. */
  @State(Scope.Benchmark)
  public static class Sender {
    @Setup(Level.Invocation)
    public void change(Worlds worlds) throws IOException {
      var _ = worlds.link.apply(worlds.link.write());
      worlds.link.change();
    }
  }

  /** From taking the snapshot to the last byte. */
  @Benchmark
  public byte[] write(Worlds worlds, Sender sender) throws IOException {
    return worlds.link.write();
  }

  /** A delta that waits before each call. */
  @State(Scope.Benchmark)
  public static class Receiver {
    byte[] delta;

    @Setup(Level.Invocation)
    public void change(Worlds worlds) throws IOException {
      worlds.link.change();
      delta = worlds.link.write();
    }
  }

  /** From the first byte to the published revision. */
  @Benchmark
  public long apply(Worlds worlds, Receiver receiver) throws IOException {
    return worlds.link.apply(receiver.delta);
  }
}
