package dev.talus.io.internal.sql;

import dev.talus.Cursor;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** One region's row of {@code terrain_regions}. */
record RegionTable(Session session, String region) {
  private static final String WHERE = " WHERE region_uuid = ?";

  /**
   * Keeps other pushes of the region out until the transaction ends, and returns its version. For a
   * new region that is 0, and a row is made that the caller must {@link #write}.
   */
  long lock() throws SQLException, IOException {
    String lock = session.lockClause("terrain_regions");
    String select = "SELECT format_version, version FROM terrain_regions" + WHERE + lock;
    List<Long> versions = session.list(select, this::version, region);
    if (!versions.isEmpty()) {
      return Math.max(1, versions.getFirst());
    }
    byte[] unset = {0};
    session.update(
        """
        INSERT INTO terrain_regions (region_uuid, format_version, version, source_world,
          source_revision, digest, grid, properties, header_crc, patch_list)
        VALUES (?, 0, 0, '', 0, 0, ?, ?, 0, ?)\
        """,
        region,
        unset,
        unset,
        unset);
    return 0;
  }

  RegionHeader read() throws SQLException, IOException {
    String select =
        "SELECT format_version, version, source_world, source_revision, digest, grid, properties,"
            + " header_crc FROM terrain_regions";
    try {
      return session.list(select + WHERE, this::header, region).stream()
          .findFirst()
          .orElseThrow(this::notFound);
    } catch (SQLException e) {
      if (session.dialect().meansNoTable(e)) {
        throw notFound();
      }
      throw e;
    }
  }

  private SqlRefusal notFound() {
    return new SqlRefusal(
        Reason.NOT_FOUND, "no region '%s' has been pushed to this database".formatted(region));
  }

  private long version(ResultSet row) throws SQLException, SqlRefusal {
    int format = row.getInt("format_version");
    if (format > RowFormat.VERSION) {
      throw new SqlRefusal(
          Reason.NEWER_FORMAT,
          "region '%s' has format %s, and this Talus knows only format %s: upgrade Talus"
              .formatted(region, format, RowFormat.VERSION));
    }
    return row.getLong("version");
  }

  private RegionHeader header(ResultSet row) throws SQLException, SqlRefusal {
    long version = version(row);
    RegionHeader header;
    try {
      UUID world = UUID.fromString(row.getString("source_world"));
      header =
          new RegionHeader(
              version,
              new Cursor(world, row.getLong("source_revision")),
              row.getLong("digest"),
              RegionHeader.grid(Session.bytes(row, "grid")),
              RegionHeader.properties(Session.bytes(row, "properties")));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException _) {
      throw SqlRefusal.damaged(region, "its row of terrain_regions cannot be read");
    }
    if (row.getInt("format_version") < 1 || header.checksum() != row.getLong("header_crc")) {
      throw SqlRefusal.damaged(region, "its row of terrain_regions fails its checksum");
    }
    return header;
  }

  PatchTable patches() {
    return new PatchTable(session, region);
  }

  void write(RegionHeader header) throws SQLException, IOException {
    session.update(
        "UPDATE terrain_regions SET format_version = ?, version = ?, source_world = ?,"
            + " source_revision = ?, digest = ?, grid = ?, properties = ?, header_crc = ?"
            + WHERE,
        RowFormat.VERSION,
        header.version(),
        header.source().world().toString(),
        header.source().revision(),
        header.digest(),
        header.gridBytes(),
        RegionHeader.propertyBytes(header.properties()),
        header.checksum(),
        region);
  }

  /** The patches that have a row, by which a lost row is told from ground never written. */
  PatchSet readList(Tiling tiling) throws SQLException, IOException {
    String select = "SELECT patch_list FROM terrain_regions" + WHERE;
    byte[] bytes = session.list(select, row -> Session.bytes(row, "patch_list"), region).getFirst();
    try {
      return PatchSet.decode(bytes, tiling);
    } catch (IOException _) {
      throw SqlRefusal.damaged(
          region, "the patch_list in its row of terrain_regions cannot be read");
    }
  }

  void writeList(PatchSet list) throws SQLException, IOException {
    session.update("UPDATE terrain_regions SET patch_list = ?" + WHERE, list.encode(), region);
  }
}
