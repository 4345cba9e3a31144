package dev.talus.io.internal.sql;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** One borrowed connection, used only in transactions and handed back as it came. */
public final class Session implements AutoCloseable {
  private static final int FETCHED_ROWS = 4096;

  interface Work<T> {
    T run() throws SQLException, IOException;
  }

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException, IOException;
  }

  interface RowAction {
    void apply(ResultSet row) throws SQLException, IOException;
  }

  /** A parameter too large to hold in an array. */
  record Stream(InputStream bytes, int length) {}

  /** Lets try-with-resources keep the first failure when tidying up fails as well. */
  private interface Tidying extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  private final Connection connection;
  private final boolean autoCommit;
  final Dialect dialect;
  private boolean uncommitted;

  private Session(Connection connection) throws SQLException, Refusal {
    this.connection = connection;
    this.dialect = Dialect.of(connection);
    this.autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
  }

  public static Session open(DataSource source) throws SQLException, Refusal {
    Connection connection = source.getConnection();
    try {
      return new Session(connection);
    } catch (SQLException | Refusal | RuntimeException e) {
      try (Tidying _ = connection::close) {
        throw e;
      }
    }
  }

  /** All queries of the work see one committed state. */
  <T> T reading(Work<T> work) throws SQLException, IOException {
    return transaction("REPEATABLE READ", work);
  }

  /** Writers lock their region's header. A stricter level would make MySQL lock others' gaps. */
  <T> T writing(Work<T> work) throws SQLException, IOException {
    return transaction("READ COMMITTED", work);
  }

  private <T> T transaction(String isolation, Work<T> work) throws SQLException, IOException {
    uncommitted = true;
    try (Tidying _ = this::rollBack) {
      if (dialect != Dialect.SQLITE) {
        update("SET TRANSACTION ISOLATION LEVEL " + isolation);
      }
      T result = work.run();
      connection.commit();
      uncommitted = false;
      return result;
    }
  }

  private void rollBack() throws SQLException {
    if (uncommitted) {
      connection.rollback();
      uncommitted = false;
    }
  }

  /**
   * Ends a transaction's first query so that it locks its rows. SQLite has one lock for all, and
   * waits for it only before it has read: a statement that changes nothing takes it here.
   */
  String lockClause(String table) throws SQLException {
    if (dialect != Dialect.SQLITE) {
      return " FOR UPDATE";
    }
    update("UPDATE " + table + " SET rowid = rowid WHERE 1 = 0");
    return "";
  }

  void update(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      statement.executeUpdate();
    }
  }

  void forEach(String sql, RowAction action, Object... parameters)
      throws SQLException, IOException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      statement.setFetchSize(FETCHED_ROWS);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          action.apply(rows);
        }
      }
    }
  }

  <T> List<T> list(String sql, RowReader<T> reader, Object... parameters)
      throws SQLException, IOException {
    List<T> values = new ArrayList<>();
    forEach(sql, row -> values.add(reader.read(row)), parameters);
    return values;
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
    try (connection) {
      // Switching it back on would commit what a failed rollback has left.
      if (!uncommitted) {
        connection.setAutoCommit(autoCommit);
      }
    } catch (SQLException _) {
      // The work has committed or has thrown its own failure, and a dead connection alters neither.
    }
  }
}
