package dev.talus.bench;

import com.sun.management.ThreadMXBean;
import dev.talus.World;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;

/**
 * Counts the bytes that warm queries allocate. JMH's profiler would add those of its own harness.
 */
final class Allocation {
  /** A batch's size. Not a whole number of vectors, so that the scalar tail runs too. */
  static final int POINTS = 1000;

  private static final int CALLS = 1000;
  private static final Duration WARM_UP = Duration.ofSeconds(1);

  private Allocation() {}

  static void printHeader() {
    World.warmUp();
    System.out.println(
        "\n| Query on " + World.kernel() + " | Bytes a call | Target |\n|---|--:|--:|");
  }

  static void print(String name, Runnable query) {
    // By time as well, since the JIT takes far more calls of a single query than of a batch.
    long warm = System.nanoTime() + WARM_UP.toNanos();
    for (int round = 0; round < 5 || System.nanoTime() < warm; round++) {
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
