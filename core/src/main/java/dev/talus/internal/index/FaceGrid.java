package dev.talus.internal.index;

import dev.talus.internal.kernel.FacePack;

/**
 * The faces of one mesh that are not upright, seen from above, in nested grids that are as fine as
 * the faces are dense. Immutable, and shared by the mesh's placements.
 *
 * <p>Its own coordinates are the mesh's times {@link #scale}, less {@link #west} and {@link
 * #south}. One of them is between a quarter of a metre and a metre in the world.
 *
 * <p>{@link #nodes} has two words for each square, the outermost first. A negative first word is a
 * grid. Otherwise the square is a leaf, with two {@link FacePack}s: one of up-facing faces, then
 * the {@link #lowestUnderside}, a count and one of down-facing faces. A leaf's second word has a
 * bit for each of its 8 x 8 parts that a face may cover. An empty leaf is two zeros.
 */
public final class FaceGrid {
  /** Squares are found by positions in whole units. */
  static final double UNIT = 0x1p-14;

  /** More than a position can be off by on its way between the world and a grid. */
  public static final double SLACK = 4e-6;

  public static final int COVER_BITS = 3;

  /** The floats between a leaf's two packs. */
  static final int LEAF_EXTRAS = 2;

  /**
   * The {@link FacePack#SHELL} of a face whose shell has faces of one facing only, so no solid. All
   * its bits are set, so it stays the same whatever slot's number is put above it.
   */
  static final int SHEET = -1;

  final double scale;
  final double west;
  final double south;
  final double width;
  final double depth;

  /** Log2 of the outermost square's side, in units. */
  public final int shift;

  public final long[] nodes;
  public final float[] packs;

  FaceGrid(ProjectedFaces faces, int shift, long[] nodes, float[] packs) {
    this.scale = faces.scale;
    this.west = faces.west;
    this.south = faces.south;
    this.width = faces.width;
    this.depth = faces.depth;
    this.shift = shift;
    this.nodes = nodes;
    this.packs = packs;
  }

  /** The scale of the grid for a placement: the next power of four, so that most share one. */
  static double scaleFor(double placed) {
    return Math.min(1e9, Math.scalb(1.0, (Math.getExponent(Math.nextDown(placed)) + 2) & ~1));
  }

  boolean isEmpty() {
    return nodes[0] == 0;
  }

  public static long units(double position) {
    return (long) (position * (1 / UNIT));
  }

  /** The middle of the square of 2^shift units that holds a position. */
  public static double centre(long units, int shift) {
    return (double) ((units >> shift << shift) + (1L << (shift - 1))) * UNIT;
  }

  static long grid(int firstChild, int sideBits) {
    return ~((long) sideBits << Integer.SIZE | firstChild);
  }

  public static int firstChild(long grid) {
    return (int) ~grid;
  }

  public static int sideBits(long grid) {
    return (int) (~grid >>> Integer.SIZE);
  }

  static long leaf(int packStart, int upCount) {
    return (long) upCount << Integer.SIZE | packStart;
  }

  public static int upStart(long leaf) {
    return (int) leaf;
  }

  public static int upCount(long leaf) {
    return (int) (leaf >>> Integer.SIZE);
  }

  public static int downStart(long leaf) {
    return upStart(leaf) + FacePack.FIELDS * upCount(leaf) + LEAF_EXTRAS;
  }

  /** For a leaf that is not empty. */
  public int downCount(long leaf) {
    return intAt(downStart(leaf) - 1);
  }

  /** A height below all of a leaf's down-facing faces that can be part of a solid. */
  public float lowestUnderside(long leaf) {
    return packs[downStart(leaf) - 2];
  }

  /** Which of 2^sideBits x 2^sideBits squares, each of 2^shift units, holds a position. */
  public static int child(long unitsX, long unitsY, int shift, int sideBits) {
    int mask = (1 << sideBits) - 1;
    return (((int) (unitsY >> shift) & mask) << sideBits) | ((int) (unitsX >> shift) & mask);
  }

  public int intAt(int place) {
    return Float.floatToRawIntBits(packs[place]);
  }
}
