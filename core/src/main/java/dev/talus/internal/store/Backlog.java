package dev.talus.internal.store;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * How long a writer's published revisions have waited for the disk. One that publishes faster than
 * the disk can write must be held back, or a power cut could lose any amount.
 */
final class Backlog {
  private static final long LIMIT_NS = Duration.ofMillis(750).toNanos();
  private static final long RESOLUTION_NS = Duration.ofMillis(20).toNanos();

  /** The revisions up to {@code last} that were published from about one time on. */
  private record Run(long startNs, long last) {}

  private final Deque<Run> runs = new ArrayDeque<>();

  void add(long revision) {
    long now = System.nanoTime();
    boolean sameRun = !runs.isEmpty() && now - runs.getLast().startNs < RESOLUTION_NS;
    runs.add(new Run(sameRun ? runs.removeLast().startNs : now, revision));
  }

  boolean isOverdue(long durable) {
    while (!runs.isEmpty() && runs.getFirst().last <= durable) {
      runs.removeFirst();
    }
    return !runs.isEmpty() && System.nanoTime() - runs.getFirst().startNs > LIMIT_NS;
  }
}
