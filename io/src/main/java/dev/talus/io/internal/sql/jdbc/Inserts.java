package dev.talus.io.internal.sql.jdbc;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes many rows with one statement, since some drivers send a JDBC batch row by row. */
public final class Inserts {
  private static final int MAX_ROWS = 128;

  /** With every byte escaped, and with the longest ids, a statement then fits a 1 MiB packet. */
  private static final int MAX_BYTES = 300_000;

  private final Session session;
  private final String start;
  private final String row;
  private final String end;
  private final List<Object> values = new ArrayList<>();
  private int rows;
  private long bytes;

  /** A row replaces one that has the same key. Its values are the key's, and then the others. */
  public Inserts(Session session, String table, List<String> key, List<String> others) {
    this.session = session;
    this.start =
        "INSERT INTO %s (%s, %s) VALUES "
            .formatted(table, String.join(", ", key), String.join(", ", others));
    this.row = Session.parameters(key.size() + others.size());
    this.end = session.dialect().replacing(key, others);
  }

  /** The row reaches the database by the next {@link #flush} at the latest. */
  public void add(Object... columns) throws SQLException, IOException {
    long size = Session.size(columns);
    if (rows == MAX_ROWS || bytes + size > MAX_BYTES) {
      flush();
    }
    Collections.addAll(values, columns);
    rows++;
    bytes += size;
  }

  public void flush() throws SQLException, IOException {
    if (rows > 0) {
      session.update(
          start + String.join(",", Collections.nCopies(rows, row)) + end, values.toArray());
      values.clear();
      rows = 0;
      bytes = 0;
    }
  }
}
