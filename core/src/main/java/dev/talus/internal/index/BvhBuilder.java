package dev.talus.internal.index;

import static dev.talus.internal.index.Bvh.NODE_FLOATS;
import static dev.talus.internal.index.Bvh.NOTHING;
import static dev.talus.internal.index.ItemBoxes.area;
import static dev.talus.internal.index.ItemBoxes.side;
import static dev.talus.internal.index.ItemBoxes.widen;
import static dev.talus.internal.kernel.BoxQuery.WIDTH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Builds a {@link Bvh} from the top, cutting where the halves' surface areas cost least. */
final class BvhBuilder {
  private static final int BINS = 16;

  /** Six floats an item, moved about together with {@link #items}. */
  private final float[] boxes;

  private final int[] items;
  private final float[] binBoxes = new float[6 * BINS];
  private final int[] binCounts = new int[BINS];
  private final double[] costsAbove = new double[BINS];
  private float[] nodes;
  private int nodeCount;
  private int depth;

  /** Items that lie next to each other in the arrays. */
  private final class Run {
    final int from;
    final int to;
    final float[] box = NOTHING.clone();

    Run(int from, int to) {
      this.from = from;
      this.to = to;
      for (int n = from; n < to; n++) {
        widen(box, 0, boxes, 6 * n);
      }
    }

    int size() {
      return to - from;
    }

    double cost() {
      return area(box) * size();
    }
  }

  private BvhBuilder(float[] boxes, int[] items) {
    this.boxes = boxes;
    this.items = items;
    nodes = new float[NODE_FLOATS * (1 + items.length / (WIDTH / 2))];
  }

  /** Each box gets a number from {@code items}. It reorders both. */
  static Bvh build(ItemBoxes boxes, int[] items) {
    BvhBuilder builder = new BvhBuilder(boxes.sides, items);
    builder.node(builder.new Run(0, boxes.count), 1);
    return new Bvh(
        boxes, Arrays.copyOf(builder.nodes, builder.nodeCount * NODE_FLOATS), builder.depth);
  }

  private int node(Run run, int level) {
    depth = Math.max(depth, level);
    int number = nodeCount++;
    if (nodeCount * NODE_FLOATS > nodes.length) {
      nodes = Arrays.copyOf(nodes, (nodeCount + nodeCount / 2) * NODE_FLOATS);
    }
    int at = number * NODE_FLOATS;
    List<Run> parts = parts(run);
    int spare = WIDTH - parts.size();
    int place = 0;
    for (Run part : parts) {
      if (part.size() - 1 <= spare) {
        spare -= part.size() - 1;
        for (int n = part.from; n < part.to; n++) {
          Bvh.put(nodes, at + place++, boxes, 6 * n, 2 * items[n] + 1);
        }
      } else {
        // Before the nodes are named, since this may move them.
        int child = node(part, level + 1);
        Bvh.put(nodes, at + place++, part.box, 0, 2 * child);
      }
    }
    while (place < WIDTH) {
      Bvh.put(nodes, at + place++, NOTHING, 0, 0);
    }
    return number;
  }

  /** Smallest first, since those are the ones whose items may fit into the node itself. */
  private List<Run> parts(Run run) {
    List<Run> parts = new ArrayList<>(List.of(run));
    while (parts.size() < WIDTH) {
      Run worst = null;
      for (Run part : parts) {
        if (part.size() > WIDTH && (worst == null || part.cost() > worst.cost())) {
          worst = part;
        }
      }
      if (worst == null) {
        break;
      }
      int cut = cut(worst);
      parts.remove(worst);
      parts.add(new Run(worst.from, cut));
      parts.add(new Run(cut, worst.to));
    }
    parts.sort(Comparator.comparingInt(Run::size));
    return parts;
  }

  /** Sorts a run into two, along the axis on which its items' middles are farthest apart. */
  private int cut(Run run) {
    float[] middles = NOTHING.clone();
    for (int n = run.from; n < run.to; n++) {
      for (int axis = 0; axis < 3; axis++) {
        middles[axis] = Math.min(middles[axis], middle(n, axis));
        middles[axis + 3] = Math.max(middles[axis + 3], middle(n, axis));
      }
    }
    int axis = 0;
    for (int other = 1; other < 3; other++) {
      axis = side(middles, other) > side(middles, axis) ? other : axis;
    }
    if (side(middles, axis) == 0) {
      return (run.from + run.to) >>> 1;
    }
    float least = middles[axis];
    double scale = (BINS - 0.5) / side(middles, axis);
    Arrays.fill(binCounts, 0);
    for (int bin = 0; bin < BINS; bin++) {
      System.arraycopy(NOTHING, 0, binBoxes, 6 * bin, 6);
    }
    for (int n = run.from; n < run.to; n++) {
      int bin = (int) ((middle(n, axis) - least) * scale);
      binCounts[bin]++;
      widen(binBoxes, 6 * bin, boxes, 6 * n);
    }
    int firstAbove = cheapestCut();
    int cut = run.from;
    for (int n = run.from; n < run.to; n++) {
      if ((middle(n, axis) - least) * scale < firstAbove) {
        swap(cut++, n);
      }
    }
    return cut;
  }

  /** The first and the last bin are never empty, so neither half is. */
  private int cheapestCut() {
    float[] box = NOTHING.clone();
    for (int bin = BINS - 1, count = 0; bin > 0; bin--) {
      widen(box, 0, binBoxes, 6 * bin);
      count += binCounts[bin];
      costsAbove[bin] = area(box) * count;
    }
    box = NOTHING.clone();
    int best = 1;
    double bestCost = Double.POSITIVE_INFINITY;
    for (int bin = 1, count = 0; bin < BINS; bin++) {
      widen(box, 0, binBoxes, 6 * (bin - 1));
      count += binCounts[bin - 1];
      double cost = area(box) * count + costsAbove[bin];
      if (cost < bestCost) {
        best = bin;
        bestCost = cost;
      }
    }
    return best;
  }

  private void swap(int a, int b) {
    int item = items[a];
    items[a] = items[b];
    items[b] = item;
    for (int side = 0; side < 6; side++) {
      float value = boxes[6 * a + side];
      boxes[6 * a + side] = boxes[6 * b + side];
      boxes[6 * b + side] = value;
    }
  }

  private float middle(int n, int axis) {
    return boxes[6 * n + axis] + boxes[6 * n + axis + 3];
  }
}
