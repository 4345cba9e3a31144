package dev.talus.internal.store;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Collision;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TriangleMesh;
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
 *     int64 id, int32 mesh, int32 flags; double x, y, z, turn, scale; its name as a {@link StoredText}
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

  TownFile(byte[] bytes, Path file) {
    if (bytes.length < FIXED_BYTES || storedChecksum(bytes) != checksum(bytes)) {
      throw Failures.damaged(file, "it fails its checksum");
    }
    in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(Integer.BYTES);
    WorldHeader.requireKnown(in.getInt(), file);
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
    return Checksums.crc32c(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
  }

  /** The hashes of the meshes that are placed. */
  List<String> meshes() {
    return meshes;
  }

  /** Reads the rest, given those meshes by hash. */
  Town town(Map<String, TriangleMesh> shapes) {
    List<TriangleMesh> numbered = meshes.stream().map(shapes::get).toList();
    SortedMap<Long, PlacedMesh> placements = new TreeMap<>();
    for (int n = 0; n < count; n++) {
      long id = in.getLong();
      TriangleMesh shape = numbered.get(in.getInt());
      int flags = in.getInt();
      Transform transform =
          new Transform(
              in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
      placements.put(id, new PlacedMesh(shape, transform, collision(flags), StoredText.get(in)));
    }
    return new Town(placements, nextId);
  }

  static byte[] encode(Town town) {
    Set<TriangleMesh> shapes = town.meshes();
    long length = FIXED_BYTES + (long) HASH_BYTES * shapes.size();
    for (PlacedMesh placed : town.placements().values()) {
      length += PLACEMENT_BYTES + StoredText.bytes(placed.name());
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(length)).order(LITTLE_ENDIAN);
    out.position(Integer.BYTES).putInt(WorldHeader.VERSION).putLong(town.nextId());
    out.putInt(shapes.size()).putInt(town.placements().size());
    Map<TriangleMesh, Integer> numbers = new HashMap<>();
    for (TriangleMesh shape : shapes) {
      numbers.put(shape, numbers.size());
      out.put(HexFormat.of().parseHex(shape.hash()));
    }
    town.placements()
        .forEach(
            (id, placed) -> {
              Transform transform = placed.transform();
              out.putLong(id).putInt(Objects.requireNonNull(numbers.get(placed.mesh())));
              out.putInt((placed.isGround() ? GROUND : 0) | (placed.isWall() ? WALL : 0));
              out.putDouble(transform.x()).putDouble(transform.y()).putDouble(transform.z());
              StoredText.put(
                  out.putDouble(transform.turn()).putDouble(transform.scale()), placed.name());
            });
    return out.putInt(0, checksum(out.array())).array();
  }

  private static Collision collision(int flags) {
    return flags == GROUND ? Collision.GROUND : flags == WALL ? Collision.WALL : Collision.BOTH;
  }
}
