package dev.talus.internal.index;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;

import java.util.stream.IntStream;

/**
 * Builds a {@link Bvh} with full nodes, for placements. Its shape depends only on the order of the
 * items, so items that have moved a little get a new one without being sorted again.
 */
final class PackedBvh {
  final Bvh bvh;

  /** The sum of the nodes' surfaces, which grows as an order gets stale. */
  double area;

  private final ItemBoxes boxes;
  private final int[] order;
  private final float[] nodes;
  private int nodeCount;
  private int depth;

  PackedBvh(ItemBoxes boxes, int[] order) {
    this.boxes = boxes;
    this.order = order;
    nodes = new float[Bvh.NODE_FLOATS * nodesFor(boxes.count)];
    node(0, boxes.count, 1, Bvh.NOTHING.clone());
    bvh = new Bvh(boxes, nodes, depth);
  }

  static int[] order(ItemBoxes boxes) {
    MedianSplits splits = new MedianSplits(boxes);
    sort(splits, 0, boxes.count);
    return IntStream.range(0, boxes.count).map(splits::item).toArray();
  }

  private static void sort(MedianSplits splits, int from, int to) {
    int size = childSize(to - from);
    if (size > 1) {
      splits.group(from, to, size);
      for (int child = from; child < to; child += size) {
        sort(splits, child, Math.min(to, child + size));
      }
    }
  }

  /** How many of a node's items each of its children takes. */
  private static int childSize(int items) {
    int size = 1;
    while ((long) size * WIDTH < items) {
      size *= WIDTH;
    }
    return size;
  }

  private static int nodesFor(int items) {
    int size = childSize(items);
    return size == 1
        ? 1
        : 1 + items / size * nodesFor(size) + (items % size == 0 ? 0 : nodesFor(items % size));
  }

  /** Returns the node's number, and widens a box to hold its items. */
  private int node(int from, int to, int level, float[] around) {
    depth = Math.max(depth, level);
    int number = nodeCount++;
    int size = childSize(to - from);
    for (int place = 0; place < WIDTH; place++) {
      int at = number * Bvh.NODE_FLOATS + place;
      int first = from + place * size;
      if (first >= to) {
        Bvh.put(nodes, at, Bvh.NOTHING, 0, 0);
      } else if (size == 1) {
        Bvh.put(nodes, at, boxes.sides, 6 * order[first], 2 * order[first] + 1);
        ItemBoxes.widen(around, 0, boxes.sides, 6 * order[first]);
      } else {
        float[] box = Bvh.NOTHING.clone();
        int child = node(first, Math.min(to, first + size), level + 1, box);
        Bvh.put(nodes, at, box, 0, 2 * child);
        ItemBoxes.widen(around, 0, box, 0);
        area += ItemBoxes.area(box);
      }
    }
    return number;
  }
}
