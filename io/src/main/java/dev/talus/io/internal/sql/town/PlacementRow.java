package dev.talus.io.internal.sql.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Box;
import dev.talus.Encoding;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.Terrain;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A row of {@code terrain_placements}: a placement, or the record that one was removed. {@code
 * docs/internals/sql.md} has the layout.
 */
public final class PlacementRow {
  /** The checksum and the bounds come first. */
  private static final int CONTENT_START = Integer.BYTES + 4 * Double.BYTES;

  /** Of a row with a turn and no name. */
  private static final int SHORTEST = CONTENT_START + 2 + Integer.BYTES + 7 * Double.BYTES;

  private final long id;
  private final String meshHash;
  private final byte[] data;

  PlacementRow(long id, String meshHash, byte[] data) {
    this.id = id;
    this.meshHash = meshHash;
    this.data = data;
  }

  /** The row that says what a world has under an id. */
  public static PlacementRow in(Terrain world, long id) {
    return world
        .placement(id)
        .map(placement -> sealed(id, placement.mesh().hash(), encode(placement)))
        .orElseGet(() -> sealed(id, "", new byte[Integer.BYTES]));
  }

  private static PlacementRow sealed(long id, String meshHash, byte[] data) {
    PlacementRow row = new PlacementRow(id, meshHash, data);
    wrap(data).putInt(row.checksum());
    return row;
  }

  private static byte[] encode(Placement placement) {
    byte[] content = Encoding.of(placement);
    byte[] data = new byte[CONTENT_START + content.length];
    Box bounds = placement.bounds();
    wrap(data)
        .position(Integer.BYTES)
        .putDouble(bounds.minX())
        .putDouble(bounds.minY())
        .putDouble(bounds.maxX())
        .putDouble(bounds.maxY())
        .put(content);
    return data;
  }

  /** Of a sound row that is not removed. */
  public Placement placementOf(Mesh mesh) {
    return Encoding.placement(Arrays.copyOfRange(data, CONTENT_START, data.length), mesh);
  }

  /** Of a sound row that is not removed: everything above and below the placement's bounds. */
  public Box footprint() {
    ByteBuffer in = wrap(data).position(Integer.BYTES);
    return Box.of(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
  }

  public long id() {
    return id;
  }

  /** Empty if the placement is removed. */
  public String meshHash() {
    return meshHash;
  }

  byte[] data() {
    return data.clone();
  }

  public boolean isRemoved() {
    return meshHash.isEmpty();
  }

  public boolean isSound() {
    return (isRemoved() ? data.length == Integer.BYTES : data.length >= SHORTEST)
        && wrap(data).getInt() == checksum();
  }

  /**
   * What a sound row adds to the town's digest, which also tells it from other rows. It leaves out
   * the bounds, which another version of Talus may round otherwise.
   */
  public long term() {
    if (isRemoved()) {
      return 0;
    }
    MessageDigest sha = sha256();
    sha.update(key());
    sha.update(data, CONTENT_START, data.length - CONTENT_START);
    return wrap(sha.digest()).getLong();
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("every JVM has SHA-256", e);
    }
  }

  private int checksum() {
    CRC32C crc = new CRC32C();
    crc.update(key());
    crc.update(data, Integer.BYTES, data.length - Integer.BYTES);
    return (int) crc.getValue();
  }

  private byte[] key() {
    byte[] hash = meshHash.getBytes(UTF_8);
    byte[] key = new byte[Long.BYTES + hash.length];
    wrap(key).putLong(id).put(hash);
    return key;
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
