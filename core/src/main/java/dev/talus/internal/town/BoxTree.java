package dev.talus.internal.town;

import dev.talus.internal.kernel.BoxLine;
import java.util.Arrays;

/**
 * A wide tree over the boxes of some items, which are a mesh's triangles or a town's placements.
 * Its floats are measured from its centre, so they are as fine at UTM coordinates as anywhere.
 *
 * <p>A node is {@link BoxLine}'s rows and a row of int bits: twice an item's number plus one, or
 * twice a node's. The root is node 0.
 */
public final class BoxTree {
  static final int NODE_FLOATS = BoxLine.BOX_FLOATS + BoxLine.WIDTH;

  /** Writes an item's least x, y and z, and then its greatest. */
  interface Boxes {
    void get(int item, double[] out);
  }

  /** The box of all the items, in the order of {@link Boxes}. */
  final double[] bounds = new double[6];

  final double centreX;
  final double centreY;
  final double centreZ;

  /** No item is farther than this from the centre. */
  final double radius;

  final float[] nodes;
  final int depth;

  BoxTree(int items, Boxes boxes) {
    double[] box = new double[6];
    if (items > 0) {
      boxes.get(0, bounds);
    }
    for (int item = 1; item < items; item++) {
      boxes.get(item, box);
      for (int axis = 0; axis < 3; axis++) {
        bounds[axis] = Math.min(bounds[axis], box[axis]);
        bounds[axis + 3] = Math.max(bounds[axis + 3], box[axis + 3]);
      }
    }
    double[] centre = new double[3];
    Arrays.setAll(centre, axis -> (bounds[axis] + bounds[axis + 3]) / 2);
    centreX = centre[0];
    centreY = centre[1];
    centreZ = centre[2];
    double x = bounds[3] - centreX;
    double y = bounds[4] - centreY;
    double z = bounds[5] - centreZ;
    radius = Math.sqrt(x * x + y * y + z * z);
    float[] local = new float[6 * items];
    for (int item = 0; item < items; item++) {
      boxes.get(item, box);
      for (int side = 0; side < 6; side++) {
        // Rounded either way, since a search pads every box by more than that.
        local[6 * item + side] = (float) (box[side] - centre[side % 3]);
      }
    }
    BoxTreeBuilder builder = new BoxTreeBuilder(local);
    nodes = builder.build();
    depth = builder.depth;
  }
}
