package dev.talus.internal.index.terrain;

import dev.talus.internal.page.PageLayout;

/**
 * One more level of {@link HeightBounds}, of 8 x 8 pages, for long rays. It is a small cache that
 * belongs to one thread. A region is bounded only once all its pages are, so that a ray never reads
 * a page that it does not cross.
 */
public final class RegionBounds {
  public static final int LEVEL = HeightBounds.PAGE + 3;

  private static final int CELLS = 1 << LEVEL;
  private static final int ACROSS = 32;

  private final long[] keys = new long[2 * ACROSS * ACROSS];
  private final float[] values = new float[keys.length];

  /**
   * The highest ground, or else the highest of its mirror image, in the region that holds a cell.
   * Infinity if that is not known yet.
   */
  public float top(HeightBounds bounds, int i, int j, boolean above) {
    int column = i >>> LEVEL;
    int row = j >>> LEVEL;
    long key = (bounds.serial << 22) | (row << 11) | column;
    int place = (row % ACROSS * ACROSS + column % ACROSS) * 2 + (above ? 0 : 1);
    if (keys[place] != key) {
      float bound = gather(bounds, i & -CELLS, j & -CELLS, above);
      if (bound == Float.POSITIVE_INFINITY) {
        return bound;
      }
      keys[place] = key;
      values[place] = bound;
    }
    return values[place];
  }

  private static float gather(HeightBounds bounds, int firstI, int firstJ, boolean above) {
    int endI = Math.min(firstI + CELLS, bounds.cells.columns);
    int endJ = Math.min(firstJ + CELLS, bounds.cells.rows);
    float bound = Float.NEGATIVE_INFINITY;
    for (int j = firstJ; j < endJ; j += PageLayout.CELLS) {
      for (int i = firstI; i < endI; i += PageLayout.CELLS) {
        if (!bounds.isKnown(i, j)) {
          return Float.POSITIVE_INFINITY;
        }
        PageBounds page = bounds.ofPage(i, j);
        bound = Math.max(bound, above ? page.highest : -page.lowest);
      }
    }
    return bound;
  }
}
