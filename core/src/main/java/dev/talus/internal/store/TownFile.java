package dev.talus.internal.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.internal.town.Placed;
import dev.talus.internal.town.Pose;
import dev.talus.internal.town.Shape;
import dev.talus.internal.town.Town;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The placements of a town, little-endian.
 *
 * <pre>
 *  0  int32 CRC-32C of the rest
 *  4  int32 format version
 *  8  int64 next id
 * 16  int32 meshes, int32 placements
 * 24  the SHA-256 of each mesh, then for each placement:
 *     int64 id, int32 mesh, int32 flags; double x, y, z, turn, scale; its name as a {@link Text}
 * </pre>
 */
final class TownFile {
  private static final int FIXED_BYTES = 24;
  private static final int HASH_BYTES = 32;
  private static final int PLACEMENT_BYTES = 56;
  private static final int GROUND = 1;
  private static final int WALL = 2;

  private final ByteBuffer in;
  private final long nextId;
  private final int count;
  private final List<String> meshes = new ArrayList<>();

  TownFile(byte[] bytes, Path file) throws StoreException {
    if (bytes.length < FIXED_BYTES || storedChecksum(bytes) != checksum(bytes)) {
      throw StoreException.damaged(file, "it fails its checksum");
    }
    in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(Integer.BYTES);
    Header.requireKnown(in.getInt(), file);
    nextId = in.getLong();
    int meshCount = in.getInt();
    count = in.getInt();
    for (byte[] hash = new byte[HASH_BYTES]; meshes.size() < meshCount; ) {
      in.get(hash);
      meshes.add(HexFormat.of().formatHex(hash));
    }
  }

  static int storedChecksum(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getInt();
  }

  private static int checksum(byte[] bytes) {
    return Mappings.checksum(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
  }

  /** The hashes of the meshes that are placed. */
  List<String> meshes() {
    return meshes;
  }

  /** Reads the rest, given those meshes by hash. */
  Town town(Map<String, Shape> shapes) {
    List<Shape> numbered = meshes.stream().map(shapes::get).toList();
    SortedMap<Long, Placed> placements = new TreeMap<>();
    for (int n = 0; n < count; n++) {
      long id = in.getLong();
      Shape shape = numbered.get(in.getInt());
      int flags = in.getInt();
      Pose pose =
          new Pose(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
      placements.put(
          id, new Placed(shape, pose, (flags & GROUND) != 0, (flags & WALL) != 0, Text.get(in)));
    }
    return new Town(placements, nextId);
  }

  static byte[] encode(Town town) {
    Set<Shape> shapes = town.shapes();
    long length = FIXED_BYTES + (long) HASH_BYTES * shapes.size();
    for (Placed placed : town.placements().values()) {
      length += PLACEMENT_BYTES + Text.bytes(placed.name());
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(length)).order(LITTLE_ENDIAN);
    out.position(Integer.BYTES).putInt(Header.VERSION).putLong(town.nextId());
    out.putInt(shapes.size()).putInt(town.placements().size());
    Map<Shape, Integer> numbers = new HashMap<>();
    for (Shape shape : shapes) {
      numbers.put(shape, numbers.size());
      out.put(HexFormat.of().parseHex(shape.hash()));
    }
    town.placements()
        .forEach(
            (id, placed) -> {
              Pose pose = placed.pose();
              out.putLong(id).putInt(Objects.requireNonNull(numbers.get(placed.shape())));
              out.putInt((placed.ground() ? GROUND : 0) | (placed.wall() ? WALL : 0));
              out.putDouble(pose.x()).putDouble(pose.y()).putDouble(pose.z());
              Text.put(out.putDouble(pose.turn()).putDouble(pose.scale()), placed.name());
            });
    return out.putInt(0, checksum(out.array())).array();
  }
}
