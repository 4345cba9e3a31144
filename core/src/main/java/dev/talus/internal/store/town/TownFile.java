package dev.talus.internal.store.town;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.Box;
import dev.talus.Collision;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Rotation;
import dev.talus.internal.store.file.Checksums;
import dev.talus.internal.store.file.Failures;
import dev.talus.internal.store.file.StoredText;
import dev.talus.internal.town.History;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.TableBuilder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;

/**
 * One table of a town, little-endian. A file of format 1 is a whole town with upright placements,
 * and lacks what is marked with a star.
 *
 * <pre>
 * int32 CRC-32C of the rest, int32 format version, int64 next id
 * int32 meshes, int32 placements, *int32 removed ids, *int32 older tables
 * *int64 the last revision whose removed ids have been forgotten
 * *each older table: int32 checksum, int64 revision
 * each mesh: its SHA-256, *int64 first revision, *int32 parts, *6 doubles for each part's box
 * each placement: int64 id, int32 mesh, int32 flags, *int32 layers, *int64 placed, *int64 changed,
 *     *int64 revision of its last change of mesh if it has had one,
 *     double x, y, z, a turn or a quaternion, one scale or three, its name as a {@link StoredText}
 * *each removed id: int64 id, int64 placed, int64 removed
 * </pre>
 */
final class TownFile {
  private static final int VERSION = 2;
  private static final int FIXED_BYTES = 24;
  private static final int HASH_BYTES = 32;
  private static final int BOX_BYTES = 6 * Double.BYTES;

  /** With a turn and one scale, and without the name. */
  private static final int PLACEMENT_BYTES = 76;

  private static final int GROUND = 1;
  private static final int WALL = 2;
  private static final int QUATERNION = 4;
  private static final int THREE_SCALES = 8;
  private static final int MESH_CHANGED = 16;

  /**
   * What a table says of a mesh.
   *
   * @param since no revision before this one has the mesh
   * @param parts none in format 1
   */
  record MeshEntry(String hash, long since, List<Box> parts) {
    boolean isOfFormatOne() {
      return parts.isEmpty();
    }
  }

  private final ByteBuffer in;
  private final long revision;
  private final boolean formatOne;
  private final int meshCount;
  private final int count;
  private final int removedCount;
  private final long forgottenUpTo;

  final long nextId;

  /** The tables that lie under this one, from the oldest on. */
  final List<TownName> older = new ArrayList<>();

  TownFile(byte[] bytes, TownName name, Path file) {
    if (bytes.length < FIXED_BYTES || storedChecksum(bytes) != checksum(bytes)) {
      throw Failures.damaged(file, "it fails its checksum");
    }
    in = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(Integer.BYTES);
    int version = in.getInt();
    Failures.requireKnown(version, VERSION, file);
    if (storedChecksum(bytes) != name.checksum()) {
      throw Failures.damaged(file, "it is not the one that was committed");
    }
    revision = name.revision();
    formatOne = version == 1;
    nextId = in.getLong();
    meshCount = in.getInt();
    count = in.getInt();
    removedCount = formatOne ? 0 : in.getInt();
    int olderCount = formatOne ? 0 : in.getInt();
    forgottenUpTo = formatOne ? 0 : in.getLong();
    for (int left = olderCount; left > 0; left--) {
      older.add(new TownName(in.getInt(), in.getLong()));
    }
  }

