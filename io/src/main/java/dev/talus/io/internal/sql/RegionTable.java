package dev.talus.io.internal.sql;

import dev.talus.Cursor;
import dev.talus.Encoding;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.sql.jdbc.Inserts;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import dev.talus.io.internal.sql.town.MeshRows;
import dev.talus.io.internal.sql.town.PlacementRows;
import dev.talus.io.internal.sql.town.TownSummary;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** One region's rows of {@code terrain_regions} and {@code terrain_towns}. */
record RegionTable(Session session, String region) {
  private static final String WHERE = " WHERE region_uuid = ?";

  /** What a region's row says of itself. Both are 0 for a new region. */
  record Stamp(int format, long version) {}

  private record Stored(RegionHeader header, int format, long checksum) {}

  /**
   * Keeps other pushes of the region out until the transaction ends. For a new region a row is made
   * that the caller must {@link #write}.
   */
  Stamp lock() throws SQLException, IOException {
    String lock = session.lockClause("terrain_regions");
    String select = "SELECT format_version, version FROM terrain_regions" + WHERE + lock;
    List<Stamp> stamps =
        session.list(
            select, row -> new Stamp(format(row), Math.max(1, row.getLong("version"))), region);
    if (!stamps.isEmpty()) {
      return stamps.getFirst();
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
    return new Stamp(0, 0);
  }

  RegionHeader read() throws SQLException, IOException {
    Stored stored = readRow();
    RegionHeader header =
        stored.format() == RegionHeader.TOWN_FORMAT
            ? stored.header().withTown(readTown())
            : stored.header();
    if (stored.format() < 1 || header.checksum() != stored.checksum()) {
      throw SqlRefusal.damaged(
          region,
          "its row of %sterrain_regions fails its checksum"
              .formatted(header.town() == null ? "" : "terrain_towns or "));
    }
    return header;
  }

  private TownSummary readTown() throws SQLException, IOException {
    return session
        .list(
            "SELECT placements, id_sum, digest, last_id FROM terrain_towns" + WHERE,
            row -> new TownSummary(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4)),
            region)
        .stream()
        .findFirst()
        .orElseThrow(() -> SqlRefusal.damaged(region, "its row of terrain_towns is missing"));
  }

  private Stored readRow() throws SQLException, IOException {
    String select =
        "SELECT format_version, version, source_world, source_revision, digest, grid, properties,"
            + " header_crc FROM terrain_regions";
    try {
      return session.list(select + WHERE, this::stored, region).stream()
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

  private int format(ResultSet row) throws SQLException, SqlRefusal {
    int format = row.getInt("format_version");
    if (format > RegionHeader.TOWN_FORMAT) {
      throw new SqlRefusal(
          Reason.NEWER_FORMAT,
          "region '%s' has format %s, and this Talus knows only formats up to %s: upgrade Talus"
              .formatted(region, format, RegionHeader.TOWN_FORMAT));
    }
    return format;
  }

  private Stored stored(ResultSet row) throws SQLException, SqlRefusal {
    int format = format(row);
    try {
      UUID world = UUID.fromString(row.getString("source_world"));
      RegionHeader header =
          new RegionHeader(
              row.getLong("version"),
              new Cursor(world, row.getLong("source_revision")),
              row.getLong("digest"),
              Encoding.grid(Session.bytes(row, "grid")),
              Encoding.properties(Session.bytes(row, "properties")),
              null);
      return new Stored(header, format, row.getLong("header_crc"));
    } catch (IllegalArgumentException _) {
      throw SqlRefusal.damaged(region, "its row of terrain_regions cannot be read");
    }
  }

  PlacementRows placements() {
    return new PlacementRows(session, region);
  }

  MeshRows meshes() {
    return new MeshRows(session, region);
  }

  /** Fails if a table of the town is missing. */
  void deleteTown() throws SQLException, IOException {
    session.update("DELETE FROM terrain_towns" + WHERE, region);
    for (String hash : meshes().all()) {
      meshes().delete(hash);
    }
    placements().deleteAll();
  }

  void writeTown(TownSummary town) throws SQLException, IOException {
    Inserts row =
        new Inserts(
            session,
            "terrain_towns",
            List.of("region_uuid"),
            List.of("placements", "id_sum", "digest", "last_id"));
    row.add(region, town.placements(), town.idSum(), town.digest(), town.lastId());
    row.flush();
  }

  PatchTable patches() {
    return new PatchTable(session, region);
  }

  void write(RegionHeader header) throws SQLException, IOException {
    session.update(
        "UPDATE terrain_regions SET format_version = ?, version = ?, source_world = ?,"
            + " source_revision = ?, digest = ?, grid = ?, properties = ?, header_crc = ?"
            + WHERE,
        header.format(),
        header.version(),
        header.source().world().toString(),
        header.source().revision(),
        header.digest(),
        Encoding.of(header.grid()),
        Encoding.of(header.properties()),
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
