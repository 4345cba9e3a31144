package dev.talus.io.internal.sql.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Encoding;
import dev.talus.Mesh;
import dev.talus.io.internal.sql.jdbc.Inserts;
import dev.talus.io.internal.sql.jdbc.Session;
import dev.talus.io.internal.sql.jdbc.SqlRefusal;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** One region's rows of {@code terrain_meshes}: each mesh once, in chunks that fit a packet. */
public final class MeshRows {
  private static final int CHUNK_BYTES = 256 * 1024;
  private static final int CHUNKS_DELETED_AT_ONCE = 64;
  private static final int COUNTS_BYTES = 2 * Integer.BYTES;
  private static final int MAX_COUNT = 1 << 24;
  private static final String FROM = " FROM terrain_meshes WHERE region_uuid = ?";
  private static final String ONE_MESH = FROM + " AND mesh_hash = ?";

  private final Session session;
  private final String region;
  private final Inserts inserts;

  public MeshRows(Session session, String region) {
    this.session = session;
    this.region = region;
    this.inserts =
        new Inserts(
            session,
            "terrain_meshes",
            List.of("region_uuid", "mesh_hash", "chunk"),
            List.of("data"));
  }

  /** The hashes of all meshes that have a row. */
  public List<String> all() throws SQLException, IOException {
    return session.list("SELECT DISTINCT mesh_hash" + FROM, row -> row.getString(1), region);
  }

  /** Those of a few hundred meshes that have a row. */
  public Set<String> stored(Collection<String> hashes) throws SQLException, IOException {
    if (hashes.isEmpty()) {
      return Set.of();
    }
    return new HashSet<>(
        session.list(
            "SELECT mesh_hash"
                + FROM
                + " AND chunk = 0 AND mesh_hash IN "
                + Session.parameters(hashes.size()),
            row -> row.getString(1),
            Stream.concat(Stream.of(region), hashes.stream()).toArray()));
  }

  /** Refuses a mesh that is not whole, naming the row. */
  public Mesh read(String hash) throws SQLException, IOException {
    byte[] bytes = bytes(hash);
    try {
      Mesh mesh = Encoding.mesh(bytes);
      if (mesh.hash().equals(hash)) {
        return mesh;
      }
    } catch (IllegalArgumentException _) {
      // Bytes that make no mesh are not this one's either.
    }
    throw SqlRefusal.damaged(
        region, "the rows of terrain_meshes with mesh_hash " + hash + " hold another mesh");
  }

  public boolean isSound(String hash) throws SQLException, IOException {
    try {
      var _ = read(hash);
      return true;
    } catch (SqlRefusal _) {
      return false;
    }
  }

  private byte[] bytes(String hash) throws SQLException, IOException {
    ByteBuffer first = chunk(hash, 0);
    int length = length(first);
    if (length < 0) {
      throw damaged(hash, 0, "cannot be read");
    }
    byte[] bytes = new byte[length];
    for (int number = 0, at = 0; at < length; number++, at += CHUNK_BYTES) {
      ByteBuffer chunk = number == 0 ? first : chunk(hash, number);
      if (chunk.remaining() != Math.min(CHUNK_BYTES, length - at)) {
        throw damaged(hash, number, "has the wrong length");
      }
      chunk.get(bytes, at, chunk.remaining());
    }
    return bytes;
  }

  /** The length of the mesh whose counts of vertices and triangles come next, or -1 if none can. */
  private static int length(ByteBuffer in) {
    if (in.remaining() < COUNTS_BYTES) {
      return -1;
    }
    int vertices = in.getInt(in.position());
    int triangles = in.getInt(in.position() + Integer.BYTES);
    return Math.min(vertices, triangles) < 0 || Math.max(vertices, triangles) > MAX_COUNT
        ? -1
        : COUNTS_BYTES + 3 * Double.BYTES * vertices + 4 * Integer.BYTES * triangles;
  }

  private ByteBuffer chunk(String hash, int number) throws SQLException, IOException {
    List<byte[]> rows =
        session.list(
            "SELECT data" + ONE_MESH + " AND chunk = ?",
            row -> Session.bytes(row, "data"),
            region,
            hash,
            number);
    if (rows.isEmpty()) {
      throw damaged(hash, number, "is missing");
    }
    byte[] data = rows.getFirst();
    ByteBuffer in = ByteBuffer.wrap(data).order(LITTLE_ENDIAN);
    if (data.length < Integer.BYTES || in.getInt() != checksum(hash, number, data)) {
      throw damaged(hash, number, "fails its checksum");
    }
    return in;
  }

  private SqlRefusal damaged(String hash, int number, String what) {
    return SqlRefusal.damaged(
        region,
        "the row of terrain_meshes with mesh_hash %s and chunk %s %s"
            .formatted(hash, number, what));
  }

  private static int checksum(String hash, int number, byte[] data) {
    CRC32C crc = new CRC32C();
    crc.update(hash.getBytes(UTF_8));
    crc.update(ByteBuffer.allocate(Integer.BYTES).order(LITTLE_ENDIAN).putInt(0, number));
    crc.update(data, Integer.BYTES, data.length - Integer.BYTES);
    return (int) crc.getValue();
  }

  /** The rows reach the database by the next {@link #flush} at the latest. */
  public void write(String hash, Mesh mesh) throws SQLException, IOException {
    byte[] bytes = Encoding.of(mesh);
    for (int number = 0, at = 0; at < bytes.length; number++, at += CHUNK_BYTES) {
      byte[] data = new byte[Integer.BYTES + Math.min(CHUNK_BYTES, bytes.length - at)];
      System.arraycopy(bytes, at, data, Integer.BYTES, data.length - Integer.BYTES);
      ByteBuffer.wrap(data).order(LITTLE_ENDIAN).putInt(checksum(hash, number, data));
      inserts.add(region, hash, number, data);
    }
  }

  public void flush() throws SQLException, IOException {
    inserts.flush();
  }

  /** In parts, so that no statement nears the time limit however large the mesh is. */
  public void delete(String hash) throws SQLException, IOException {
    List<Integer> chunks =
        session.list(
            "SELECT chunk" + ONE_MESH + " ORDER BY chunk", row -> row.getInt(1), region, hash);
    for (int from = 0; from < chunks.size(); from += CHUNKS_DELETED_AT_ONCE) {
      int last = chunks.get(Math.min(chunks.size(), from + CHUNKS_DELETED_AT_ONCE) - 1);
      session.update("DELETE" + ONE_MESH + " AND chunk <= ?", region, hash, last);
    }
  }
}
