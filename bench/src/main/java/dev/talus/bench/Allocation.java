package dev.talus.bench;

import com.sun.management.ThreadMXBean;
import dev.talus.Footing;
import dev.talus.Lattice;
import dev.talus.Probe;
import dev.talus.Snapshot;
import dev.talus.World;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/**
 * Counts the bytes that warm queries allocate. JMH's profiler would add those of its own harness.
 */
final class Allocation {
  private static final int CALLS = 3000;

  /** Not a whole number of vectors, so that the scalar tail runs too. */
  private static final int POINTS = 1000;

  private Allocation() {}

  static void print() {
    World.warmUp();
    Scene scene = Scene.of(1025);
    Snapshot now = scene.snapshot;
    float[] a = new float[POINTS];
    float[] b = new float[POINTS];
    float[] c = new float[POINTS];
    int[] materials = new int[POINTS];
    Lattice overTheBorder = Lattice.of(1000, 1000, 0.9, 0.9, 40, POINTS / 40);
    System.out.println(
        "\n| Query on " + World.kernel() + " | Bytes a call | Target |\n|---|--:|--:|");
    print("heights, float", () -> now.heights(scene.xs, scene.ys, a, 0, POINTS));
    print("heights, double", () -> now.heights(scene.wideXs, scene.wideYs, a, 0, POINTS));
    print("heights, lattice", () -> now.heights(overTheBorder, a));
    print("normals", () -> now.normals(scene.xs, scene.ys, a, b, c, 0, POINTS));
    print("materials", () -> now.materials(scene.xs, scene.ys, materials, 0, POINTS));
    print("one height", () -> a[0] = now.height(500.5, 500.5));
    Town town = Town.of(Town.HOUSES);
    Footing footing =
        Footing.of(a)
            .withNormals(new float[POINTS], b, c)
            .withMaterials(materials)
            .withPlacements(new long[POINTS]);
    for (Probe.Mode mode : Probe.Mode.values()) {
      Probe probe = Probe.primary().withMode(mode);
      print(
          mode + ", with all outputs",
          () -> town.snapshot.ground(probe, scene.xs, scene.ys, town.zs, footing, 0, POINTS));
    }
    Probe wide = Probe.collisionUp().withWidth(0.4);
    print("UP, 0.4 m wide", () -> town.snapshot.ground(wide, scene.xs, scene.ys, a, 0, POINTS));
  }

  private static void print(String name, Runnable query) {
    for (int warmUp = 0; warmUp < 5; warmUp++) {
      allocatedBy(query);
    }
    System.out.printf(
        Locale.ROOT, "| %s | %.4f | 0 |%n", name, (double) allocatedBy(query) / CALLS);
  }

  private static long allocatedBy(Runnable query) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int call = 0; call < CALLS; call++) {
      query.run();
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
