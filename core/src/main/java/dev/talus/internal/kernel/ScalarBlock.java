package dev.talus.internal.kernel;

import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;
import java.lang.foreign.MemorySegment;

/**
 * {@link ScalarPoint#height} for a block of points, with the loads in a loop of their own. There
 * their cache misses overlap, which whole queries are too long to do.
 */
final class ScalarBlock extends Pool.Item {
  static final int POINTS = 128;

  /** Fewer points than this do not repay the borrowing of a block. */
  static final int FEWEST = 4;

  static final Pool<ScalarBlock> POOL = new Pool<>(ScalarBlock::new);

  private final double[] us = new double[POINTS];
  private final double[] vs = new double[POINTS];
  private final long[] corners = new long[POINTS];
  private final long[] lower = new long[POINTS];
  private final long[] upper = new long[POINTS];

  <P> void locate(MappedPages pages, Positions<P> kind, P xs, P ys, int from, int count) {
    PageGrid grid = pages.grid();
    for (int k = 0; k < count; k++) {
      double u = grid.x().indexOnGrid(kind.at(xs, from + k), grid.clamp());
      double v = grid.y().indexOnGrid(kind.at(ys, from + k), grid.clamp());
      us[k] = u;
      vs[k] = v;
      corners[k] =
          Double.isNaN(u + v) ? MappedPages.HOLE : pages.corner(grid.x().cell(u), grid.y().cell(v));
    }
  }

  void gather(MemorySegment bytes, int count) {
    for (int k = 0; k < count; k++) {
      long corner = Math.max(0, corners[k]);
      lower[k] = bytes.get(LONG, corner);
      upper[k] = bytes.get(LONG, corner + ROW_BYTES);
    }
  }

  void interpolate(PageGrid grid, int count, float[] out, int from) {
    for (int k = 0; k < count; k++) {
      out[from + k] =
          corners[k] == MappedPages.HOLE
              ? Float.NaN
              : ScalarPoint.interpolate(grid, lower[k], upper[k], us[k], vs[k]);
    }
  }
}
