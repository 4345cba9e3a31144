package dev.talus.internal.brush;

import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.Rectangle;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Means of the heights as they were before the stroke. Tiles must come in ascending order. The rims
 * of those already changed are remembered, so the order leaves no trace in the result.
 */
final class Smoothing implements Target {
  private final Heights current;
  private final int reach;

  /** For each column of tiles, by its first i, the last rows of the tile done last. */
  private final Map<Integer, SampleBlock> rims = new HashMap<>();

  private @Nullable SampleBlock previous;

  Smoothing(Heights current, int reach) {
    this.current = current;
    this.reach = reach;
  }

  @Override
  public InTile in(Rectangle tile) {
    SampleBlock window = SampleBlock.read(current, widened(tile));
    if (previous != null) {
      window.overlay(previous);
    }
    SampleBlock rim = rims.get(tile.i());
    if (rim != null) {
      window.overlay(rim);
    }
    Rectangle wide = window.area;
    int from = Math.max(wide.j(), tile.j() + tile.rows() - reach);
    Rectangle lastRows =
        new Rectangle(wide.grid(), wide.i(), from, wide.columns(), tile.j() + tile.rows() - from);
    rims.put(tile.i(), new SampleBlock(lastRows).overlay(window));
    previous = window;
    return (i, j, _) -> mean(window, i, j);
  }

  private Rectangle widened(Rectangle tile) {
    PageGrid grid = tile.grid();
    int i = Math.max(grid.x().first(), tile.i() - reach);
    int j = Math.max(grid.y().first(), tile.j() - reach);
    int endI = Math.min(grid.x().last() + 1, tile.i() + tile.columns() + reach);
    int endJ = Math.min(grid.y().last() + 1, tile.j() + tile.rows() + reach);
    return new Rectangle(grid, i, j, endI - i, endJ - j);
  }

  /**
   * A neighbour counts only with the one opposite. Otherwise a slope would curl at the grid's
   * border and beside missing data.
   */
  private double mean(SampleBlock window, int i, int j) {
    int across = Math.min(reach, Math.min(i - window.area.i(), window.lastI() - i));
    int along = Math.min(reach, Math.min(j - window.area.j(), window.lastJ() - j));
    float[] heights = window.values;
    int centre = window.index(i, j);
    double sum = heights[centre];
    int count = 1;
    for (int dj = 0; dj <= along; dj++) {
      for (int di = dj == 0 ? 1 : -across; di <= across; di++) {
        int offset = dj * window.area.columns() + di;
        double pair = (double) heights[centre + offset] + heights[centre - offset];
        if (!Double.isNaN(pair)) {
          sum += pair;
          count += 2;
        }
      }
    }
    return sum / count;
  }
}
