package dev.talus.bench.harness;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Finds which of a peer's ways of doing the same work is the fastest on this machine. */
public final class Trial {
  private static final int LEAST_TRIES = 3;
  private static final Duration LEAST_TIME = Duration.ofMillis(200);

  private Trial() {}

  /** Runs the forms in turn, reports each one's best time, and returns the best of all. */
  public static <T> T fastest(String what, Map<String, T> forms, Consumer<T> work) {
    // CPU time, so that a form does not lose because another process had the core.
    var clock = ManagementFactory.getThreadMXBean();
    Map<String, Long> best = new TreeMap<>();
    long end = System.nanoTime() + LEAST_TIME.toNanos();
    for (int tries = 0; tries < LEAST_TRIES || System.nanoTime() < end; tries++) {
      forms.forEach(
          (name, form) -> {
            long start = clock.getCurrentThreadCpuTime();
            work.accept(form);
            best.merge(name, (clock.getCurrentThreadCpuTime() - start) / 1000, Math::min);
          });
    }
    String winner = Collections.min(best.entrySet(), Map.Entry.comparingByValue()).getKey();
    System.err.println(what + " is fastest as " + winner + "; microseconds: " + best);
    return Objects.requireNonNull(forms.get(winner));
  }
}
