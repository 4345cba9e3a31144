package dev.talus.internal.index.terrain;

import static dev.talus.internal.index.terrain.SlopingBounds.COARSE;
import static dev.talus.internal.index.terrain.SlopingBounds.TICK_BITS;
import static dev.talus.internal.page.PageLayout.CELLS;

/** Fits one plane of {@link SlopingBounds} at a time. It is scratch that belongs to one thread. */
public final class PlaneFitter {
  private static final int NO_GROUND = Short.MIN_VALUE;

  /** One rounds a height up, and one covers the rounding of a ray. */
  private static final int SPARE_TICKS = 2;

  private static final int ROW = (1 << COARSE) + 1;

  /** The window's heights, in rows along the axis. */
  private final short[] ticks = new short[ROW * (2 * ROW - 1)];

  /** Fits and stores a plane of the page whose first cell is (i, j). */
  public void fit(
      HeightBounds bounds,
      int i,
      int j,
      SlopingBounds sloping,
      int axis,
      int level,
      int slab,
      int window) {
    int size = 1 << level;
    int plane = SlopingBounds.ABOVE_ALL;
    if (window >= 0 && window * size <= CELLS) {
      int firstSide = Math.max(0, (window - 1) * size);
      int sides = Math.min(CELLS, (window + 1) * size) - firstSide;
      long page = bounds.cells.firstSample(i, j);
      int columns = bounds.columnsInPage(i, j);
      int rows = bounds.rowsInPage(i, j);
      for (int side = 0; side <= sides; side++) {
        for (int step = 0; step <= size; step++) {
          int column = axis == 0 ? slab * size + step : firstSide + side;
          int row = axis == 0 ? firstSide + side : slab * size + step;
          float height =
              column <= columns && row <= rows ? bounds.cells.sample(page, column, row) : Float.NaN;
          ticks[side * ROW + step] =
              (short) (Float.isNaN(height) ? NO_GROUND : sloping.ticks(height));
        }
      }
      plane = planeOver(level, sides, window * size - size / 2 - firstSide);
    }
    bounds.checkOpen();
    sloping.planes[SlopingBounds.place(axis, level, slab, window)] = plane;
  }

  /** Tilts a plane as the window's rim does, and lifts it over every sample. */
  private int planeOver(int level, int sides, int origin) {
    int size = 1 << level;
    int across = rise(sum(0, size), sum(sides * ROW, size), sides >> level);
    int along = rise(sum(0, sides * ROW), sum(size, sides * ROW), 1);
    int tilt = (along << Byte.SIZE) | (across & 0xff);
    // In fractions of a tick so small that the rise over one cell is whole.
    int fraction = Byte.SIZE - TICK_BITS + level;
    int highest = 0;
    for (int side = 0; side <= sides; side++) {
      int plane = (across << Byte.SIZE) * (side - origin) - tilt * (size / 2);
      for (int step = 0; step <= size; step++) {
        highest = Math.max(highest, (ticks[side * ROW + step] << fraction) - plane - tilt * step);
      }
    }
    return SlopingBounds.pack((highest >> fraction) + SPARE_TICKS, tilt);
  }

  /** Of the ends and the middle of an edge. Negative if one has no ground. */
  private int sum(int from, int length) {
    return ticks[from] + ticks[from + length / 2] + ticks[from + length];
  }

  /** Units a square, between two such sums. */
  private static int rise(int from, int to, int squares) {
    int units = (to - from) / (3 << TICK_BITS) / squares;
    return from < 0 || to < 0 ? 0 : Math.clamp(units, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }
}