  static int storedChecksum(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).getInt();
  }

  private static int checksum(byte[] bytes) {
    return Checksums.crc32c(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
  }

  /** Reads the rest. */
  PlacementTable table(Function<MeshEntry, MeshSource> sources) {
    List<MeshSource> meshes = new ArrayList<>();
    for (byte[] hash = new byte[HASH_BYTES]; meshes.size() < meshCount; ) {
      in.get(hash);
      String hex = HexFormat.of().formatHex(hash);
      meshes.add(
          sources.apply(
              formatOne
                  ? new MeshEntry(hex, 0, List.of())
                  : new MeshEntry(hex, in.getLong(), boxes(in))));
    }
    TableBuilder table = new TableBuilder(count);
    long unseen = 1;
    for (int n = 0; n < count; n++) {
      long id = in.getLong();
      addGap(table, unseen, id);
      unseen = id + 1;
      MeshSource mesh = meshes.get(in.getInt());
      int flags = in.getInt();
      int layers = formatOne ? PlacedMesh.FIRST_LAYER : in.getInt();
      History history =
          formatOne
              ? History.upTo(revision)
              : new History(
                  in.getLong(), in.getLong(), (flags & MESH_CHANGED) == 0 ? 0 : in.getLong());
      table.add(
          id,
          new PlacedMesh(mesh, pose(flags), collision(flags), layers, StoredText.get(in)),
          history);
    }
    addGap(table, unseen, nextId);
    for (int n = 0; n < removedCount; n++) {
      table.addRemoved(in.getLong(), new History(in.getLong(), in.getLong()));
    }
    table.forgetRemovedUpTo(forgottenUpTo);
    return table.build(revision);
  }

  /** Format 1 does not say when an id was removed, so every older cursor is told of it. */
  private void addGap(TableBuilder table, long from, long to) {
    for (long id = from; formatOne && id < to; id++) {
      table.addRemoved(id, new History(0, revision));
    }
  }

  private Pose pose(int flags) {
    double x = in.getDouble();
    double y = in.getDouble();
    double z = in.getDouble();
    Rotation rotation =
        (flags & QUATERNION) == 0
            ? Rotation.ofTurn(in.getDouble())
            : Rotation.ofQuaternion(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
    double scale = in.getDouble();
    return (flags & THREE_SCALES) == 0
        ? new Pose(x, y, z, rotation, scale, scale, scale)
        : new Pose(x, y, z, rotation, scale, in.getDouble(), in.getDouble());
  }

  private static Collision collision(int flags) {
    return (flags & WALL) == 0
        ? Collision.GROUND
        : (flags & GROUND) == 0 ? Collision.WALL : Collision.BOTH;
  }

  static byte[] encode(
      PlacementTable table, long nextId, List<TownName> older, List<MeshEntry> meshes) {
    long length =
        FIXED_BYTES
            + 2 * Integer.BYTES
            + Long.BYTES
            + 12L * older.size()
            + 24L * table.removed().size();
    for (MeshEntry mesh : meshes) {
      length += HASH_BYTES + Long.BYTES + bytes(mesh.parts);
    }
    for (int row = 0; row < table.rows(); row++) {
      length += bytes(table.get(row)) + (table.history(row).meshChanged() == 0 ? 0 : Long.BYTES);
    }
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(length)).order(LITTLE_ENDIAN);
    out.position(Integer.BYTES)
        .putInt(VERSION)
        .putLong(nextId)
        .putInt(meshes.size())
        .putInt(table.rows())
        .putInt(table.removed().size())
        .putInt(older.size())
        .putLong(table.removed().forgottenUpTo());
    older.forEach(name -> out.putInt(name.checksum()).putLong(name.revision()));
    meshes.forEach(
        mesh -> put(out.put(HexFormat.of().parseHex(mesh.hash)).putLong(mesh.since), mesh.parts));
    for (int row = 0; row < table.rows(); row++) {
      PlacedMesh placed = table.get(row);
      out.putLong(table.id(row))
          .putInt(table.meshNumber(row))
          .putInt(flags(placed) | (table.history(row).meshChanged() == 0 ? 0 : MESH_CHANGED))
          .putInt(placed.layers());
      put(out, table.history(row));
      put(out, placed.pose());
      StoredText.put(out, placed.name());
    }
    table.removed().forEach((id, history) -> put(out.putLong(id), history));
    return out.putInt(0, checksum(out.array())).array();
  }

  private static int flags(PlacedMesh placed) {
    return (placed.collision() == Collision.WALL ? 0 : GROUND)
        | (placed.collision() == Collision.GROUND ? 0 : WALL)
        | (placed.pose().rotation().isTurn() ? 0 : QUATERNION)
        | (hasOneScale(placed.pose()) ? 0 : THREE_SCALES);
  }

  private static boolean hasOneScale(Pose pose) {
    return pose.scaleX() == pose.scaleY() && pose.scaleX() == pose.scaleZ();
  }

  private static int bytes(PlacedMesh placed) {
    int doubles =
        (placed.pose().rotation().isTurn() ? 0 : 3) + (hasOneScale(placed.pose()) ? 0 : 2);
    return PLACEMENT_BYTES + Double.BYTES * doubles + StoredText.bytes(placed.name());
  }

  static int bytes(List<Box> boxes) {
    return Integer.BYTES + BOX_BYTES * boxes.size();
  }

  private static void put(ByteBuffer out, History history) {
    out.putLong(history.placed()).putLong(history.changed());
    if (history.meshChanged() != 0) {
      out.putLong(history.meshChanged());
    }
  }

  private static void put(ByteBuffer out, Pose pose) {
    Rotation r = pose.rotation();
    out.putDouble(pose.x()).putDouble(pose.y()).putDouble(pose.z());
    if (r.isTurn()) {
      out.putDouble(r.turn());
    } else {
      out.putDouble(r.x()).putDouble(r.y()).putDouble(r.z()).putDouble(r.w());
    }
    out.putDouble(pose.scaleX());
    if (!hasOneScale(pose)) {
      out.putDouble(pose.scaleY()).putDouble(pose.scaleZ());
    }
  }

  static void put(ByteBuffer out, List<Box> boxes) {
    out.putInt(boxes.size());
    for (Box box : boxes) {
      out.putDouble(box.minX())
          .putDouble(box.minY())
          .putDouble(box.minZ())
          .putDouble(box.maxX())
          .putDouble(box.maxY())
          .putDouble(box.maxZ());
    }
  }

  static List<Box> boxes(ByteBuffer in) {
    List<Box> boxes = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      boxes.add(
          new Box(
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble(),
              in.getDouble()));
    }
    return List.copyOf(boxes);
  }
}
