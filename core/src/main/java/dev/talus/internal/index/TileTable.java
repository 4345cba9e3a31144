package dev.talus.internal.index;

import dev.talus.internal.page.Mixer;
import java.util.Arrays;
import java.util.Collection;
import java.util.IntSummaryStatistics;

/**
 * Finds a tile by position: directly where the tiles fill much of their box, otherwise by hashing.
 */
public final class TileTable {
  /** Up to this many places, a direct table is used however empty it is. */
  private static final int SMALL = 16_384;

  private static final long NO_KEY = -1;

  private final int[][] parts;

  /** Empty for a direct table. Keys count from the box's corner. */
  private final long[] keys;

  private final int columns;
  private final int rows;
  public final double west;
  private final double south;
  public final double east;
  private final double north;

  TileTable(Collection<TownTile> tiles) {
    IntSummaryStatistics is =
        tiles.stream().mapToInt(tile -> TownTile.keyI(tile.key)).summaryStatistics();
    IntSummaryStatistics js =
        tiles.stream().mapToInt(tile -> TownTile.keyJ(tile.key)).summaryStatistics();
    west = is.getMin() * TownTile.SIDE;
    south = js.getMin() * TownTile.SIDE;
    east = (is.getMax() + 1.0) * TownTile.SIDE;
    north = (js.getMax() + 1.0) * TownTile.SIDE;
    // One more each way, which is empty and stands for all that is outside the box.
    columns = tiles.isEmpty() ? 1 : is.getMax() - is.getMin() + 2;
    rows = tiles.isEmpty() ? 1 : js.getMax() - js.getMin() + 2;
    long area = (long) columns * rows;
    boolean direct = area <= Math.max(SMALL, 8L * tiles.size());
    keys = new long[direct ? 0 : Integer.highestOneBit(tiles.size()) * 8];
    parts = new int[direct ? (int) area : keys.length][];
    Arrays.fill(keys, NO_KEY);
    Arrays.fill(parts, TownTile.NO_PARTS);
    for (TownTile tile : tiles) {
      int i = TownTile.keyI(tile.key) - is.getMin();
      int j = TownTile.keyJ(tile.key) - js.getMin();
      int place = place(i, j);
      parts[place] = tile.parts;
      if (!direct) {
        keys[place] = TownTile.key(i, j);
      }
    }
  }

  /** Whether a point is within a distance of the box around all tiles. Never for NaN. */
  public boolean isNear(double x, double y, double reach) {
    return x >= west - reach && x < east + reach && y >= south - reach && y < north + reach;
  }

  /** A position in whole metres from the box's corner, which no town is too large for. */
  public int metresX(double x) {
    return (int) (x - west);
  }

  public int metresY(double y) {
    return (int) (y - south);
  }

  /** The {@link TownTile#parts} at a position. */
  public int[] parts(int metresX, int metresY) {
    return parts[
        place(
            Math.min(metresX >>> TownTile.BITS, columns - 1),
            Math.min(metresY >>> TownTile.BITS, rows - 1))];
  }

  /**
   * The {@link TownTile#word} at each position. One that is NaN or just outside may get a slot too.
   */
  public void words(double[] xs, double[] ys, int count, int[] out) {
    for (int k = 0; k < count; k++) {
      int x = metresX(xs[k]);
      int y = metresY(ys[k]);
      out[k] = TownTile.word(parts(x, y), x, y);
    }
  }

  /** Where a tile is, or would be. */
  private int place(int i, int j) {
    if (keys.length == 0) {
      return j * columns + i;
    }
    long key = TownTile.key(i, j);
    int place = (int) Mixer.mix(key) & (keys.length - 1);
    while (keys[place] != NO_KEY && keys[place] != key) {
      place = (place + 1) & (keys.length - 1);
    }
    return place;
  }
}
