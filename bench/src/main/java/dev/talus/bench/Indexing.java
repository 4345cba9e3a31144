package dev.talus.bench;

import com.github.stephengold.joltjni.MeshShapeSettings;
import com.github.stephengold.joltjni.ShapeResult;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/**
 * From nothing to the first probe: opening the world, reading the town and indexing it. The town is
 * one mesh, since a mesh is indexed only once however often it is placed.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Indexing {
  private static final JoltTown JOLT = new JoltTown(Town.of(Town.HOUSES).corners);

  private static World indexed(int houses) {
    World world = World.openReadOnly(Town.of(houses).asOneMesh());
    try (Snapshot now = world.snapshot()) {
      now.ground(Probe.collisionDown(), 22, 22);
    }
    return world;
  }

  @Benchmark
  public void talus() {
    indexed(Town.HOUSES).close();
  }

  @Benchmark
  public void talusTenfold() {
    indexed(10 * Town.HOUSES).close();
  }

  @Benchmark
  public boolean jolt() {
    try (MeshShapeSettings settings = JOLT.settings();
        ShapeResult shape = settings.create()) {
      return shape.isValid();
    }
  }

  static void printMemory() {
    double standard = megabytes(Town.HOUSES);
    double tenfold = megabytes(10 * Town.HOUSES);
    System.out.printf(
        Locale.ROOT,
        "%nIndexed on the heap: %.1f MB for 100,000 triangles, %.1f MB for 1,000,000 (%.1fx; target at most 12x)%n",
        standard,
        tenfold,
        tenfold / standard);
  }

  private static double megabytes(int houses) {
    indexed(houses).close();
    long before = liveHeap();
    World world = indexed(houses);
    long after = liveHeap();
    world.close();
    return (after - before) / 1e6;
  }

  private static long liveHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
