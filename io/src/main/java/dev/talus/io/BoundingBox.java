package dev.talus.io;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;

/** A part of a world, by two opposite corners in metres, in any order. */
public record BoundingBox(double x0, double y0, double x1, double y1) {

  /**
   * The samples of a grid that lie in the box, borders included.
   *
   * @throws IOException if there is none
   */
  public Area samplesOf(Grid grid) throws IOException {
    IndexSpan across =
        IndexSpan.of(Metres.indexX(grid, x0), Metres.indexX(grid, x1), grid.firstI(), grid.lastI());
    IndexSpan along =
        IndexSpan.of(Metres.indexY(grid, y0), Metres.indexY(grid, y1), grid.firstJ(), grid.lastJ());
    if (across.count == 0 || along.count == 0) {
      throw new IOException(
          "the box from %s to %s holds no sample of the world, which runs from %s"
              .formatted(Metres.point(x0, y0), Metres.point(x1, y1), Metres.extent(grid)));
    }
    return new Area(across.first, along.first, across.count, along.count);
  }

  private record IndexSpan(int first, int count) {
    static IndexSpan of(double a, double b, int gridFirst, int gridLast) {
      double first = Math.max(gridFirst, Math.ceil(Math.min(a, b) - Metres.SLACK));
      double last = Math.min(gridLast, Math.floor(Math.max(a, b) + Metres.SLACK));
      return new IndexSpan((int) first, first <= last ? (int) (last - first) + 1 : 0);
    }
  }
}
