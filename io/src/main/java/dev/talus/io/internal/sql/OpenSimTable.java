package dev.talus.io.internal.sql;

import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Progress;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** OpenSimulator's own table {@code terrain}, which has a blob for each region and no key. */
public final class OpenSimTable {
  private static final int LISTED_REGIONS = 10;

  /** Room in a packet for the statement around a blob. */
  private static final int STATEMENT_BYTES = 1024;

  private static final String OF_REGION = " WHERE {id} = ?";
  private static final String NEWEST =
      " FROM terrain"
          + OF_REGION
          + " AND \"Heightfield\" IS NOT NULL ORDER BY COALESCE(\"Revision\", 0) DESC LIMIT 1";

  private final Session session;

  public OpenSimTable(Session session) {
    this.session = session;
  }

  /** Only PostgreSQL has quoted names, and a type for UUIDs. */
  private String sql(String text) {
    return session.dialect == Dialect.POSTGRESQL
        ? text.replace("{id}", "CAST(\"RegionUUID\" AS text)").replace("{uuid}", "CAST(? AS uuid)")
        : text.replace("{id}", "RegionUUID").replace("{uuid}", "?").replace("\"", "");
  }

  public List<String> regions() throws SQLException, IOException {
    return session.reading(this::listRegions);
  }

  private List<String> listRegions() throws SQLException, IOException {
    try {
      return session.list(
          sql(
              "SELECT DISTINCT {id} FROM terrain WHERE \"RegionUUID\" IS NOT NULL"
                  + " AND \"Heightfield\" IS NOT NULL ORDER BY 1"),
          row -> row.getString(1));
    } catch (SQLException e) {
      if (session.dialect.meansNoTable(e)) {
        throw new Refusal(
            Refusal.Kind.NOT_FOUND,
            "this database has no table called terrain, so it is not OpenSimulator's");
      }
      throw e;
    }
  }

  public Outcome migrate(String region, Path directory, Progress progress)
      throws SQLException, IOException {
    return session.reading(
        () -> {
          List<String> regions = listRegions();
          return session
              .list(
                  sql("SELECT \"Revision\", \"Heightfield\"" + NEWEST),
                  row -> load(region, row.getLong(1), row.getBinaryStream(2), directory, progress),
                  region)
              .stream()
              .findFirst()
              .orElseThrow(() -> notFound(region, regions));
        });
  }

  private static Refusal notFound(String region, List<String> regions) {
    String some = String.join(", ", regions.subList(0, Math.min(regions.size(), LISTED_REGIONS)));
    return new Refusal(
        Refusal.Kind.NOT_FOUND,
        "OpenSimulator's terrain table has no region '%s'; it has %s%s"
            .formatted(
                region,
                regions.isEmpty() ? "none" : some,
                regions.size() > LISTED_REGIONS ? " and more" : ""));
  }

  private static Outcome load(
      String region, long revision, @Nullable InputStream blob, Path directory, Progress progress)
      throws SQLException, Refusal {
    AtomicLong gaps = new AtomicLong();
    try {
      BlobReader reader =
          new BlobReader(revision, blob == null ? InputStream.nullInputStream() : blob);
      Edits.create(
          directory,
          reader.grid(),
          edit -> {
            gaps.set(reader.copyTo(edit, progress));
            edit.setProperty("region", region);
          });
      List<String> notes =
          gaps.get() == 0
              ? List.of()
              : List.of("samples that are not finite have no data: " + gaps.get());
      return new Outcome(true, 0, 1, patchesOf(reader.grid()), notes);
    } catch (IOException e) {
      throw new Refusal(
          Refusal.Kind.DAMAGED,
          "the revision %s blob of region '%s' is damaged: %s"
              .formatted(
                  revision, region, e instanceof EOFException ? "it ends early" : e.getMessage()));
    }
  }

  private static long patchesOf(Grid grid) {
    return (long) Math.ceilDiv(grid.columns(), Patch.SIDE) * Math.ceilDiv(grid.rows(), Patch.SIDE);
  }

