package dev.talus.internal.batch;

/**
 * What one call leaves for the next about each body. It holds only while the body is where that
 * call left it. Threads may work on different bodies at once.
 */
public final class BodyMemory {
  public static final int KNOWN = 1;
  public static final int SUPPORTED = 2;
  public static final int ABOVE_TERRAIN = 4;
  public static final int CRUSHED = 8;

  /** The body has an {@link #anchor}. */
  public static final int RIDING = 16;

  private static final int FLAGS = 31;

  /** An anchor is a placement's id, a revision, and the bits of x, y and z in the mesh. */
  private static final int ANCHOR = 5;

  private static final long ODD = 0x9E3779B97F4A7C15L;

  /** A hash of the position and the flags, which is a third of what the position would take. */
  private final long[] marks;

  private final long[] anchors;

  public BodyMemory(int bodies) {
    marks = new long[bodies];
    anchors = new long[Math.multiplyExact(ANCHOR, bodies)];
  }

  int touch(int k) {
    return (int) (marks[k] + anchors[ANCHOR * k] + anchors[ANCHOR * k + ANCHOR - 1]);
  }

  void copyTo(BodyMemory other, int from, int to) {
    for (int k = from; k < to; k++) {
      other.marks[k] = marks[k];
      if ((marks[k] & RIDING) != 0) {
        System.arraycopy(anchors, ANCHOR * k, other.anchors, ANCHOR * k, ANCHOR);
      }
    }
  }

  public void note(int k, double x, double y, double z, int flags) {
    marks[k] = hash(x, y, z) | flags | KNOWN;
  }

  /** The flags of a body at a position; none if it was left elsewhere. */
  public int recall(int k, double x, double y, double z) {
    return (marks[k] & ~FLAGS) == hash(x, y, z) ? (int) marks[k] & FLAGS : 0;
  }

  private static long hash(double x, double y, double z) {
    return mix(mix(mix(0, x), y), z) & ~FLAGS;
  }

  private static long mix(long hash, double value) {
    long bits = hash ^ Double.doubleToRawLongBits(value);
    return Long.rotateLeft((bits ^ bits >>> 32) * ODD, 29);
  }

  /** Notes the spot of a placement's mesh that a body stands on. */
  public void anchor(int k, long placement, long revision, double x, double y, double z) {
    int at = ANCHOR * k;
    anchors[at] = placement;
    anchors[at + 1] = revision;
    anchors[at + 2] = Double.doubleToRawLongBits(x);
    anchors[at + 3] = Double.doubleToRawLongBits(y);
    anchors[at + 4] = Double.doubleToRawLongBits(z);
  }

  public long placement(int k) {
    return anchors[ANCHOR * k];
  }

  public long revision(int k) {
    return anchors[ANCHOR * k + 1];
  }

  public double spot(int k, int axis) {
    return Double.longBitsToDouble(anchors[ANCHOR * k + 2 + axis]);
  }
}
