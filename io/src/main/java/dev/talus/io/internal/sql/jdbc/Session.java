package dev.talus.io.internal.sql.jdbc;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One borrowed connection, used only in transactions and handed back as it came. */
public final class Session implements AutoCloseable {
  private static final int FETCHED_ROWS = 4096;

  public interface Work<T> {
    T run() throws SQLException, IOException;
  }

  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  public interface RowAction {
    void apply(ResultSet row) throws SQLException, IOException;
  }

  /** A parameter too large to hold in an array. */
  public record Stream(InputStream bytes, int length) {}

  /** Lets try-with-resources keep the first failure when tidying up fails as well. */
  private interface Tidying extends AutoCloseable {
    @Override
    void close() throws SQLException, IOException;
  }

  private final Database database;
  private final Connection connection;
  private int timeoutMs;
  private @Nullable Dialect dialect;

  /** What to restore when the connection goes back to its pool. */
  private boolean autoCommit = true;

  private boolean timeoutSet;
  private boolean uncommitted;

  /** A call that ran out of time now owns the connection, and closes it when it ends. */
  private boolean abandoned;

  private Session(Database database, Connection connection, int timeoutMs) {
    this.database = database;
    this.connection = connection;
    this.timeoutMs = timeoutMs;
  }

  static Session on(Database database, Connection connection, int timeoutMs)
      throws SQLException, IOException {
    Session session = new Session(database, connection, timeoutMs);
    try {
      session.call(0, session::prepare);
      return session;
    } catch (SQLException | IOException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  private void prepare() throws SQLException, SqlRefusal {
    try {
      int own = connection.getNetworkTimeout();
      if (own > 0) {
        timeoutMs = own;
      } else {
        connection.setNetworkTimeout(Runnable::run, timeoutMs);
        timeoutSet = true;
      }
    } catch (SQLFeatureNotSupportedException _) {
      // JDBC makes it optional. A task's calls are bounded without it.
    }
    autoCommit = connection.getAutoCommit();
    dialect = Dialect.of(connection);
    connection.setAutoCommit(false);
  }

  public Dialect dialect() {
    return Objects.requireNonNull(dialect);
  }

  private interface Action {
    void run() throws SQLException, IOException;
  }

  private void call(long bytes, Action action) throws SQLException, IOException {
    if (abandoned) {
      throw new SQLException("the connection was given up");
    }
    try {
      database.call(
          // SQLite has no socket to fill, and waits for its lock as long as it was told to.
          dialect == Dialect.SQLITE ? 0 : bytes,
          timeoutMs,
          () -> {
            action.run();
            return true;
          },
          _ -> Database.discard(connection));
    } catch (Database.Abandoned e) {
      abandoned = true;
      throw e;
    }
  }

  /** All queries of the work see one committed state. */
  public <T> T reading(Work<T> work) throws SQLException, IOException {
    return transaction("REPEATABLE READ", work);
  }

  /** A transaction of its own, because a failed statement ends one in PostgreSQL. */
  public <T> Optional<T> readingIfTableExists(Work<T> work) throws SQLException, IOException {
    try {
      return Optional.of(reading(work));
    } catch (SQLException e) {
      if (dialect().meansNoTable(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Writers lock their region's header. A stricter level would make MySQL lock others' gaps. */
  public <T> T writing(Work<T> work) throws SQLException, IOException {
    return transaction("READ COMMITTED", work);
  }

  private <T> T transaction(String isolation, Work<T> work) throws SQLException, IOException {
    uncommitted = true;
    try (Tidying _ = this::rollBack) {
      if (dialect != Dialect.SQLITE) {
        update("SET TRANSACTION ISOLATION LEVEL " + isolation);
      }
      T result = work.run();
      call(0, connection::commit);
      uncommitted = false;
      return result;
    }
  }

  private void rollBack() throws SQLException, IOException {
    if (uncommitted && !abandoned) {
      call(0, connection::rollback);
      uncommitted = false;
    }
  }

  /**
   * Ends a transaction's first query so that it locks its rows. SQLite has one lock for all, and
   * waits for it only before it has read: a statement that changes nothing takes it here.
   */
  public String lockClause(String table) throws SQLException, IOException {
    if (dialect != Dialect.SQLITE) {
      return " FOR UPDATE";
    }
    update("UPDATE " + table + " SET rowid = rowid WHERE 1 = 0");
    return "";
  }

  public void update(String sql, Object... parameters) throws SQLException, IOException {
    call(
        sql.length() + size(parameters),
        () -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            statement.executeUpdate();
          }
        });
  }

  /** A list of so many question marks, in brackets. */
  public static String parameters(int count) {
    return "(" + String.join(",", Collections.nCopies(count, "?")) + ")";
  }

  /** About how many bytes some parameters take. */
  static long size(Object[] parameters) {
    return Arrays.stream(parameters).mapToLong(Session::sizeOf).sum();
  }

  private static long sizeOf(Object parameter) {
    return switch (parameter) {
      case byte[] bytes -> bytes.length;
      case Stream stream -> stream.length();
      case String text -> text.length();
      default -> 0;
    };
  }

  /** The action may run on another thread, which can be interrupted: it must not use a world. */
  public void forEach(String sql, RowAction action, Object... parameters)
      throws SQLException, IOException {
    call(
        sql.length() + size(parameters),
        () -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters);
            statement.setFetchSize(FETCHED_ROWS);
            try (ResultSet rows = statement.executeQuery()) {
              while (rows.next()) {
                action.apply(rows);
              }
            }
          }
        });
  }

  public <T> List<T> list(String sql, RowReader<T> reader, Object... parameters)
      throws SQLException, IOException {
    List<T> values = new ArrayList<>();
    forEach(sql, row -> values.add(reader.read(row)), parameters);
    return values;
  }

  /** SQLite's driver may give null for a blob of no bytes. */
  public static byte[] bytes(ResultSet row, String column) throws SQLException {
    return Objects.requireNonNullElse(row.getBytes(column), new byte[0]);
  }

  private static void bind(PreparedStatement statement, Object[] parameters) throws SQLException {
    for (int n = 0; n < parameters.length; n++) {
      switch (parameters[n]) {
        case byte[] bytes -> statement.setBytes(n + 1, bytes);
        case Stream stream -> statement.setBinaryStream(n + 1, stream.bytes(), stream.length());
        case Object other -> statement.setObject(n + 1, other);
      }
    }
  }

  @Override
  public void close() {
    try {
      call(0, this::handBack);
    } catch (SQLException | IOException _) {
      // The work has committed or has thrown its own failure, and a dead connection alters neither.
    }
  }

  private void handBack() throws SQLException {
    try (connection) {
      // Switching it back on would commit what a failed rollback has left.
      if (!uncommitted) {
        connection.setAutoCommit(autoCommit);
      }
      if (timeoutSet) {
        connection.setNetworkTimeout(Runnable::run, 0);
      }
    }
  }
}