  public Outcome writeBack(String region, Snapshot snapshot, boolean force, Progress progress)
      throws SQLException, IOException {
    Grid grid = snapshot.grid();
    BlobWriter.checkGrid(grid);
    boolean known = regions().contains(region);
    if (known && !force) {
      checkSize(region, grid);
    }
    Path file = Files.createTempFile("talus-blob", ".gz");
    try {
      List<String> notes = BlobWriter.write(snapshot, Files.newOutputStream(file), progress);
      if (!known) {
        notes.add("OpenSimulator's table had no region '%s', so it was added".formatted(region));
      }
      try (InputStream blob = Files.newInputStream(file)) {
        Session.Stream stream = new Session.Stream(blob, Math.toIntExact(Files.size(file)));
        return session.writing(
            () -> {
              store(region, stream);
              return new Outcome(true, 0, snapshot.revision(), patchesOf(grid), notes);
            });
      }
    } finally {
      Files.delete(file);
    }
  }

  /** OpenSimulator reads a blob of the wrong size as scrambled ground, and says nothing. */
  private void checkSize(String region, Grid grid) throws SQLException, IOException {
    String select = sql("SELECT \"Revision\", SUBSTR(\"Heightfield\", 1, 4096) AS head" + NEWEST);
    for (Grid old : session.reading(() -> session.list(select, row -> gridOr(grid, row), region))) {
      if (old.columns() != grid.columns() || old.rows() != grid.rows()) {
        throw new Refusal(
            Refusal.Kind.CONFLICT,
            ("OpenSimulator's region '%s' has %s x %s samples and this world %s x %s;"
                    + " a forced write-back replaces it")
                .formatted(region, old.columns(), old.rows(), grid.columns(), grid.rows()));
      }
    }
  }

  /** A damaged blob has no size to keep to. */
  private static Grid gridOr(Grid ifDamaged, ResultSet row) throws SQLException {
    try {
      InputStream head = new ByteArrayInputStream(RegionTable.bytes(row, "head"));
      return new BlobReader(row.getLong(1), head).grid();
    } catch (IOException _) {
      return ifDamaged;
    }
  }

  /** Old installations keep the table in MyISAM, which cannot roll back: so delete last. */
  private void store(String region, Session.Stream blob) throws SQLException, IOException {
    checkPacket(blob.length());
    String ofRevision = OF_REGION + " AND \"Revision\" = " + BlobReader.GZIPPED_FLOATS;
    String lock = session.lockClause("terrain");
    if (session.list(sql("SELECT 1 FROM terrain" + ofRevision + lock), _ -> 1, region).isEmpty()) {
      session.update(
          sql(
              "INSERT INTO terrain (\"Heightfield\", \"RegionUUID\", \"Revision\")"
                  + " VALUES (?, {uuid}, ?)"),
          blob,
          region,
          BlobReader.GZIPPED_FLOATS);
    } else {
      session.update(sql("UPDATE terrain SET \"Heightfield\" = ?" + ofRevision), blob, region);
    }
    session.update(
        sql("DELETE FROM terrain" + OF_REGION + " AND COALESCE(\"Revision\", 0) <> ?"),
        region,
        BlobReader.GZIPPED_FLOATS);
  }

  /** The server would only hang up. */
  private void checkPacket(int length) throws SQLException, IOException {
    if (session.dialect == Dialect.MYSQL) {
      long limit = session.list("SELECT @@max_allowed_packet", row -> row.getLong(1)).getFirst();
      // A driver may escape 4 byte values of the 256.
      if (length + length / 32L + STATEMENT_BYTES > limit) {
        throw new Refusal(
            Refusal.Kind.UNSUITABLE,
            ("the blob takes %s bytes and the server's max_allowed_packet is %s:"
                    + " raise it to twice the blob's size")
                .formatted(length, limit));
      }
    }
  }
}
