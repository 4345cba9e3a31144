package dev.talus.internal.index;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.kernel.BoxKernels;
import dev.talus.internal.kernel.BoxQuery;
import dev.talus.internal.kernel.Dispatch;

/**
 * Lists the items of a {@link Bvh} that a ray or a box may touch, those of a ray roughly nearest
 * first. It never leaves one out, so no answer depends on the tree's shape.
 */
public final class BvhTraversal {
  /** What {@link #next} gives at the end. */
  public static final int DONE = -1;

  /** Several times what floats can lose, as a share of the coordinates. */
  static final double ROUNDING = 0x1p-20;

  private static final float[] NO_NODES = {};

  private final BoxQuery line = new BoxQuery();
  private BoxKernels kernels = Dispatch.forBatch().boxes();
  private float[] nodes = NO_NODES;

  /** Where each waiting box is entered, and below that what it holds. */
  private long[] stack = new long[8 * BoxQuery.WIDTH];

  private int size;

  /** The float bits of where the line enters the last item's box. */
  private int entered;

  /** The second triangle of a pair, if that comes next. */
  private int second = DONE;

  /** How far along the ray the line starts, so that a distant origin costs no precision. */
  private double skipped;

  /** Call before a batch. */
  @SuppressWarnings("ReferenceEquality") // Storing the same kernels would still cost a GC barrier.
  public void prepare() {
    BoxKernels newest = Dispatch.forBatch().boxes();
    if (kernels != newest) {
      kernels = newest;
    }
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
    alongSweep(tree, x, y, z, dx, dy, dz, range, slack, slack, slack);
  }

  /** Starts along the path of a box's centre. The box reaches so far along each axis. */
  public void alongSweep(
      Bvh tree,
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      double reachX,
      double reachY,
      double reachZ) {
    double reach = reachX + reachY + reachZ;
    double fromX = x - tree.centreX;
    double fromY = y - tree.centreY;
    double fromZ = z - tree.centreZ;
    double free = -(fromX * dx + fromY * dy + fromZ * dz) - tree.radius - reach;
    skipped = (free + Math.abs(free)) / 2;
    fromX += dx * skipped;
    fromY += dy * skipped;
    fromZ += dz * skipped;
    double pad = pad(tree, fromX, fromY, Math.abs(fromZ) + skipped * ROUNDING + reach);
    line.aim(
        (float) fromX,
        (float) fromY,
        (float) fromZ,
        (float) dx,
        (float) dy,
        (float) dz,
        (float) (pad + reachX),
        (float) (pad + reachY),
        (float) (pad + reachZ));
    shorten(range);
    start(tree);
  }

  /**
   * Starts along a ray of the world, in a BVH of a mesh's coordinates. Returns how many of the
   * mesh's units a metre along the ray is, for {@link #shorten}.
   */
  public double alongRay(
      Bvh tree,
      Transform mesh,
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      double slack) {
    double alongX = mesh.alongX(dx, dy, dz);
    double alongY = mesh.alongY(dx, dy, dz);
    double alongZ = mesh.alongZ(dx, dy, dz);
    // An even scale needs no root and no division, which everything else would wait for.
    double length =
        mesh.isEven()
            ? mesh.unitsAMetre()
            : Math.sqrt(alongX * alongX + alongY * alongY + alongZ * alongZ);
    double per = mesh.isEven() ? mesh.evenScale() : 1 / length;
    alongRay(
        tree,
        mesh.meshX(x, y, z),
        mesh.meshY(x, y, z),
        mesh.meshZ(x, y, z),
        alongX * per,
        alongY * per,
        alongZ * per,
        range * length,
        slack * mesh.unitsAMetre());
    return length;
  }

  /** Leaves out whatever the ray reaches only beyond a distance. */
  public void shorten(double range) {
    line.limit =
        Math.min(
            Float.floatToRawIntBits((float) (range - skipped)),
            Float.floatToRawIntBits(Float.MAX_VALUE));
  }

  /** Starts in a box, whose sides may be infinite. */
  public void inBox(Bvh tree, BoxBuilder box) {
    // A side beyond everything is brought in to where floats still say so.
    double most = 2 * tree.radius + LineTriangle.SEAM;
    double pad = most * ROUNDING + LineTriangle.SEAM;
    line.enclose(
        (float) (Math.clamp(box.min(0) - tree.centreX, -most, most) - pad),
        (float) (Math.clamp(box.min(1) - tree.centreY, -most, most) - pad),
        (float) (Math.clamp(box.min(2) - tree.centreZ, -most, most) - pad),
        (float) (Math.clamp(box.max(0) - tree.centreX, -most, most) + pad),
        (float) (Math.clamp(box.max(1) - tree.centreY, -most, most) + pad),
        (float) (Math.clamp(box.max(2) - tree.centreZ, -most, most) + pad));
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
    second = DONE;
  }

  /** The next item's number, or {@link #DONE}. */
  public int next() {
    while (size > 0) {
      long top = stack[--size];
      if ((int) (top >>> Integer.SIZE) <= line.limit) {
        if ((top & 1) != 0) {
          entered = (int) (top >>> Integer.SIZE);
          return (int) top >>> 1;
        }
        open(((int) top >>> 1) * Bvh.NODE_FLOATS);
      }
    }
    return DONE;
  }

  /** The ray comes to the last item no sooner than this. */
  public double entry() {
    return skipped + Float.intBitsToFloat(entered) * (1 - ROUNDING);
  }

  /**
   * As {@link #next}, in a mesh's BVH. An item there is twice a triangle's number, plus one if the
   * next triangle is in the same box.
   */
  public int nextTriangle() {
    int triangle = second;
    second = DONE;
    if (triangle == DONE) {
      int item = next();
      triangle = item >> 1;
      second = item != DONE && (item & 1) != 0 ? triangle + 1 : DONE;
    }
    return triangle;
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
