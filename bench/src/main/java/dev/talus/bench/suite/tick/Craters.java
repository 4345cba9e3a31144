package dev.talus.bench.suite.tick;

import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One crater of 3 m, while a snapshot from before the town's last change is open. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH runs the set-ups first.
public class Craters {
  private record Scene(Battlefield field, Snapshot old) {}

  /** Made once, since every benchmark is set up again in every round. */
  private static final Map<Integer, Scene> MADE = new HashMap<>();

  @Param({"0", "10000"})
  int meshes;

  private Battlefield field;

  @Setup
  public void open() {
    field = MADE.computeIfAbsent(meshes, Craters::scene).field();
  }

  private static Scene scene(int meshes) {
    Battlefield field = new Battlefield();
    field.world.edit(
        edit -> {
          for (int n = 0; n < meshes; n++) {
            edit.place(Placement.of(Mesh.box(4, 4, 3 + n * 1e-3)).at(n % 100 * 20, n / 5.0, 0));
          }
        });
    Snapshot old = field.world.snapshot();
    if (meshes > 0) {
      field.world.edit(edit -> edit.remove(1));
    }
    return new Scene(field, old);
  }

  /** So that the next benchmark does not share the disk with this one's writes. */
  @TearDown
  public void flush() {
    field.world.flush();
  }

  @Benchmark
  public long durable() {
    return field.world.edit(field.crater());
  }

  @Benchmark
  public long published() {
    return field.world.publish(field.crater());
  }
}
