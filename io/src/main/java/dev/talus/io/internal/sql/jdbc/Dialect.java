package dev.talus.io.internal.sql.jdbc;

import static java.util.stream.Collectors.joining;

import dev.talus.io.SqlRegionException.Reason;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** Where the three databases differ. */
public enum Dialect {
  MYSQL,
  POSTGRESQL,
  SQLITE;

  static Dialect of(Connection connection) throws SQLException, SqlRefusal {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product.toLowerCase(Locale.ROOT)) {
      case "mariadb", "mysql" -> MYSQL;
      case "postgresql" -> POSTGRESQL;
      case "sqlite" -> SQLITE;
      default ->
          throw new SqlRefusal(
              Reason.UNSUITABLE,
              "Talus knows MariaDB, MySQL, PostgreSQL and SQLite, but not " + product);
    };
  }

  /** Ends an insert so that it replaces the rows that exist. */
  String replacing(List<String> key, List<String> others) {
    String start =
        this == MYSQL
            ? " ON DUPLICATE KEY UPDATE "
            : " ON CONFLICT (" + String.join(", ", key) + ") DO UPDATE SET ";
    String change = this == MYSQL ? "%1$s = VALUES(%1$s)" : "%1$s = excluded.%1$s";
    return others.stream().map(change::formatted).collect(joining(", ", start, ""));
  }

  /** Whether the user lacks a right to a table, or to create one. */
  public boolean meansDenied(SQLException e) {
    return switch (this) {
      case MYSQL -> e.getErrorCode() == 1142;
      case POSTGRESQL -> "42501".equals(e.getSQLState());
      case SQLITE -> false;
    };
  }

  public boolean meansNoTable(SQLException e) {
    return switch (this) {
      case MYSQL -> "42S02".equals(e.getSQLState());
      case POSTGRESQL -> "42P01".equals(e.getSQLState());
      case SQLITE -> String.valueOf(e.getMessage()).contains("no such table");
    };
  }
}
