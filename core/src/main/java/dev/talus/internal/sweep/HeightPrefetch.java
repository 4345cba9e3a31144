package dev.talus.internal.sweep;

import dev.talus.internal.surface.Cells;

/**
 * Touches the heights under the first metres of some paths. A search would meet those cache misses
 * one at a time, and here they overlap.
 */
final class HeightPrefetch {
  /** In cells: farther on, a path has mostly ended or left the ground. */
  private static final double FARTHEST = 12;

  private static final int MOST_ROWS = 16;

  /** Where the heights to touch are. */
  private final long[] places = new long[ShapeBlock.SHAPES * MOST_ROWS];

  /** Keeps the compiler from dropping the loads. */
  long prefetched;

  void touch(Cells cells, ShapeQuery[] queries, int count) {
    int size = 0;
    for (int k = 0; k < count; k++) {
      size = list(cells, queries[k], size);
    }
    long sum = 0;
    for (int n = 0; n < size; n++) {
      sum += cells.row(places[n], 0) + cells.row(places[n], 1);
    }
    prefetched = sum;
  }

  /** Adds a cell of every second row, which has the heights of two rows. */
  private int list(Cells cells, ShapeQuery query, int from) {
    double speedU = query.dx * cells.perX;
    double speedV = query.dy * cells.perY;
    double most = FARTHEST / (Math.abs(speedU) + Math.abs(speedV) + 1e-9);
    double length = query.limit < most ? query.limit : most;
    int steps = 2 + (int) (length * Math.abs(speedV) * 0.5);
    double reach =
        Math.copySign(Math.min(0.5, query.collider.reachY * Math.abs(cells.perY)), speedV);
    double stepU = length * speedU / (steps - 1);
    double stepV = (length * speedV + 2 * reach) / (steps - 1);
    double u = cells.u(query.x);
    double v = cells.v(query.y) - reach;
    int size = from;
    for (int n = 0; n < steps && u >= 0 && u < cells.columns && v >= 0 && v < cells.rows; n++) {
      places[size] = cells.cell((int) u, (int) v);
      size += places[size] >= 0 ? 1 : 0;
      u += stepU;
      v += stepV;
    }
    return size;
  }
}
