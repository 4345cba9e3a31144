package dev.talus.io.internal.sql.town;

import static java.util.stream.Collectors.joining;

import dev.talus.io.internal.sql.jdbc.Inserts;
import dev.talus.io.internal.sql.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One region's rows of {@code terrain_placements}. Lists of ids are in order. */
public final class PlacementRows {
  /** For how many of the region's versions a removed placement keeps its row. */
  private static final int REMOVAL_VERSIONS = 1024;

  private static final int BATCH_IDS = 512;
  private static final String FROM = " FROM terrain_placements WHERE region_uuid = ?";
  private static final String NOT_REMOVED = " AND mesh_hash > ''";

  private final Session session;
  private final String region;
  private final Inserts inserts;

  public PlacementRows(Session session, String region) {
    this.session = session;
    this.region = region;
    this.inserts =
        new Inserts(
            session,
            "terrain_placements",
            List.of("region_uuid", "placement_id"),
            List.of("version", "mesh_hash", "data"));
  }

  /** Cuts a list into parts that one statement can take. */
  public static List<long[]> batches(long[] ids) {
    return IntStream.iterate(0, from -> from < ids.length, from -> from + BATCH_IDS)
        .mapToObj(from -> Arrays.copyOfRange(ids, from, Math.min(ids.length, from + BATCH_IDS)))
        .toList();
  }

  /** Those of a batch that have a row, by id. */
  public Map<Long, PlacementRow> read(long[] batch) throws SQLException, IOException {
    Map<Long, PlacementRow> rows = new HashMap<>();
    session.forEach(
        "SELECT placement_id, mesh_hash, data" + FROM + among(batch),
        row ->
            rows.put(
                row.getLong(1),
                new PlacementRow(row.getLong(1), row.getString(2), Session.bytes(row, "data"))),
        region);
    return rows;
  }

  private static String among(long[] batch) {
    return Arrays.stream(batch)
        .mapToObj(Long::toString)
        .collect(joining(",", " AND placement_id IN (", ")"));
  }

  /** The ids of all rows, removed or not. */
  public long[] all() throws SQLException, IOException {
    return ids("", region);
  }

  /** The ids of the placements that are there. */
  public long[] present() throws SQLException, IOException {
    return ids(NOT_REMOVED, region);
  }

  /** The id of any one of them. */
  public Optional<Long> anyPresent() throws SQLException, IOException {
    return Arrays.stream(ids(NOT_REMOVED + " LIMIT 1", region)).boxed().findFirst();
  }

  public long countPresent() throws SQLException, IOException {
    return number("SELECT COUNT(*)" + FROM + NOT_REMOVED);
  }

  public long[] writtenAfter(long version) throws SQLException, IOException {
    return ids(" AND version > ?", region, version);
  }

  /** The rows that the latest push to write any wrote. */
  public long[] writtenLast() throws SQLException, IOException {
    return writtenAfter(number("SELECT MAX(version)" + FROM) - 1);
  }

  public boolean anyUses(String meshHash) throws SQLException, IOException {
    return ids(" AND mesh_hash = ? LIMIT 1", region, meshHash).length > 0;
  }

  private long[] ids(String condition, Object... parameters) throws SQLException, IOException {
    LongStream.Builder ids = LongStream.builder();
    session.forEach(
        "SELECT placement_id" + FROM + condition, row -> ids.add(row.getLong(1)), parameters);
    return ids.build().sorted().toArray();
  }

  private long number(String select) throws SQLException, IOException {
    return session.list(select, row -> row.getLong(1), region).getFirst();
  }

  /** The row reaches the database by the next {@link #flush} at the latest. */
  public void write(PlacementRow row, long version) throws SQLException, IOException {
    inserts.add(region, row.id(), version, row.meshHash(), row.data());
  }

  public void flush() throws SQLException, IOException {
    inserts.flush();
  }

  /** Whether a region at a version still has a row for each removal after an earlier one. */
  public static boolean hasRemovalsBetween(long earlier, long version) {
    return version - earlier <= REMOVAL_VERSIONS;
  }

  /** Every new version must do this, since each looks at the rows of only one earlier version. */
  public void expireRemovals(long newVersion) throws SQLException, IOException {
    if (newVersion > REMOVAL_VERSIONS) {
      delete(ids(" AND version = ? AND mesh_hash = ''", region, newVersion - REMOVAL_VERSIONS));
    }
  }

  public void deleteAll() throws SQLException, IOException {
    delete(all());
  }

  /** In batches, so that no statement nears the time limit however large the town is. */
  private void delete(long[] ids) throws SQLException, IOException {
    for (long[] batch : batches(ids)) {
      session.update("DELETE" + FROM + among(batch), region);
    }
  }
}
