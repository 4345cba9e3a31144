package dev.talus.internal.town;

import dev.talus.internal.kernel.Pack;
import org.jspecify.annotations.Nullable;

/**
 * The points of a block that may have a face over them, with their leaves.
 *
 * <p>Listing them in a pass of its own lets the cache misses of many points overlap. In the pass
 * that decides, mispredicted branches would keep them apart.
 */
final class Spots {
  private static final int FLOATS_A_CACHE_LINE = 16;
  private static final int MOST_FLOATS_FETCHED = 512;

  int size;
  final int[] point = new int[ProbeBlock.POINTS];

  /** As {@link Tile#find} gives it, or 0 for a point that only a wide probe's sides may touch. */
  final long[] found = new long[ProbeBlock.POINTS];

  /** Keeps the loads of {@link #fetch} from being optimized away. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  void list(TileTable table, double[] xs, double[] ys, int count, double reach) {
    int listed = 0;
    for (int k = 0; k < count; k++) {
      if (table.isNear(xs[k], ys[k], reach)) {
        long unitsX = Tile.units(xs[k]);
        long unitsY = Tile.units(ys[k]);
        Tile tile = reach == 0 || table.isNear(xs[k], ys[k], 0) ? table.at(unitsX, unitsY) : null;
        long leaf = tile == null ? 0 : tile.find(unitsX, unitsY);
        int covered = tile == null ? 0 : tile.covers(leaf, unitsX, unitsY);
        point[listed] = k;
        found[listed] = leaf * covered;
        listed += reach > 0 ? 1 : covered;
      }
    }
    size = listed;
  }

  /** Brings the listed leaves into the cache. Java has no prefetch, so this loads from them. */
  void fetch(TileTable table, double[] xs, double[] ys, boolean withDowns) {
    int sum = 0;
    for (int n = 0; n < size; n++) {
      Tile tile = tile(table, n, xs, ys);
      if (tile != null) {
        long leaf = tile.leafOf(found[n]);
        // The number of down-facing faces is itself a miss away, and mostly about the same.
        int floats =
            Math.min(MOST_FLOATS_FETCHED, Tile.upCount(leaf) * Pack.FIELDS * (withDowns ? 2 : 1));
        int end = Math.min(tile.packs.length, Tile.packStart(leaf) + floats);
        for (int at = Tile.packStart(leaf); at < end; at += FLOATS_A_CACHE_LINE) {
          sum += tile.intAt(at);
        }
      }
    }
    fetched = sum;
  }

  /** Found again and not kept, because storing a reference costs a garbage collector's barrier. */
  @Nullable Tile tile(TileTable table, int n, double[] xs, double[] ys) {
    return found[n] == 0 ? null : table.at(Tile.units(xs[point[n]]), Tile.units(ys[point[n]]));
  }
}
