package dev.talus.internal.index;

import dev.talus.internal.kernel.FacePack;
import java.nio.ByteBuffer;

/**
 * The faces of a {@link MeshPart} that are not upright, seen from above, in nested grids that are
 * as fine as the faces are dense. Immutable, and shared by the mesh's upright placements.
 *
 * <p>Its own coordinates are the mesh's times {@link #scale}, less {@link #west} and {@link
 * #south}. One of them is between a quarter of a metre and a metre in the world.
 *
 * <p>{@link #nodes} has two words for each square, the outermost first. A negative first word is a
 * grid. Otherwise the square is a leaf: the {@link #lowestUnderside}, some {@link FacePack}s of
 * up-facing faces from the lowest to the highest, and then those of down-facing faces. A leaf's
 * second word has a bit for each of its 8 x 8 parts that a face may cover. An empty leaf is two
 * zeros.
 */
public final class FaceGrid {
  /** Squares are found by positions in whole units. */
  static final double UNIT = 0x1p-14;

  /** More than a position can be off by on its way between the world and a grid. */
  public static final double SLACK = 4e-6;

  public static final int COVER_BITS = 3;

  public final double scale;
  public final double west;
  public final double south;
  public final double width;
  public final double depth;

  /** Log2 of the outermost square's side, in units. */
  public final int shift;

  public final long[] nodes;
  public final float[] packs;

  FaceGrid(
      double scale,
      double west,
      double south,
      double width,
      double depth,
      int shift,
      long[] nodes,
      float[] packs) {
    this.scale = scale;
    this.west = west;
    this.south = south;
    this.width = width;
    this.depth = depth;
    this.shift = shift;
    this.nodes = nodes;
    this.packs = packs;
  }

  byte[] encode() {
    ByteBuffer out =
        Sections.allocate(
            5 * Double.BYTES + Integer.BYTES + Sections.bytes(nodes) + Sections.bytes(packs));
    out.putDouble(scale)
        .putDouble(west)
        .putDouble(south)
        .putDouble(width)
        .putDouble(depth)
        .putInt(shift);
    return Sections.put(Sections.put(out, nodes), packs).array();
  }

  static FaceGrid decode(byte[] bytes) {
    ByteBuffer in = Sections.wrap(bytes);
    return new FaceGrid(
        in.getDouble(),
        in.getDouble(),
        in.getDouble(),
        in.getDouble(),
        in.getDouble(),
        in.getInt(),
        Sections.longs(in),
        Sections.floats(in));
  }

  /** The scale of the grid for a placement: the next power of four, so that most share one. */
  static double scaleFor(double placed) {
    return Math.min(1e9, Math.scalb(1.0, (Math.getExponent(Math.nextDown(placed)) + 2) & ~1));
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

  /** Which of 2^sideBits x 2^sideBits squares, each of 2^shift units, holds a position. */
  public static int child(long unitsX, long unitsY, int shift, int sideBits) {
    int mask = (1 << sideBits) - 1;
    return (((int) (unitsY >> shift) & mask) << sideBits) | ((int) (unitsX >> shift) & mask);
  }

  /** The counts are of packs. A part has too few faces to overflow them. */
  static long leaf(int start, int ups, int downs) {
    return (long) downs << 48 | (long) ups << Integer.SIZE | start;
  }

  /** Where a leaf's first pack of up-facing faces starts. */
  public static int upStart(long leaf) {
    return (int) leaf;
  }

  /** Where its first pack of down-facing faces does. */
  public static int downStart(long leaf) {
    return upStart(leaf) + FacePack.FLOATS * (char) (leaf >>> Integer.SIZE);
  }

  public static int end(long leaf) {
    return downStart(leaf) + FacePack.FLOATS * (int) (leaf >>> 48);
  }

  /** A height below all of a leaf's down-facing faces that can be part of a solid. */
  public float lowestUnderside(long leaf) {
    return packs[upStart(leaf) - 1];
  }

  /** The triangle in a lane of the pack that starts at a place. */
  public int triangle(int pack, int lane) {
    return (int) packs[pack + FacePack.TRIANGLE + lane];
  }
}
