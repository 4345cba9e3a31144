package dev.talus.bench.suite.engine;

import dev.talus.Fold;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Row;
import dev.talus.bench.peer.JoltSystems;
import dev.talus.jolt.JoltWorld;
import java.util.List;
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

/** A snapshot and {@link JoltWorld#update}, with bodies for the whole of a world. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class JoltUpdates {
  private record Layout(int size, Fold fold) {}

  private static final Memo<Layout, Field> FIELDS = new Memo<>(Field::new);

  @Param({"256", "8192"})
  int size;

  @Param({"MAIN", "CHECKERBOARD"})
  Fold fold;

  private Field field;

  static List<Row> rows() {
    return List.of(
        Row.cost(
                "jolt-crater",
                "Jolt catches up after a crater on 8192², against 256²",
                "JoltUpdates.crater size=8192 fold=MAIN",
                "JoltUpdates.crater size=256 fold=MAIN")
            .atMost(2),
        Row.time(
            "jolt-crater-mesh",
            "Jolt catches up after a crater where the tiles are meshes",
            "JoltUpdates.crater size=256 fold=CHECKERBOARD"),
        Row.time(
            "jolt-idle",
            "A snapshot and Jolt's update when nothing has changed, on 8192²",
            "JoltUpdates.idle size=8192 fold=MAIN"));
  }

  private static final class Field {
    private final World world;
    private final JoltWorld ground;
    private final Craters craters;

    Field(Layout layout) {
      world = EngineWorlds.rough(layout.size, layout.fold);
      ground = JoltWorld.create(JoltSystems.empty(20_000), 0);
      craters = new Craters(world, 0, layout.size - 1);
    }

    void catchUp() {
      try (Snapshot now = world.snapshot()) {
        ground.update(now);
      }
    }
  }

  /** A crater of 3 m anywhere, which is not timed. */
  @State(Scope.Benchmark)
  public static class Crater {
    @Setup(Level.Invocation)
    public void dig(JoltUpdates updates) {
      updates.field.craters.dig(0.5);
    }
  }

  @Setup
  public void open() {
    field = FIELDS.get(new Layout(size, fold));
    field.catchUp();
  }

  /** So that the next benchmark does not share the disk with this one's writes. */
  @TearDown
  public void flush() {
    field.world.flush();
  }

  @Benchmark
  public void crater(Crater crater) {
    field.catchUp();
  }

  @Benchmark
  public void idle() {
    field.catchUp();
  }
}
