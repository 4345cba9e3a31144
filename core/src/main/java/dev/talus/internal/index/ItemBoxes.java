package dev.talus.internal.index;

import dev.talus.internal.geometry.BoxBuilder;

/**
 * The boxes of the items of a {@link Bvh} that is being built, as floats from their common centre.
 */
final class ItemBoxes {
  /** Widens an empty box to hold an item. */
  interface Source {
    void enclose(int item, BoxBuilder box);
  }

  final double centreX;
  final double centreY;
  final double centreZ;
  final double radius;
  final int count;

  /** For each item its least x, y and z, and then its greatest. */
  final float[] sides;

  ItemBoxes(int count, Source source) {
    this.count = count;
    double[] exact = new double[6 * count];
    BoxBuilder box = new BoxBuilder();
    BoxBuilder all = new BoxBuilder();
    for (int item = 0, at = 0; item < count; item++, at += 6) {
      source.enclose(item, box.clear());
      for (int axis = 0; axis < 3; axis++) {
        exact[at + axis] = box.min(axis);
        exact[at + axis + 3] = box.max(axis);
      }
      all.add(box);
    }
    centreX = all.centre(0);
    centreY = all.centre(1);
    centreZ = all.centre(2);
    radius =
        Math.sqrt(all.size(0) * all.size(0) + all.size(1) * all.size(1) + all.size(2) * all.size(2))
            / 2;
    sides = new float[exact.length];
    // Rounded either way, since a search pads every box by more than that.
    for (int at = 0; at < sides.length; at += 3) {
      sides[at] = (float) (exact[at] - centreX);
      sides[at + 1] = (float) (exact[at + 1] - centreY);
      sides[at + 2] = (float) (exact[at + 2] - centreZ);
    }
  }

  static void widen(float[] box, int at, float[] other, int from) {
    for (int axis = 0; axis < 3; axis++) {
      box[at + axis] = Math.min(box[at + axis], other[from + axis]);
      box[at + axis + 3] = Math.max(box[at + axis + 3], other[from + axis + 3]);
    }
  }

  static double side(float[] box, int axis) {
    return box[axis + 3] - box[axis];
  }

  /** Half the surface, which is in proportion to the rays that meet a box. */
  static double area(float[] box) {
    return side(box, 0) * side(box, 1) + (side(box, 0) + side(box, 1)) * side(box, 2);
  }
}
