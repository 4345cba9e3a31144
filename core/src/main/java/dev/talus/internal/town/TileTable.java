package dev.talus.internal.town;

import dev.talus.internal.page.Mixer;
import java.util.Arrays;
import java.util.Collection;
import java.util.IntSummaryStatistics;

/**
 * Finds a tile by position: directly where the tiles fill much of their box, otherwise by hashing.
 */
final class TileTable {
  /** Up to this many places, a direct table is used however empty it is. */
  private static final int SMALL = 16_384;

  private static final long NO_KEY = -1;

  private final int[][] parts;

  /** Empty for a direct table. Keys count from the box's corner. */
  private final long[] keys;

  private final int columns;
  private final int rows;
  final double west;
  private final double south;
  final double east;
  private final double north;

  TileTable(Collection<Tile> tiles) {
    IntSummaryStatistics is =
        tiles.stream().mapToInt(tile -> Tile.keyI(tile.key)).summaryStatistics();
    IntSummaryStatistics js =
        tiles.stream().mapToInt(tile -> Tile.keyJ(tile.key)).summaryStatistics();
    west = is.getMin() * Tile.SIDE;
    south = js.getMin() * Tile.SIDE;
    east = (is.getMax() + 1.0) * Tile.SIDE;
    north = (js.getMax() + 1.0) * Tile.SIDE;
    // One more each way, which is empty and stands for all that is outside the box.
    columns = tiles.isEmpty() ? 1 : is.getMax() - is.getMin() + 2;
    rows = tiles.isEmpty() ? 1 : js.getMax() - js.getMin() + 2;
    long area = (long) columns * rows;
    boolean direct = area <= Math.max(SMALL, 8L * tiles.size());
    keys = new long[direct ? 0 : Integer.highestOneBit(tiles.size()) * 8];
    parts = new int[direct ? (int) area : keys.length][];
    Arrays.fill(keys, NO_KEY);
    Arrays.fill(parts, Tile.NO_PARTS);
    for (Tile tile : tiles) {
      int i = Tile.keyI(tile.key) - is.getMin();
      int j = Tile.keyJ(tile.key) - js.getMin();
      int place = place(i, j);
      parts[place] = tile.parts;
      if (!direct) {
        keys[place] = Tile.key(i, j);
      }
    }
  }

  /** Whether a point is within a distance of the box around all tiles. Never for NaN. */
  boolean isNear(double x, double y, double reach) {
    return x >= west - reach && x < east + reach && y >= south - reach && y < north + reach;
  }

  /** A position in whole metres from the box's corner, which no town is too large for. */
  int metresX(double x) {
    return (int) (x - west);
  }

  int metresY(double y) {
    return (int) (y - south);
  }

  /** The {@link Tile#parts} at a position. */
  int[] parts(int metresX, int metresY) {
    return parts[
        place(
            Math.min(metresX >>> Tile.BITS, columns - 1),
            Math.min(metresY >>> Tile.BITS, rows - 1))];
  }

  /** The {@link Tile#word} at each position. One that is NaN or just outside may get a slot too. */
  void words(double[] xs, double[] ys, int count, int[] out) {
    for (int k = 0; k < count; k++) {
      int x = metresX(xs[k]);
      int y = metresY(ys[k]);
      out[k] = Tile.word(parts(x, y), x, y);
    }
  }

  /** Where a tile is, or would be. */
  private int place(int i, int j) {
    if (keys.length == 0) {
      return j * columns + i;
    }
    long key = Tile.key(i, j);
    int place = (int) Mixer.mix(key) & (keys.length - 1);
    while (keys[place] != NO_KEY && keys[place] != key) {
      place = (place + 1) & (keys.length - 1);
    }
    return place;
  }
}
