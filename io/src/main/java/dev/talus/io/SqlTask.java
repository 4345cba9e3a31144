package dev.talus.io;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.talus.WorldException;
import dev.talus.io.internal.text.Hint;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Pushes or follows on a daemon thread until it is closed, which must happen before its world is.
 *
 * <p>When the database fails, {@linkplain SqlOptions#withTimeout does not answer} or the world is
 * busy, the task tries again, after pauses that double up to 5 seconds. Any other failure ends it,
 * and is thrown once, by {@link #await} or else by {@link #close}.
 */
public final class SqlTask implements AutoCloseable {
  private static final long LONGEST_PAUSE_MS = 5000;

  /** Cancelling costs a pool its connection, so a job first gets this long to end by itself. */
  private static final long GRACE_MS = 500;

  /** Hears from a task, on the task's thread. Throwing ends the task. */
  @FunctionalInterface
  public interface Listener {
    /** Ignores everything. */
    Listener NONE = _ -> {};

    /** The region or the world has been changed. */
    void changed(SqlRegion.Result result);

    /** An attempt has failed, and there will be another. */
    default void retrying(Exception failure) {}

    /** A failure has ended the task. */
    default void stopped(Throwable failure) {}
  }

  interface Job extends AutoCloseable {
    void step() throws SqlRegionException;

    /** Runs once when the task is closed, unless it has failed. */
    default void finish() throws SqlRegionException {}

    /** Stops waiting for the database, if nothing is lost by that. Another thread calls this. */
    default void cancel() {}

    @Override
    default void close() {}
  }

  private final CountDownLatch closing = new CountDownLatch(1);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Job job;
  private final Thread thread;

  SqlTask(String name, Job job, Duration interval, Listener listener) {
    this.job = job;
    ScopedValue.Carrier wording = ScopedValue.where(Hint.WORDING, Hint.wording());
    thread =
        Thread.ofPlatform()
            .daemon()
            .name(name)
            .unstarted(() -> wording.run(() -> run(interval.toMillis(), listener)));
    thread.start();
  }

  private void run(long intervalMs, Listener listener) {
    try (job) {
      long pauseMs = 0;
      while (!closing.await(pauseMs, MILLISECONDS)) {
        pauseMs =
            succeeds(listener)
                ? intervalMs
                : Math.max(intervalMs, Math.min(2 * pauseMs, LONGEST_PAUSE_MS));
      }
      job.finish();
    } catch (SqlRegionException | InterruptedException | RuntimeException | Error e) {
      failure.set(e);
      listener.stopped(e);
    } finally {
      ended.complete(true);
    }
  }

  private boolean succeeds(Listener listener) throws SqlRegionException {
    try {
      job.step();
      return true;
    } catch (SqlRegionException e) {
      if (e.reason() != SqlRegionException.Reason.DATABASE) {
        throw e;
      }
      tell(listener, e);
    } catch (WorldException e) {
      if (e.reason() != WorldException.Reason.BUSY) {
        throw e;
      }
      tell(listener, e);
    }
    return false;
  }

  private void tell(Listener listener, Exception failure) {
    if (closing.getCount() > 0) {
      listener.retrying(failure);
    }
  }

  /**
   * Waits until the task is closed or fails.
   *
   * @throws SqlRegionException if that ended it; unchecked failures are thrown as they are
   * @throws InterruptedException if the waiting thread is interrupted; the task goes on
   */
  public void await() throws SqlRegionException, InterruptedException {
    thread.join();
    throwFailure();
  }

  /**
   * Ends the task and waits for it, unless called by its listener. A write-behind task first makes
   * one attempt to push what is left; if that fails, the next push of the world makes up for it. If
   * the database is silent, a follower ends within a second, and a write-behind task fails within
   * twice its timeout.
   *
   * @throws SqlRegionException if the task, or that last push, failed
   */
  @Override
  public void close() throws SqlRegionException {
    closing.countDown();
    if (!Thread.currentThread().equals(thread)) {
      // Unlike joining the thread, this outlasts an interrupt and keeps it.
      if (!ended.copy().completeOnTimeout(false, GRACE_MS, MILLISECONDS).join()) {
        job.cancel();
      }
      ended.join();
      throwFailure();
    }
  }

  private void throwFailure() throws SqlRegionException {
    switch (failure.getAndSet(null)) {
      case null -> {}
      case SqlRegionException e -> throw e;
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case Throwable e -> throw new IllegalStateException("the task was interrupted", e);
    }
  }
}
