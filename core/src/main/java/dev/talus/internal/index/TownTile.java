package dev.talus.internal.index;

import dev.talus.internal.geometry.Box;
import java.util.Arrays;

/**
 * Says which placements may cover each part of one 64 m square of the world. Immutable.
 *
 * <p>{@link #parts} holds log2 of the number of parts a side, and then a word for each part: 0 for
 * no placement, the slot of the only one, or minus the place in the same array of a list of slots
 * that ends with 0.
 */
public final class TownTile {
  static final double SIDE = 64;

  /** Log2 of the side. Parts are at least a metre wide. */
  static final int BITS = 6;

  /** The {@link #parts} of a tile with no placement. */
  static final int[] NO_PARTS = {0, 0};

  private static final int WITHIN = (1 << BITS) - 1;
  private static final int PARTS_A_PLACEMENT = 8;

  /** Keeps memory in proportion to the placements, where large ones are piled up. */
  private static final int LISTINGS_A_PLACEMENT = 256;

  final long key;

  /** In the order of the placements' ids, so that a tile is the same whatever changes led to it. */
  final int[] slots;

  final int[] parts;

  TownTile(long key, int[] slots, GroundIndex.Slots placements) {
    this.key = key;
    this.slots = slots;
    int bits = 0;
    while (bits < BITS && 1 << (2 * bits) < PARTS_A_PLACEMENT * slots.length) {
      bits++;
    }
    IntList listings = new IntList();
    while (!list(placements, bits, listings)) {
      bits--;
    }
    parts = pack(listings, bits);
  }

  static int number(double metres) {
    return (int) Math.floor(metres / SIDE);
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

  /** The word for a position, in whole metres from the corner of any tile. */
  public static int word(int[] parts, int x, int y) {
    int bits = parts[0];
    return parts[1 + ((y & WITHIN) >> (BITS - bits) << bits | (x & WITHIN) >> (BITS - bits))];
  }

  /** Where the part after the one at a position starts, along one axis. */
  public static int nextPart(int[] parts, int position) {
    return (position | ((1 << (BITS - parts[0])) - 1)) + 1;
  }

  /** Lists pairs of a part and a slot. Returns false if there are too many. */
  private boolean list(GroundIndex.Slots placements, int bits, IntList listings) {
    double side = SIDE / (1 << bits);
    double west = keyI(key) * SIDE;
    double south = keyJ(key) * SIDE;
    int last = (1 << bits) - 1;
    listings.size = 0;
    for (int slot : slots) {
      PlacedGrid placement = placements.get(slot);
      Box box = placement.bounds();
      int firstColumn = Math.clamp((long) ((box.min(0) - west) / side), 0, last);
      int lastColumn = Math.clamp((long) ((box.max(0) - west) / side), 0, last);
      int lastRow = Math.clamp((long) ((box.max(1) - south) / side), 0, last);
      for (int row = Math.clamp((long) ((box.min(1) - south) / side), 0, last);
          row <= lastRow;
          row++) {
        for (int column = firstColumn; column <= lastColumn; column++) {
          if (placement.mayTouch(
              west + (column + 0.5) * side, south + (row + 0.5) * side, side / 2)) {
            listings.add(row << bits | column);
            listings.add(slot);
          }
        }
      }
      if (listings.size / 2 > (long) LISTINGS_A_PLACEMENT * slots.length) {
        return false;
      }
    }
    return true;
  }

  private static int[] pack(IntList listings, int bits) {
    int[] counts = new int[1 << (2 * bits)];
    for (int n = 0; n < listings.size; n += 2) {
      counts[listings.values[n]]++;
    }
    int[] next = new int[counts.length];
    int[] words = new int[1 + counts.length];
    words[0] = bits;
    int end = words.length;
    for (int part = 0; part < counts.length; part++) {
      next[part] = counts[part] > 1 ? end : 1 + part;
      if (counts[part] > 1) {
        words[1 + part] = -end;
        end += counts[part] + 1;
      }
    }
    words = Arrays.copyOf(words, end);
    for (int n = 0; n < listings.size; n += 2) {
      words[next[listings.values[n]]++] = listings.values[n + 1];
    }
    return words;
  }
}
