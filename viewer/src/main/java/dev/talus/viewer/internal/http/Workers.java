package dev.talus.viewer.internal.http;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;

/**
 * Runs a limited number of exchanges, each for a limited time. The JDK's server drops a connection
 * whose exchange is rejected, and an interrupt closes the socket that a stalled one waits on.
 */
final class Workers implements Executor {
  static final int MOST = 48;

  private final Semaphore places = new Semaphore(MOST);
  private final Duration deadline;

  Workers(Duration deadline) {
    this.deadline = deadline;
  }

  @Override
  public void execute(Runnable exchange) {
    if (!places.tryAcquire()) {
      throw new RejectedExecutionException("too many requests at once");
    }
    // Not virtual: a long query would keep its carrier from the short ones.
    Thread worker = Thread.ofPlatform().name("talus-view").daemon().start(() -> run(exchange));
    Thread.startVirtualThread(() -> supervise(worker));
  }

  private void run(Runnable exchange) {
    try {
      exchange.run();
    } finally {
      places.release();
    }
  }

  private void supervise(Thread worker) {
    try {
      while (!worker.join(deadline)) {
        worker.interrupt();
      }
    } catch (InterruptedException _) {
      worker.interrupt();
    }
  }
}
