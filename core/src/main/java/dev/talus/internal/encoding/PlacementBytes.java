package dev.talus.internal.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Collision;
import dev.talus.internal.geometry.Pose;
import dev.talus.internal.geometry.Rotation;
import dev.talus.internal.town.MeshSource;
import dev.talus.internal.town.PlacedMesh;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * All of a placement but its id and its mesh, as bytes.
 *
 * <pre>
 * u8 0 for a turn or 1 for a quaternion, u8 collision, i32 layers
 * f64 x, y, z; f64 scale x, y, z; f64 turn, or f64 x, y, z, w; the name in UTF-8
 * </pre>
 */
public final class PlacementBytes {
  /** In the order of their codes. */
  private static final List<Collision> COLLISIONS =
      List.of(Collision.GROUND, Collision.WALL, Collision.BOTH);

  private static final int FIXED_BYTES = 2 + Integer.BYTES + 6 * Double.BYTES;

  private PlacementBytes() {}

  public static byte[] encode(PlacedMesh placed) {
    Pose pose = placed.pose();
    Rotation r = pose.rotation();
    byte[] name = placed.name().getBytes(UTF_8);
    ByteBuffer out =
        ByteBuffer.allocate(FIXED_BYTES + (r.isTurn() ? 1 : 4) * Double.BYTES + name.length)
            .order(LITTLE_ENDIAN)
            .put((byte) (r.isTurn() ? 0 : 1))
            .put((byte) COLLISIONS.indexOf(placed.collision()))
            .putInt(placed.layers());
    out.putDouble(pose.x()).putDouble(pose.y()).putDouble(pose.z());
    out.putDouble(pose.scaleX()).putDouble(pose.scaleY()).putDouble(pose.scaleZ());
    if (r.isTurn()) {
      out.putDouble(r.turn());
    } else {
      out.putDouble(r.x()).putDouble(r.y()).putDouble(r.z()).putDouble(r.w());
    }
    return out.put(name).array();
  }

  /** Reads all that remains. */
  public static PlacedMesh decode(ByteBuffer in, MeshSource mesh) {
    boolean quaternion = in.get() != 0;
    Collision collision = COLLISIONS.get(in.get());
    int layers = in.getInt();
    Pose upright =
        Pose.IDENTITY
            .at(in.getDouble(), in.getDouble(), in.getDouble())
            .withScale(in.getDouble(), in.getDouble(), in.getDouble());
    Rotation rotation =
        quaternion
            ? Rotation.ofQuaternion(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble())
            : Rotation.ofTurn(in.getDouble());
    byte[] name = new byte[in.remaining()];
    in.get(name);
    return new PlacedMesh(mesh, upright.with(rotation), collision, layers, new String(name, UTF_8));
  }
}
