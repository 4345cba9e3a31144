package dev.talus.bench.suite.store;

import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.scene.Heightfield;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A simulator's loop, with a new snapshot for each batch, while another process may be editing. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Heightfield.POINTS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up first.
public class ReadsBesideEdits {
  private static final Map<Integer, OtherProcess> EDITORS = new HashMap<>();

  @Param({"1025", "8192"})
  int size;

  /** A second. */
  @Param({"0", "100"})
  int edits;

  private final float[] out = new float[Heightfield.POINTS];
  private float[] xs;
  private float[] ys;
  private World world;
  private OtherProcess editor;
  private long firstRevision;
  private long start;

  @Setup
  public void startEditing() throws IOException {
    EditedWorld edited = EditedWorld.of(size);
    world = edited.world;
    editor = EDITORS.computeIfAbsent(size, _ -> OtherProcess.editing(edited.directory));
    xs = Heightfield.positions(Heightfield.POINTS, size - 1f, 1);
    ys = Heightfield.positions(Heightfield.POINTS, size - 1f, 2);
    World.warmUp();
    firstRevision = tick();
    editor.editAtRate(edits);
    start = System.nanoTime();
  }

  @Benchmark
  public long tick() {
    try (Snapshot now = world.snapshot()) {
      now.heights(xs, ys, out);
      return now.revision();
    }
  }

  /** A writer that fell behind would flatter the reader. */
  @TearDown
  public void stopEditing() throws IOException {
    long due = edits * (System.nanoTime() - start) / TimeUnit.SECONDS.toNanos(1);
    editor.editAtRate(0);
    long made = tick() - firstRevision;
    if (made < due * 0.9) {
      System.err.println("the other process made only " + made + " of " + due + " edits");
    }
  }
}
