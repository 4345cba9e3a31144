package dev.talus.io.internal.sql;

import static java.util.stream.Collectors.joining;

import dev.talus.io.internal.sql.jdbc.Inserts;
import dev.talus.io.internal.sql.jdbc.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One region's rows of {@code terrain_patches}. */
final class PatchTable {
  private static final String FROM = " FROM terrain_patches WHERE region_uuid = ?";

  private final Session session;
  private final String region;
  private final Inserts inserts;

  PatchTable(Session session, String region) {
    this.session = session;
    this.region = region;
    this.inserts =
        new Inserts(
            session,
            "terrain_patches",
            List.of("region_uuid", "y_pos", "x_pos"),
            List.of("version", "data"));
  }

  /** The data of those patches of a strip that have a row, by x. */
  Map<Integer, byte[]> read(PatchSet.Strip strip) throws SQLException, IOException {
    int[] xs = strip.xs();
    int last = xs[xs.length - 1];
    String choice =
        last - xs[0] + 1 == xs.length
            ? ""
            : Arrays.stream(xs)
                .mapToObj(Integer::toString)
                .collect(joining(",", " AND x_pos IN (", ")"));
    Map<Integer, byte[]> rows = new HashMap<>();
    session.forEach(
        "SELECT x_pos, data" + FROM + " AND y_pos = ? AND x_pos BETWEEN ? AND ?" + choice,
        row -> rows.put(row.getInt("x_pos"), Session.bytes(row, "data")),
        region,
        strip.y(),
        xs[0],
        last);
    return rows;
  }

  /** The patches that pass a test among those written by later versions. */
  PatchSet writtenAfter(long version, PatchSet.Test test) throws SQLException, IOException {
    PatchSet set = new PatchSet();
    session.forEach(
        "SELECT x_pos, y_pos" + FROM + " AND version > ?",
        row -> {
          if (test.holds(row.getInt(1), row.getInt(2))) {
            set.add(row.getInt(1), row.getInt(2));
          }
        },
        region,
        version);
    return set;
  }

  /** The patches that the latest push to write any wrote. */
  PatchSet writtenLast() throws SQLException, IOException {
    long last =
        session.list("SELECT MAX(version)" + FROM, row -> row.getLong(1), region).getFirst();
    return writtenAfter(last - 1, (_, _) -> true);
  }

  long count(Tiling.Span span) throws SQLException, IOException {
    return session
        .list(
            "SELECT COUNT(*)" + FROM + " AND y_pos BETWEEN ? AND ? AND x_pos BETWEEN ? AND ?",
            row -> row.getLong(1),
            region,
            span.y0(),
            span.y1(),
            span.x0(),
            span.x1())
        .getFirst();
  }

  /** The row reaches the database by the next {@link #flush} at the latest. */
  void write(int x, int y, long version, byte[] data) throws SQLException, IOException {
    inserts.add(region, y, x, version, data);
  }

  void flush() throws SQLException, IOException {
    inserts.flush();
  }

  /** In bands, so that no statement nears the time limit however large the region is. */
  void deleteAll() throws SQLException, IOException {
    for (int y : session.list("SELECT DISTINCT y_pos" + FROM, row -> row.getInt(1), region)) {
      session.update("DELETE" + FROM + " AND y_pos = ?", region, y);
    }
  }
}
