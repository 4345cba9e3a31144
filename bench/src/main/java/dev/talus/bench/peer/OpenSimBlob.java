package dev.talus.bench.peer;

import dev.talus.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.zip.GZIPOutputStream;

/**
 * OpenSimulator's save, which rounds a region's heights to millimetres, compresses them, deletes
 * the old row and inserts a new one.
 */
public final class OpenSimBlob implements AutoCloseable {
  private final Connection connection;

  /** Raises the server's packet size, which holds for connections made afterwards. */
  public OpenSimBlob(String url) throws SQLException {
    try (Connection first = DriverManager.getConnection(url);
        Statement statement = first.createStatement()) {
      statement.execute("SET GLOBAL max_allowed_packet = " + (1 << 30));
      statement.execute(
          "CREATE TABLE terrain (RegionUUID varchar(255), Revision int, Heightfield longblob)");
    }
    // The binary protocol spares it from escaping the blob.
    connection = DriverManager.getConnection(url + "&useServerPrepStmts=true");
  }

  public static byte[] compress(Snapshot snapshot) throws IOException {
    int size = snapshot.grid().columns();
    float[] heights = new float[size];
    byte[] line = new byte[size * Float.BYTES];
    ByteBuffer numbers = ByteBuffer.wrap(line).order(ByteOrder.LITTLE_ENDIAN);
    ByteArrayOutputStream blob = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(blob, line.length)) {
      numbers.putInt(size).putInt(size);
      out.write(line, 0, numbers.position());
      for (int j = 0; j < size; j++) {
        snapshot.getHeights(0, j, size, 1, heights);
        numbers.clear();
        for (float height : heights) {
          numbers.putFloat(Math.round(height * 1000) / 1000f);
        }
        out.write(line);
      }
    }
    return blob.toByteArray();
  }

  public void store(byte[] blob) throws SQLException {
    try (PreparedStatement delete =
            connection.prepareStatement("DELETE FROM terrain WHERE RegionUUID = 'noise'");
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO terrain VALUES ('noise', 23, ?)")) {
      delete.executeUpdate();
      insert.setBytes(1, blob);
      insert.executeUpdate();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
