package dev.talus.io.internal.sql.opensim;

import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.Spool;
import dev.talus.io.internal.sql.jdbc.Dialect;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The table {@code terrain} or {@code bakedterrain}. Both have the same columns, and no key. */
record BlobTable(Session session, String name) {
  /** Room in a packet for the statement around a blob. */
  private static final int STATEMENT_BYTES = 1024;

  private static final String OF_REGION = " WHERE {id} = ?";

  /** Only PostgreSQL has quoted names, and a type for UUIDs. */
  private String sql(String template) {
    String text = template.replace("{table}", name);
    return session.dialect() == Dialect.POSTGRESQL
        ? text.replace("{id}", "CAST(\"RegionUUID\" AS text)").replace("{uuid}", "CAST(? AS uuid)")
        : text.replace("{id}", "RegionUUID").replace("{uuid}", "?").replace("\"", "");
  }

  List<String> regions() throws SQLException, IOException {
    return session.list(
        sql(
            "SELECT DISTINCT {id} FROM {table} WHERE \"RegionUUID\" IS NOT NULL"
                + " AND \"Heightfield\" IS NOT NULL ORDER BY 1"),
        row -> row.getString(1));
  }

  /** Keeps other writers from the region's rows until the transaction ends. */
  void lock(String region) throws SQLException, IOException {
    String lock = session.lockClause(name);
    session.forEach(sql("SELECT 1 FROM {table}" + OF_REGION + lock), _ -> {}, region);
  }

  /** Copies the blob that OpenSimulator would load, and returns its {@code Revision}, if any. */
  Optional<Long> fetch(String region, Spool blob) throws SQLException, IOException {
    String select =
        "SELECT \"Revision\", \"Heightfield\" FROM {table}"
            + OF_REGION
            + " AND \"Heightfield\" IS NOT NULL ORDER BY COALESCE(\"Revision\", 0) DESC LIMIT 1";
    Session.RowReader<Long> copy =
        row -> {
          long revision = row.getLong(1);
          InputStream bytes = row.getBinaryStream(2);
          if (bytes != null) {
            bytes.transferTo(blob);
          }
          return revision;
        };
    return session.list(sql(select), copy, region).stream().findFirst();
  }

  /** Old installations keep the table in MyISAM, which cannot roll back: so delete last. */
  void store(String region, Spool spool) throws SQLException, IOException {
    Session.Stream blob = new Session.Stream(spool.read(), Math.toIntExact(spool.size()));
    checkPacket(blob.length());
    String ofRevision = OF_REGION + " AND \"Revision\" = " + BlobReader.GZIPPED_FLOATS;
    if (session.list(sql("SELECT 1 FROM {table}" + ofRevision), _ -> 1, region).isEmpty()) {
      session.update(
          sql(
              "INSERT INTO {table} (\"Heightfield\", \"RegionUUID\", \"Revision\")"
                  + " VALUES (?, {uuid}, ?)"),
          blob,
          region,
          BlobReader.GZIPPED_FLOATS);
    } else {
      session.update(sql("UPDATE {table} SET \"Heightfield\" = ?" + ofRevision), blob, region);
    }
    session.update(
        sql("DELETE FROM {table}" + OF_REGION + " AND COALESCE(\"Revision\", 0) <> ?"),
        region,
        BlobReader.GZIPPED_FLOATS);
  }

  /** The server would only hang up. */
  private void checkPacket(int length) throws SQLException, IOException {
    if (session.dialect() == Dialect.MYSQL) {
      long limit = session.list("SELECT @@max_allowed_packet", row -> row.getLong(1)).getFirst();
      // A driver may escape 4 byte values of the 256.
      if (length + length / 32L + STATEMENT_BYTES > limit) {
        throw new SqlRefusal(
            Reason.UNSUITABLE,
            ("the blob takes %s bytes and the server's max_allowed_packet is %s:"
                    + " raise it to twice the blob's size")
                .formatted(length, limit));
      }
    }
  }
}
