package dev.talus.internal.probe;

import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.IntList;
import dev.talus.internal.index.PlacementGrid;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import java.util.Arrays;

/**
 * Pairs a block's points with the items of one table that may be ground over them.
 *
 * <p>One loop looks things up, and the next keeps or drops by arithmetic. Scattered points would
 * mispredict a branch every other time, and each misprediction would throw away the cache misses
 * that are under way.
 */
final class Broadphase {
  int size;
  int[] points = new int[2 * ProbeBlock.POINTS];
  int[] items = new int[points.length];

  private final int[] words = new int[ProbeBlock.POINTS];
  private final IntList found = new IntList();
  private final BvhTraversal search = new BvhTraversal();
  private final BoxBuilder strip = new BoxBuilder();

  void find(PlacementGrid grid, double[] xs, double[] ys, int count) {
    for (int k = 0; k < count; k++) {
      words[k] = grid.word(xs[k], ys[k]);
    }
    int kept = 0;
    for (int k = 0; k < count; k++) {
      int word = words[k];
      if (word < 0) {
        found.size = 0;
        grid.expand(word, xs[k], ys[k], found);
        kept = addFound(kept, k);
      } else {
        points[kept] = k;
        items[kept] = word - 1;
        kept += -word >>> 31;
      }
    }
    size = kept;
  }

  /** For probes that reach so far to the west and to the east. */
  void findWide(TableIndex table, double[] xs, double[] ys, int count, double reach) {
    search.prepare();
    size = 0;
    for (int k = 0; k < count; k++) {
      found.size = 0;
      if (Double.isFinite(xs[k] + ys[k])) {
        search.inBox(
            table.bvh,
            strip
                .clear()
                .addAround(
                    xs[k],
                    ys[k],
                    0,
                    reach + FaceGrid.SLACK,
                    FaceGrid.SLACK,
                    Double.POSITIVE_INFINITY));
        for (int item = search.next(); item != BvhTraversal.DONE; item = search.next()) {
          if (table.table.isGround(table.row(item))) {
            found.add(item);
          }
        }
      }
      size = addFound(size, k);
    }
    search.forget();
  }

  /** Pairs a point with what was found, from a place on, and returns the next place. */
  private int addFound(int at, int point) {
    if (at + found.size + ProbeBlock.POINTS > points.length) {
      points = Arrays.copyOf(points, 2 * (at + found.size + ProbeBlock.POINTS));
      items = Arrays.copyOf(items, points.length);
    }
    for (int n = 0; n < found.size; n++) {
      points[at + n] = point;
      items[at + n] = found.values[n];
    }
    return at + found.size;
  }

  /** Drops the pairs whose placement a probe on some layers does not see. */
  void filter(TownIndex town, int table, int layers) {
    int kept = 0;
    for (int n = 0; n < size; n++) {
      boolean seen = town.sees(table, town.table(table).row(items[n]), layers);
      points[kept] = points[n];
      items[kept] = items[n];
      kept += seen ? 1 : 0;
    }
    size = kept;
  }
}
