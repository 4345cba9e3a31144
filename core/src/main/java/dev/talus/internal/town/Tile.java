package dev.talus.internal.town;

import dev.talus.internal.kernel.Pack;
import java.util.List;

/**
 * The faces over one 64 m square, in nested grids that are as fine as the faces are dense.
 * Immutable.
 *
 * <p>{@link #nodes} has two words for each square, the whole tile's first. A negative first word is
 * a grid. Otherwise the square is a leaf, with two {@link Pack}s: one of up-facing faces, then a
 * count and one of down-facing faces. A leaf's second word has a bit for each of its 8 x 8 parts
 * that an up-facing face may cover. An empty leaf is two zeros.
 */
final class Tile {
  static final double SIDE = 64;

  /** Squares are found by positions in whole units, of which a tile has 2^BITS a side. */
  static final int BITS = 20;

  static final double UNIT = SIDE / (1 << BITS);
  static final int COVER_BITS = 3;

  final long key;
  final List<Piece> pieces;
  final long[] nodes;
  final float[] packs;

  /** For each {@link Pack#FACE} number, its piece in the high half and its triangle in the low. */
  private final long[] faces;

  Tile(long key, List<Piece> pieces, long[] nodes, float[] packs, long[] faces) {
    this.key = key;
    this.pieces = pieces;
    this.nodes = nodes;
    this.packs = packs;
    this.faces = faces;
  }

  static long units(double metres) {
    return (long) Math.floor(metres * (1 / UNIT));
  }

  static int number(double metres) {
    return (int) (units(metres) >> BITS);
  }

  static long key(int i, int j) {
    return (long) j << Integer.SIZE | Integer.toUnsignedLong(i);
  }

  static int keyI(long key) {
    return (int) key;
  }

  static int keyJ(long key) {
    return (int) (key >> Integer.SIZE);
  }

  /** The middle of the square of 2^shift units that holds a position, in metres. */
  static double centre(long units, int shift) {
    return (double) ((units >> shift << shift) + (1L << (shift - 1))) * UNIT;
  }

  static long grid(int firstChild, int sideBits) {
    return ~((long) sideBits << Integer.SIZE | firstChild);
  }

  static long leaf(int packStart, int upCount) {
    return (long) upCount << Integer.SIZE | packStart;
  }

  static int packStart(long leaf) {
    return (int) leaf;
  }

  static int upCount(long leaf) {
    return (int) (leaf >>> Integer.SIZE);
  }

  static int downStart(long leaf) {
    return packStart(leaf) + Pack.FIELDS * upCount(leaf) + 1;
  }

  int downCount(long leaf) {
    return leaf == 0 ? 0 : intAt(downStart(leaf) - 1);
  }

  /**
   * The leaf at a position: its place in {@link #nodes} in the high half, log2 of its side in the
   * low.
   */
  long find(long unitsX, long unitsY) {
    int at = 0;
    int shift = BITS;
    for (long node = nodes[0]; node < 0; node = nodes[at]) {
      int sideBits = (int) (~node >>> Integer.SIZE);
      shift -= sideBits;
      at = (int) ~node + 2 * child(unitsX, unitsY, shift, sideBits);
    }
    return (long) at << Integer.SIZE | shift;
  }

  long leafOf(long found) {
    return nodes[(int) (found >>> Integer.SIZE)];
  }

  static int shiftOf(long found) {
    return (int) found;
  }

  /** 1 if an up-facing face may be over a position, otherwise 0. */
  int covers(long found, long unitsX, long unitsY) {
    long cover = nodes[(int) (found >>> Integer.SIZE) + 1];
    return (int) (cover >>> child(unitsX, unitsY, shiftOf(found) - COVER_BITS, COVER_BITS)) & 1;
  }

  private static int child(long unitsX, long unitsY, int shift, int sideBits) {
    int mask = (1 << sideBits) - 1;
    return (((int) (unitsY >> shift) & mask) << sideBits) | ((int) (unitsX >> shift) & mask);
  }

  int intAt(int place) {
    return Float.floatToRawIntBits(packs[place]);
  }

  /** {@code place} is that of a face's {@link Pack#FACE} field. */
  Body body(int place) {
    return pieces.get((int) (faces[intAt(place)] >>> Integer.SIZE)).body;
  }

  int triangle(int place) {
    return (int) faces[intAt(place)];
  }
}
