package dev.talus.internal.index;

import dev.talus.internal.kernel.BoxKernels;
import dev.talus.internal.kernel.BoxQuery;
import dev.talus.internal.kernel.Dispatch;

/**
 * Lists the items of a {@link Bvh} that a ray or a column may touch, those of a ray roughly nearest
 * first. It never leaves one out, so no answer depends on the tree's shape.
 */
public final class BvhTraversal {
  /** What {@link #next} gives at the end. */
  public static final int DONE = -1;

  /** Several times what floats can lose, as a share of the coordinates. */
  private static final double ROUNDING = 0x1p-20;

  private static final float[] NO_NODES = {};

  private final BoxQuery line = new BoxQuery();
  private BoxKernels kernels = Dispatch.forBatch().boxes();
  private float[] nodes = NO_NODES;

  /** Where each waiting box is entered, and below that what it holds. */
  private long[] stack = new long[8 * BoxQuery.WIDTH];

  private int size;

  /** How far along the ray the line starts, so that a distant origin costs no precision. */
  private double skipped;

  /** Call before a batch. */
  public void prepare() {
    kernels = Dispatch.forBatch().boxes();
  }

  /** Call after a batch, so that a pool does not keep an old town alive. */
  public void forget() {
    nodes = NO_NODES;
  }

  /** Starts along a unit direction, also for items that are missed by up to {@code slack}. */
  public void alongRay(
      Bvh tree,
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      double slack) {
    double fromX = x - tree.centreX;
    double fromY = y - tree.centreY;
    double fromZ = z - tree.centreZ;
    skipped = Math.max(0, -(fromX * dx + fromY * dy + fromZ * dz) - tree.radius - slack);
    fromX += dx * skipped;
    fromY += dy * skipped;
    fromZ += dz * skipped;
    double pad = pad(tree, fromX, fromY, Math.abs(fromZ) + skipped * ROUNDING) + slack;
    line.aim(
        (float) fromX,
        (float) fromY,
        (float) fromZ,
        (float) dx,
        (float) dy,
        (float) dz,
        (float) pad);
    shorten(range);
    start(tree);
  }

  /** Leaves out whatever the ray reaches only beyond a distance. */
  public void shorten(double range) {
    line.limit = Float.floatToRawIntBits((float) Math.min(range - skipped, Float.MAX_VALUE));
  }

  /** Starts in a square column that reaches from {@code top} all the way down. */
  public void inColumn(Bvh tree, double x, double y, double half, double top) {
    double fromX = x - tree.centreX;
    double fromY = y - tree.centreY;
    double pad = pad(tree, fromX, fromY, half);
    double height = Math.min(top - tree.centreZ, tree.radius);
    line.enclose((float) fromX, (float) fromY, (float) (half + pad), (float) (height + pad));
    start(tree);
  }

  private static double pad(Bvh tree, double x, double y, double more) {
    return (tree.radius + Math.abs(x) + Math.abs(y) + more) * ROUNDING;
  }

  @SuppressWarnings("ReferenceEquality") // Storing the same array would still cost a GC barrier.
  private void start(Bvh tree) {
    if (nodes != tree.nodes) {
      nodes = tree.nodes;
      if (stack.length < tree.depth * BoxQuery.WIDTH) {
        stack = new long[tree.depth * BoxQuery.WIDTH];
      }
    }
    stack[0] = 0;
    size = 1;
  }

  /** The next item's number, or {@link #DONE}. */
  public int next() {
    while (size > 0) {
      long top = stack[--size];
      if ((int) (top >>> Integer.SIZE) <= line.limit) {
        if ((top & 1) != 0) {
          return (int) top >>> 1;
        }
        open(((int) top >>> 1) * Bvh.NODE_FLOATS);
      }
    }
    return DONE;
  }

  /** Stacks a node's boxes that are hit, with the nearest on top. */
  private void open(int node) {
    int hits = kernels.test(line, nodes, node);
    if (hits == 0) {
      return;
    }
    int top = size;
    long nearest = waiting(node, hits);
    for (hits &= hits - 1; hits != 0; hits &= hits - 1) {
      long other = waiting(node, hits);
      // Swaps by arithmetic, since a branch would go the wrong way every other time.
      long change = (other - nearest) & ((other - nearest) >> 63);
      stack[top++] = other - change;
      nearest += change;
    }
    stack[top] = nearest;
    size = top + 1;
  }

  private long waiting(int node, int hits) {
    int place = Integer.numberOfTrailingZeros(hits);
    return (long) line.entries[place] << Integer.SIZE
        | Float.floatToRawIntBits(nodes[node + BoxQuery.BOX_FLOATS + place]);
  }

  public long vectorTests() {
    return line.vectorTests;
  }
}
