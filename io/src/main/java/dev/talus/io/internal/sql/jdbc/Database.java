package dev.talus.io.internal.sql.jdbc;

import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A data source with a time limit, through which every call to a driver goes.
 *
 * <p>JDBC's network timeout bounds only reads, so a login or a large statement can still block for
 * good. Such calls run on a virtual thread, because interrupting one closes the socket that it
 * waits on, whatever the driver.
 */
public final class Database {
  /** A call to a driver. */
  interface Call<T> {
    T run() throws SQLException, IOException;
  }

  /** The caller has stopped waiting for a call, which may still be running. */
  static final class Abandoned extends SQLTimeoutException {
    private static final long serialVersionUID = 1;

    Abandoned(String message) {
      super(message);
    }
  }

  /** Less than this fits a socket's buffers, so sending it cannot block. */
  private static final int SMALL_BYTES = 16 * 1024;

  /** A large statement gets more time, as if it were sent at 1 MB/s. */
  private static final int BYTES_PER_MS = 1000;

  private final DataSource source;
  private final int timeoutMs;
  private final boolean background;
  private volatile boolean cancelled;
  private volatile @Nullable CompletableFuture<?> running;

  private Database(DataSource source, Duration timeout, boolean background) {
    this.source = source;
    this.timeoutMs = Math.toIntExact(timeout.toMillis());
    this.background = background;
  }

  /** Logs in on the caller's thread, since a data source may choose its database by the thread. */
  public static Database forCaller(DataSource source, Duration timeout) {
    return new Database(source, timeout, false);
  }

  /**
   * For one background thread. Every call is bounded, and can be {@linkplain #cancel cancelled}.
   */
  public static Database forTask(DataSource source, Duration timeout) {
    return new Database(source, timeout, true);
  }

  /** Borrows a connection. */
  public Session open() throws SQLException, IOException {
    Connection connection = call(0, timeoutMs, source::getConnection, Database::discard);
    return Session.on(this, connection, timeoutMs);
  }

  /** Fails the running call of a task, and all later ones. Any thread may do this. */
  public void cancel() {
    cancelled = true;
    CompletableFuture<?> call = running;
    if (call != null) {
      call.completeExceptionally(new Abandoned("the task was closed"));
    }
  }

  /**
   * Makes a call that sends about so many bytes.
   *
   * @param tidy runs once an {@link Abandoned} call has ended, with its result if it had one
   */
  <T> T call(long bytes, int limitMs, Call<T> call, Consumer<@Nullable T> tidy)
      throws SQLException, IOException {
    if (!background && bytes < SMALL_BYTES) {
      return call.run();
    }
    CompletableFuture<T> result = new CompletableFuture<>();
    running = result;
    if (cancelled) {
      cancel();
    }
    ScopedValue.Carrier wording = ScopedValue.where(Hint.WORDING, Hint.wording());
    Thread worker =
        Thread.ofVirtual()
            .name("talus-jdbc")
            .start(() -> wording.run(() -> work(call, result, tidy)));
    try {
      // Unlike get, join outlasts an interrupt, as a driver's own wait on a socket does.
      return result.orTimeout(limitMs + bytes / BYTES_PER_MS, TimeUnit.MILLISECONDS).join();
    } catch (CompletionException wrapped) {
      Throwable failure =
          wrapped.getCause() instanceof TimeoutException
              ? new Abandoned("it did not answer within " + limitMs / 1000.0 + " s")
              : wrapped.getCause();
      if (failure instanceof Abandoned) {
        worker.interrupt();
      }
      switch (failure) {
        case SQLException e -> throw e;
        case IOException e -> throw e;
        case RuntimeException e -> throw e;
        case Error e -> throw e;
        case null, default -> throw wrapped;
      }
    }
  }

  private static <T> void work(
      Call<T> call, CompletableFuture<T> result, Consumer<@Nullable T> tidy) {
    T value = null;
    boolean awaited;
    try {
      value = result.isDone() ? null : call.run();
      awaited = value != null && result.complete(value);
    } catch (SQLException | IOException | RuntimeException | Error e) {
      awaited = result.completeExceptionally(e);
    }
    if (!awaited) {
      tidy.accept(value);
    }
  }

  /** Closes a connection whose state is unknown, without committing what it has begun. */
  static void discard(@Nullable Connection connection) {
    try (connection) {
      if (connection != null && !connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException _) {
      // The job has already failed with its own cause.
    }
  }
}
