package dev.talus.proptest.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.talus.io.SqlRegion;
import dev.talus.io.SqlRegionException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.mariadb.jdbc.MariaDbDataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteDataSource;

/** One database, as Talus sees it and as somebody with an SQL prompt does. */
record SqlDatabase(String url) {
  interface Column<T> {
    T of(ResultSet row) throws SQLException;
  }

  DataSource source() throws SQLException {
    if (url.startsWith("jdbc:mariadb:")) {
      return new MariaDbDataSource(url);
    }
    if (url.startsWith("jdbc:postgresql:")) {
      PGSimpleDataSource source = new PGSimpleDataSource();
      source.setUrl(url);
      return source;
    }
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl(url);
    source.setBusyTimeout(60_000);
    // Only processes are ever killed, so waiting for the disk would prove nothing.
    source.setSynchronous("OFF");
    return source;
  }

  /** A new object each time, which remembers as little as a new process does. */
  SqlRegion region(String id) throws SQLException {
    return SqlRegion.of(source(), id);
  }

  void execute(String sql, Object... parameters) throws SQLException {
    list(sql, _ -> null, parameters);
  }

  <T> List<T> list(String sql, Column<T> column, Object... parameters) throws SQLException {
    List<T> values = new ArrayList<>();
    try (Connection connection = source().getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int n = 0; n < parameters.length; n++) {
        statement.setObject(n + 1, parameters[n]);
      }
      if (statement.execute()) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(column.of(rows));
        }
      }
    }
    return values;
  }

  long count(String table) throws SQLException {
    return list("SELECT COUNT(*) FROM " + table, row -> row.getLong(1)).getFirst();
  }

  static void assertRefused(ThrowingCallable job, SqlRegionException.Reason reason, String words) {
    assertThatExceptionOfType(SqlRegionException.class)
        .isThrownBy(job)
        .withMessageContaining(words)
        .satisfies(e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
  }
}
