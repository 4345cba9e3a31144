package dev.talus.io.internal.sql;

import dev.talus.io.internal.sql.jdbc.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that make the tables. They do nothing to those that exist, and no table is ever
 * altered: MariaDB and MySQL commit each statement, so a kill may leave any first few done.
 */
record Schema(Dialect dialect) {
  /** The header's table comes last, so that while anything is missing a push finds that out. */
  List<String> all() {
    List<String> patches =
        table(
            "terrain_patches",
            """
            x_pos INTEGER NOT NULL,
            y_pos INTEGER NOT NULL,
            version BIGINT NOT NULL,
            data {bytes} NOT NULL,
            PRIMARY KEY (region_uuid, y_pos, x_pos)\
            """,
            "version");
    List<String> regions =
        table(
            "terrain_regions",
            """
            format_version INTEGER NOT NULL,
            version BIGINT NOT NULL,
            source_world VARCHAR(36) NOT NULL,
            source_revision BIGINT NOT NULL,
            digest BIGINT NOT NULL,
            grid {bytes} NOT NULL,
            properties {bytes} NOT NULL,
            header_crc BIGINT NOT NULL,
            patch_list {bytes} NOT NULL,
            PRIMARY KEY (region_uuid)\
            """);
    return Stream.of(town(), patches, regions).flatMap(List::stream).toList();
  }

  /** The tables that format 2 has added. */
  List<String> town() {
    List<String> placements =
        table(
            "terrain_placements",
            """
            placement_id BIGINT NOT NULL,
            version BIGINT NOT NULL,
            mesh_hash VARCHAR(64) NOT NULL,
            data {bytes} NOT NULL,
            PRIMARY KEY (region_uuid, placement_id)\
            """,
            "version",
            "mesh_hash");
    List<String> meshes =
        table(
            "terrain_meshes",
            """
            mesh_hash VARCHAR(64) NOT NULL,
            chunk INTEGER NOT NULL,
            data {bytes} NOT NULL,
            PRIMARY KEY (region_uuid, mesh_hash, chunk)\
            """);
    List<String> towns =
        table(
            "terrain_towns",
            """
            placements BIGINT NOT NULL,
            id_sum BIGINT NOT NULL,
            digest BIGINT NOT NULL,
            last_id BIGINT NOT NULL,
            PRIMARY KEY (region_uuid)\
            """);
    return Stream.of(placements, meshes, towns).flatMap(List::stream).toList();
  }

  /** Every table and every index starts with the region's id. */
  private List<String> table(String name, String columns, String... indexed) {
    boolean mysql = dialect == Dialect.MYSQL;
    // MySQL's usual collations would take two ids that differ in case or accents for one.
    String id = "VARCHAR(255)" + (mysql ? " CHARACTER SET utf8mb4 COLLATE utf8mb4_bin" : "");
    String bytes =
        switch (dialect) {
          case MYSQL -> "LONGBLOB";
          case POSTGRESQL -> "BYTEA";
          case SQLITE -> "BLOB";
        };
    StringBuilder create =
        new StringBuilder(
            "CREATE TABLE IF NOT EXISTS %s (\nregion_uuid %s NOT NULL,\n%s"
                .formatted(name, id, columns.replace("{bytes}", bytes)));
    List<String> statements = new ArrayList<>();
    for (String column : indexed) {
      if (mysql) {
        create.append(", INDEX %1$s_%2$s (region_uuid, %2$s)".formatted(name, column));
      } else {
        statements.add(
            "CREATE INDEX IF NOT EXISTS %1$s_%2$s ON %1$s (region_uuid, %2$s)"
                .formatted(name, column));
      }
    }
    statements.addFirst(create + (mysql ? ") ENGINE=InnoDB ROW_FORMAT=DYNAMIC" : ")"));
    return statements;
  }
}
