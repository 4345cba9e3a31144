package dev.talus.bench.harness;

import com.sun.management.ThreadMXBean;
import dev.talus.World;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Locale;

/**
 * A table of the bytes that warm queries allocate. JMH's profiler would add those of its own
 * harness.
 */
public final class Allocation {
  /** A batch's size. Not a whole number of vectors, so that the scalar tail runs too. */
  public static final int POINTS = 1000;

  private static final int CALLS = 200;
  private static final Duration WARM_UP = Duration.ofSeconds(1);

  private final Targets targets;

  /** Prints the table's header. */
  public Allocation(Targets targets) {
    this.targets = targets;
    World.warmUp();
    System.out.println("\n| Query on " + World.kernel() + " | Bytes a call |\n|---|--:|");
  }

  public void print(String name, Runnable query) {
    // By time, since the JIT takes far more calls of a single query than of a batch.
    long warm = System.nanoTime() + WARM_UP.toNanos();
    for (int round = 0; round < 5 || System.nanoTime() < warm; round++) {
      allocatedBy(query);
    }
    double bytes = (double) allocatedBy(query) / CALLS;
    System.out.printf(Locale.ROOT, "| %s | %.3f |%n", name, bytes);
    targets.add("Bytes allocated by " + name, bytes, Target.atMost(0));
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
