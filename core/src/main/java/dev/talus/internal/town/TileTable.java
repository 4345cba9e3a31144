package dev.talus.internal.town;

import dev.talus.internal.page.Mixer;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Finds a tile by position: directly where the tiles fill much of their box, otherwise by hashing.
 */
final class TileTable {
  /** Up to this many slots, a direct table is used however empty it is. */
  private static final int SMALL = 4096;

  private final @Nullable Tile[] slots;
  private final boolean direct;
  private final int firstI;
  private final int firstJ;
  private final int columns;
  private final double west;
  private final double south;
  private final double east;
  private final double north;

  TileTable(Collection<Tile> tiles) {
    IntSummaryStatistics is =
        tiles.stream().mapToInt(tile -> Tile.keyI(tile.key)).summaryStatistics();
    IntSummaryStatistics js =
        tiles.stream().mapToInt(tile -> Tile.keyJ(tile.key)).summaryStatistics();
    firstI = is.getMin();
    firstJ = js.getMin();
    columns = tiles.isEmpty() ? 0 : is.getMax() - firstI + 1;
    west = firstI * Tile.SIDE;
    south = firstJ * Tile.SIDE;
    east = (is.getMax() + 1.0) * Tile.SIDE;
    north = (js.getMax() + 1.0) * Tile.SIDE;
    long area = columns * (js.getMax() + 1L - firstJ);
    direct = area <= Math.max(SMALL, 8L * tiles.size());
    slots = new Tile[direct ? (int) area : Integer.highestOneBit(tiles.size()) * 8];
    for (Tile tile : tiles) {
      slots[slot(Tile.keyI(tile.key), Tile.keyJ(tile.key))] = tile;
    }
  }

  /** Whether a point is within a distance of the box around all tiles. Never for NaN. */
  boolean isNear(double x, double y, double reach) {
    return x >= west - reach && x < east + reach && y >= south - reach && y < north + reach;
  }

  /** For a position inside the box, in units. */
  @Nullable Tile at(long unitsX, long unitsY) {
    return slots[slot((int) (unitsX >> Tile.BITS), (int) (unitsY >> Tile.BITS))];
  }

  /** Where a tile is, or would be. */
  private int slot(int i, int j) {
    if (direct) {
      return (j - firstJ) * columns + i - firstI;
    }
    long key = Tile.key(i, j);
    int slot = (int) Mixer.mix(key) & (slots.length - 1);
    for (Tile tile = slots[slot]; tile != null && tile.key != key; tile = slots[slot]) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
