package dev.talus.io.internal.sql.jdbc;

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

  /** Statements that make the patch tables, and do nothing to those that exist. */
  public List<String> schema() {
    // MySQL's usual collations would take two ids that differ in case or accents for one.
    String id =
        "VARCHAR(255)" + (this == MYSQL ? " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin" : "");
    String bytes =
        switch (this) {
          case MYSQL -> "LONGBLOB";
          case POSTGRESQL -> "BYTEA";
          case SQLITE -> "BLOB";
        };
    String regions =
        """
        CREATE TABLE IF NOT EXISTS terrain_regions (
          region_uuid %1$s NOT NULL PRIMARY KEY,
          format_version INTEGER NOT NULL,
          version BIGINT NOT NULL,
          source_world VARCHAR(36) NOT NULL,
          source_revision BIGINT NOT NULL,
          digest BIGINT NOT NULL,
          grid %2$s NOT NULL,
          properties %2$s NOT NULL,
          header_crc BIGINT NOT NULL,
          patch_list %2$s NOT NULL\
        """
            .formatted(id, bytes);
    String patches =
        """
        CREATE TABLE IF NOT EXISTS terrain_patches (
          region_uuid %s NOT NULL,
          x_pos INTEGER NOT NULL,
          y_pos INTEGER NOT NULL,
          version BIGINT NOT NULL,
          data %s NOT NULL,
          PRIMARY KEY (region_uuid, y_pos, x_pos)\
        """
            .formatted(id, bytes);
    // The header's table comes last, so that while anything is missing a push finds that out.
    if (this == MYSQL) {
      String engine = ") ENGINE=InnoDB ROW_FORMAT=DYNAMIC";
      return List.of(
          patches + ", INDEX terrain_patches_version (region_uuid, version)" + engine,
          regions + engine);
    }
    return List.of(
        patches + ")",
        "CREATE INDEX IF NOT EXISTS terrain_patches_version"
            + " ON terrain_patches (region_uuid, version)",
        regions + ")");
  }

  /** Ends an insert of patches so that it replaces the rows that exist. */
  public String replacingPatches() {
    return this == MYSQL
        ? " ON DUPLICATE KEY UPDATE version = VALUES(version), data = VALUES(data)"
        : " ON CONFLICT (region_uuid, y_pos, x_pos)"
            + " DO UPDATE SET version = excluded.version, data = excluded.data";
  }

  public boolean meansNoTable(SQLException e) {
    return switch (this) {
      case MYSQL -> "42S02".equals(e.getSQLState());
      case POSTGRESQL -> "42P01".equals(e.getSQLState());
      case SQLITE -> String.valueOf(e.getMessage()).contains("no such table");
    };
  }
}
