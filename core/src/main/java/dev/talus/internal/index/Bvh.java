package dev.talus.internal.index;

import dev.talus.internal.geometry.Box;
import dev.talus.internal.kernel.BoxQuery;

/**
 * A wide bounding volume hierarchy over the boxes of some items, which are a mesh's triangles or a
 * town's placements. Its floats are measured from its centre, so they are as fine at UTM
 * coordinates as anywhere.
 *
 * <p>A node is {@link BoxQuery}'s rows and a row of int bits: twice an item's number plus one, or
 * twice a node's. The root is node 0.
 */
public final class Bvh {
  static final int NODE_FLOATS = BoxQuery.BOX_FLOATS + BoxQuery.WIDTH;

  /** Widens an empty box to hold an item. */
  interface Boxes {
    void enclose(int item, Box box);
  }

  /** The box of all the items. */
  final Box bounds = new Box();

  final double centreX;
  final double centreY;
  final double centreZ;

  /** No item is farther than this from the centre. */
  final double radius;

  final float[] nodes;
  final int depth;

  Bvh(int items, Boxes boxes) {
    Box box = new Box();
    for (int item = 0; item < items; item++) {
      boxes.enclose(item, bounds);
    }
    centreX = bounds.centre(0);
    centreY = bounds.centre(1);
    centreZ = bounds.centre(2);
    double x = bounds.size(0);
    double y = bounds.size(1);
    double z = bounds.size(2);
    radius = Math.sqrt(x * x + y * y + z * z) / 2;
    float[] local = new float[6 * items];
    for (int item = 0; item < items; item++) {
      boxes.enclose(item, box.clear());
      for (int axis = 0; axis < 3 && !box.isEmpty(); axis++) {
        // Rounded either way, since a search pads every box by more than that.
        local[6 * item + axis] = (float) (box.min(axis) - bounds.centre(axis));
        local[6 * item + axis + 3] = (float) (box.max(axis) - bounds.centre(axis));
      }
    }
    BvhBuilder builder = new BvhBuilder(local);
    nodes = builder.build();
    depth = builder.depth;
  }
}
