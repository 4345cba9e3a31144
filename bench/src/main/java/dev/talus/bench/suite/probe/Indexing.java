package dev.talus.bench.suite.probe;

import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.peer.JoltIndexing;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Town;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * From nothing to a town that is ready for probes and rays: opening the world, reading the meshes
 * and building both kinds of index. Every house gets a probe and a ray, so that no index which is
 * built on first use escapes the clock.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Indexing {
  /** A town of different houses, and whether they are merged into one mesh. */
  private record Layout(int houses, boolean merged) {
    Town town() {
      Town town = Town.ofDifferentHouses(houses);
      return merged ? town.asOneMesh() : town;
    }
  }

  private static final class Stored {
    private final Path directory;
    private final List<Placement> houses;

    Stored(Layout layout) {
      directory = Heightfield.standard().worldWith(layout.town().placements());
      houses = Town.ofDifferentHouses(layout.houses).placements();
    }

    World openIndexed() {
      double[] xs = houses.stream().mapToDouble(Placement::x).toArray();
      double[] ys = houses.stream().mapToDouble(Placement::y).toArray();
      double[] feet = houses.stream().mapToDouble(Placement::z).toArray();
      double[] sky = Arrays.stream(feet).map(z -> z + 40).toArray();
      float[] out = new float[xs.length];
      World world = World.openReadOnly(directory);
      try (Snapshot now = world.snapshot()) {
        now.ground(Probe.collisionDown(), xs, ys, out);
        // Slanted, since a vertical ray could be answered by the probes' index.
        double[] aside = Arrays.stream(xs).map(x -> x + 3).toArray();
        Rays rays = Rays.between(aside, ys, sky, xs, ys, feet).withTarget(Rays.Target.TOWN);
        now.cast(rays, Rays.Hits.of(out));
      }
      if (IntStream.range(0, out.length).anyMatch(k -> Float.isNaN(out[k]))) {
        throw new IllegalStateException("a ray missed its house");
      }
      return world;
    }
  }

  private static final Memo<Layout, Stored> STORED = new Memo<>(Stored::new);
  private static final Memo<Layout, JoltIndexing> JOLT =
      new Memo<>(layout -> new JoltIndexing(layout.town()));

  @Param("2500")
  int houses;

  @Param({"false", "true"})
  boolean merged;

  @Setup
  public void prepare(BenchmarkParams params) {
    (params.getBenchmark().endsWith("jolt") ? JOLT : STORED).get(new Layout(houses, merged));
  }

  @Benchmark
  public void talus() {
    STORED.get(new Layout(houses, merged)).openIndexed().close();
  }

  @Benchmark
  public void jolt() {
    JOLT.get(new Layout(houses, merged)).build();
  }

  static void printMemory(Targets targets) {
    double oneMesh = megabytes(new Layout(Town.HOUSES, true));
    double tenfold = megabytes(new Layout(10 * Town.HOUSES, true));
    System.out.printf(
        Locale.ROOT,
        "%n| Indexed for probes and rays | Heap, MB |%n|---|--:|%n| The town | %.1f |%n"
            + "| The town as one mesh | %.1f |%n| Ten times the triangles as one mesh | %.1f |%n",
        megabytes(new Layout(Town.HOUSES, false)),
        oneMesh,
        tenfold);
    targets.add("Heap for ten times the triangles", tenfold / oneMesh, Target.atMost(12));
  }

  private static double megabytes(Layout layout) {
    Stored stored = STORED.get(layout);
    long before = liveHeap();
    World world = stored.openIndexed();
    long after = liveHeap();
    world.close();
    return (after - before) / 1e6;
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
