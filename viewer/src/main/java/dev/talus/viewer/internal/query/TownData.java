package dev.talus.viewer.internal.query;

import dev.talus.Box;
import dev.talus.Mesh;
import dev.talus.Snapshot;
import dev.talus.viewer.internal.http.Reply;
import dev.talus.viewer.internal.http.Request;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The town in three steps, so that a page loads only what it can see: a sphere around every
 * placement, the poses of those that look large enough, and the meshes that it lacks.
 */
public final class TownData {
  private static final int MOST_IDS = 256;

  /** A reply takes no further mesh once it has this many bytes. */
  private static final int ENOUGH_BYTES = 1 << 20;

  private static final int ENTRY_BYTES = 32;

  record Entry(long id, double x, double y, double z, double radius) {
    static Entry of(long id, Box box) {
      double east = (box.maxX() - box.minX()) / 2;
      double north = (box.maxY() - box.minY()) / 2;
      double up = (box.maxZ() - box.minZ()) / 2;
      return new Entry(
          id,
          box.minX() + east,
          box.minY() + north,
          box.minZ() + up,
          Math.sqrt(east * east + north * north + up * up));
    }
  }

  private record Pose(long id, String mesh, int triangles, List<Double> matrix) {}

  private TownData() {}

  /** For each placement its id as a long, x and y as doubles, and z and a radius as floats. */
  public static Reply catalogue(Snapshot now) {
    Map<Long, Box> boxes = now.placementBounds();
    byte[] bytes = new byte[boxes.size() * ENTRY_BYTES];
    ByteBuffer out = Reply.writer(bytes);
    boxes.forEach(
        (id, box) -> {
          Entry entry = Entry.of(id, box);
          out.putLong(id)
              .putDouble(entry.x)
              .putDouble(entry.y)
              .putFloat((float) entry.z)
              .putFloat((float) entry.radius);
        });
    return Reply.binary(bytes);
  }

  /** The matrix and the mesh's hash of each id that is still there. */
  public static Reply placements(Snapshot now, Request request) {
    List<Pose> poses = new ArrayList<>();
    for (long id : request.wholes("ids", MOST_IDS)) {
      now.placement(id)
          .ifPresent(
              placement -> {
                Mesh mesh = placement.mesh();
                poses.add(
                    new Pose(
                        id,
                        mesh.hash(),
                        mesh.triangleCount(),
                        Arrays.stream(placement.matrix()).boxed().toList()));
              });
    }
    return Reply.json(poses);
  }

  /** The meshes of some placements, or of the first few. */
  public static Reply meshes(Snapshot now, Request request) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (long id : request.wholes("ids", MOST_IDS)) {
      if (out.size() < ENOUGH_BYTES) {
        now.placement(id)
            .map(placement -> MeshBytes.of(placement.mesh()))
            .ifPresent(out::writeBytes);
      }
    }
    return Reply.binary(out.toByteArray());
  }
}
