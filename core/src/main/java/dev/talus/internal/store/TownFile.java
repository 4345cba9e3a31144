package dev.talus.internal.store;

import dev.talus.internal.town.Placed;
import dev.talus.internal.town.Pose;
import dev.talus.internal.town.Shape;
import dev.talus.internal.town.Town;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The placements of a town, in the big-endian forms of {@link java.io.DataOutput}.
 *
 * <pre>
 * int32 CRC-32C of the rest
 * int32 meshes, and the hash of each as UTF
 * int64 next id, int32 placements, and for each:
 *     int64 id, int32 mesh; double x, y, z, turn, scale; boolean ground, wall; UTF name
 * </pre>
 */
final class TownFile {
  private final DataInputStream in;
  private final List<String> meshes = new ArrayList<>();

  TownFile(byte[] bytes, Path file) throws IOException {
    if (bytes.length < Integer.BYTES || storedChecksum(bytes) != checksum(bytes)) {
      throw StoreException.damaged(file, "it fails its checksum");
    }
    in = new DataInputStream(new ByteArrayInputStream(bytes, Integer.BYTES, bytes.length));
    for (int count = in.readInt(); count > 0; count--) {
      meshes.add(in.readUTF());
    }
  }

  static int storedChecksum(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getInt();
  }

  private static int checksum(byte[] bytes) {
    return Mappings.checksum(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
  }

  /** The hashes of the meshes that are placed. */
  List<String> meshes() {
    return meshes;
  }

  /** Reads the rest, given those meshes by hash. */
  Town town(Map<String, Shape> shapes) throws IOException {
    long nextId = in.readLong();
    List<Shape> numbered = meshes.stream().map(shapes::get).toList();
    SortedMap<Long, Placed> placements = new TreeMap<>();
    for (int count = in.readInt(); count > 0; count--) {
      long id = in.readLong();
      Shape shape = numbered.get(in.readInt());
      Pose pose =
          new Pose(
              in.readDouble(), in.readDouble(), in.readDouble(), in.readDouble(), in.readDouble());
      placements.put(id, new Placed(shape, pose, in.readBoolean(), in.readBoolean(), in.readUTF()));
    }
    return new Town(placements, nextId);
  }

  static byte[] encode(Town town) throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(buffer);
    out.writeInt(0);
    Map<Shape, Integer> numbers = new HashMap<>();
    out.writeInt(town.shapes().size());
    for (Shape shape : town.shapes()) {
      numbers.put(shape, numbers.size());
      out.writeUTF(shape.hash());
    }
    out.writeLong(town.nextId());
    out.writeInt(town.placements().size());
    for (Map.Entry<Long, Placed> entry : town.placements().entrySet()) {
      Placed placed = entry.getValue();
      Pose pose = placed.pose();
      out.writeLong(entry.getKey());
      out.writeInt(Objects.requireNonNull(numbers.get(placed.shape())));
      for (double number : new double[] {pose.x(), pose.y(), pose.z(), pose.turn(), pose.scale()}) {
        out.writeDouble(number);
      }
      out.writeBoolean(placed.ground());
      out.writeBoolean(placed.wall());
      out.writeUTF(placed.name());
    }
    byte[] bytes = buffer.toByteArray();
    return ByteBuffer.wrap(bytes).putInt(checksum(bytes)).array();
  }
}
