package dev.talus.bench;

import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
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
@OperationsPerInvocation(Scene.POINTS)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up first.
public class Ticks {
  private static final Map<Integer, Neighbour> EDITORS = new HashMap<>();

  @Param({"1025", "8192"})
  int size;

  /** A second. */
  @Param({"0", "100"})
  int edits;

  private final float[] xs = new float[Scene.POINTS];
  private final float[] ys = new float[Scene.POINTS];
  private final float[] out = new float[Scene.POINTS];
  private World world;
  private Neighbour editor;
  private long firstRevision;
  private long start;

  @Setup
  public void startEditing() throws IOException {
    Quarry quarry = Quarry.of(size);
    world = quarry.world;
    editor = EDITORS.computeIfAbsent(size, _ -> Neighbour.editing(quarry.directory));
    SplittableRandom random = new SplittableRandom(1);
    for (int k = 0; k < Scene.POINTS; k++) {
      xs[k] = random.nextFloat(size - 1f);
      ys[k] = random.nextFloat(size - 1f);
    }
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
