package dev.talus.internal.store.control;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/** The moment at which this was made. */
final class OpeningTime {
  private final long byClock = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  private final long byTimer = System.nanoTime();

  /**
   * Whether any process read the clock before that moment, given what it read in nanoseconds since
   * 1970. A clock that has been set back since then does not mislead this. Allocates nothing.
   */
  boolean isAfter(long time) {
    long now = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis() + 1);
    long byPresentClock = now - (System.nanoTime() - byTimer);
    return Math.min(byClock, byPresentClock) - time > 0;
  }
}
