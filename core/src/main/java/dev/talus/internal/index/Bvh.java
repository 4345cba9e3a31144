package dev.talus.internal.index;

import static dev.talus.internal.kernel.BoxQuery.BOX_FLOATS;
import static dev.talus.internal.kernel.BoxQuery.WIDTH;

import dev.talus.internal.kernel.BoxQuery;
import java.nio.ByteBuffer;

/**
 * A wide bounding volume hierarchy over some items, which are a mesh's triangles or a town's
 * placements. Its floats are measured from its centre, so they are as fine at UTM coordinates as
 * anywhere.
 *
 * <p>A node is {@link BoxQuery}'s rows and a row of int bits: twice an item's number plus one, or
 * twice a node's. The root is node 0.
 */
public final class Bvh {
  static final int NODE_FLOATS = BOX_FLOATS + WIDTH;

  /** The box of a place in a node that holds nothing. */
  static final float[] NOTHING = {
    Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY
  };

  final double centreX;
  final double centreY;
  final double centreZ;

  /** No item is farther than this from the centre. */
  final double radius;

  final float[] nodes;
  final int depth;

  Bvh(ItemBoxes items, float[] nodes, int depth) {
    this(items.centreX, items.centreY, items.centreZ, items.radius, depth, nodes);
  }

  private Bvh(
      double centreX, double centreY, double centreZ, double radius, int depth, float[] nodes) {
    this.centreX = centreX;
    this.centreY = centreY;
    this.centreZ = centreZ;
    this.radius = radius;
    this.depth = depth;
    this.nodes = nodes;
  }

  /** Everything is above this altitude. */
  public double bottom() {
    return centreZ - radius - 1;
  }

  /** Everything is below this altitude. */
  public double top() {
    return centreZ + radius + 1;
  }

  /**
   * False only if a ray with a unit direction passes everything by. It is quicker to ask than the
   * root is.
   */
  public boolean mayMeet(
      double x, double y, double z, double dx, double dy, double dz, double range) {
    double toX = centreX - x;
    double toY = centreY - y;
    double toZ = centreZ - z;
    double ahead = toX * dx + toY * dy + toZ * dz;
    double nearest = ahead < 0 ? 0 : ahead > range ? range : ahead;
    toX -= nearest * dx;
    toY -= nearest * dy;
    toZ -= nearest * dz;
    double reach = radius + 1e-3 + 1e-9 * nearest;
    return toX * toX + toY * toY + toZ * toZ <= reach * reach;
  }

  /** Fills a place in a node, with a box that is its least x, y and z and then its greatest. */
  static void put(float[] nodes, int at, float[] box, int from, int child) {
    for (int axis = 0; axis < 3; axis++) {
      nodes[at + 2 * axis * WIDTH] = box[from + axis];
      nodes[at + (2 * axis + 1) * WIDTH] = box[from + axis + 3];
    }
    nodes[at + BOX_FLOATS] = Float.intBitsToFloat(child);
  }

  byte[] encode() {
    ByteBuffer out = Sections.allocate(4 * Double.BYTES + Integer.BYTES + Sections.bytes(nodes));
    out.putDouble(centreX).putDouble(centreY).putDouble(centreZ).putDouble(radius).putInt(depth);
    return Sections.put(out, nodes).array();
  }

  static Bvh decode(byte[] bytes) {
    ByteBuffer in = Sections.wrap(bytes);
    return new Bvh(
        in.getDouble(),
        in.getDouble(),
        in.getDouble(),
        in.getDouble(),
        in.getInt(),
        Sections.floats(in));
  }
}
