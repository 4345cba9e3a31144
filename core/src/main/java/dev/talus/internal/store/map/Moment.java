package dev.talus.internal.store.map;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;

/** The moment at which this was made. Times are the system clock's nanoseconds since 1970. */
final class Moment {
  private final long byClock = now();
  private final long byTimer = System.nanoTime();

  static long now() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now());
  }

  /**
   * Whether a time that any process has read from the clock lies before this moment. If the clock
   * now stands set back, this allows for that. Allocates nothing.
   */
  boolean isAfter(long time) {
    long now = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis() + 1);
    long byPresentClock = now - (System.nanoTime() - byTimer);
    return Math.min(byClock, byPresentClock) - time > 0;
  }
}
