package dev.talus.internal.index;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;

/**
 * Says which places of a {@link Bvh}'s node lie over a position, with two look-ups in place of
 * sixteen tests. Each node is cut into strips along x and along y, and each strip has a bit for
 * every box that reaches into it.
 */
public final class ColumnMasks {
  private static final int STRIPS = 32;

  /** The float bits of where the strips start and of strips a metre, along x and then along y. */
  private static final int HEADER = 4;

  private static final int NODE_INTS = HEADER + STRIPS;

  private final Bvh bvh;

  /** A strip along x is in the low half of an int, and one along y in the high half. */
  private final int[] nodes;

  ColumnMasks(Bvh bvh) {
    this.bvh = bvh;
    nodes = new int[bvh.nodes.length / Bvh.NODE_FLOATS * NODE_INTS];
    float pad = (float) (bvh.radius * BvhTraversal.ROUNDING + FaceGrid.SLACK);
    for (int node = 0; node * NODE_INTS < nodes.length; node++) {
      fill(node, 0, pad);
      fill(node, 1, pad);
    }
  }

  private void fill(int node, int axis, float pad) {
    float[] boxes = bvh.nodes;
    int lows = node * Bvh.NODE_FLOATS + 2 * axis * WIDTH;
    float least = Float.POSITIVE_INFINITY;
    float greatest = Float.NEGATIVE_INFINITY;
    for (int place = 0; place < WIDTH; place++) {
      least = Math.min(least, boxes[lows + place] - pad);
      greatest = Math.max(greatest, boxes[lows + WIDTH + place] + pad);
    }
    // The first and the last strip stand for all that is outside.
    float perMetre = (STRIPS - 2.25f) / (greatest - least);
    int at = node * NODE_INTS;
    nodes[at + 2 * axis] = Float.floatToRawIntBits(least - 1.125f / perMetre);
    nodes[at + 2 * axis + 1] = Float.floatToRawIntBits(perMetre);
    for (int place = 0; place < WIDTH && boxes[lows + place] != Float.POSITIVE_INFINITY; place++) {
      int last = strip(at, axis, boxes[lows + WIDTH + place] + pad);
      for (int strip = strip(at, axis, boxes[lows + place] - pad); strip <= last; strip++) {
        nodes[at + HEADER + strip] |= 1 << (axis * WIDTH + place);
      }
    }
  }

  /** It never falls as the position rises, so a point in a box is in one of that box's strips. */
  private int strip(int at, int axis, float position) {
    int strip =
        (int)
            ((position - Float.intBitsToFloat(nodes[at + 2 * axis]))
                * Float.intBitsToFloat(nodes[at + 2 * axis + 1]));
    return Math.max(0, Math.min(strip, STRIPS - 1));
  }

  /** A position as {@link #at} takes it. */
  public float localX(double x) {
    return (float) (x - bvh.centreX);
  }

  public float localY(double y) {
    return (float) (y - bvh.centreY);
  }

  /** A bit for each place of a node that may lie over a point. */
  public int at(int node, float x, float y) {
    int at = node * NODE_INTS;
    return nodes[at + HEADER + strip(at, 0, x)] & nodes[at + HEADER + strip(at, 1, y)] >>> WIDTH;
  }

  /** The same for a line from west to east. */
  public int along(int node, float west, float east, float y) {
    int at = node * NODE_INTS;
    int columns = 0;
    for (int strip = strip(at, 0, west), last = strip(at, 0, east); strip <= last; strip++) {
      columns |= nodes[at + HEADER + strip];
    }
    return columns & nodes[at + HEADER + strip(at, 1, y)] >>> WIDTH;
  }

  /** What a place in a node holds: twice an item's number plus one, or twice a node's. */
  public int child(int node, int place) {
    return bvh.child(node, place);
  }
}
