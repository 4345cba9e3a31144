package dev.talus.io.internal.terrain;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.Snapshot;
import dev.talus.io.Setting;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import java.io.IOException;

/** The part of a world to export, by two opposite corners in metres. */
public record Extent(double x0, double y0, double x1, double y1) {

  public Area samplesOf(Grid grid) throws IOException {
    Span across =
        Span.of(Metres.indexX(grid, x0), Metres.indexX(grid, x1), grid.firstI(), grid.lastI());
    Span along =
        Span.of(Metres.indexY(grid, y0), Metres.indexY(grid, y1), grid.firstJ(), grid.lastJ());
    if (across.count == 0 || along.count == 0) {
      throw new IOException(
          "the box from %s to %s holds no sample of the world, which runs from %s"
              .formatted(Metres.point(x0, y0), Metres.point(x1, y1), Metres.extent(grid)));
    }
    return new Area(across.first, along.first, across.count, along.count);
  }

  /** An Active Worlds grid is 656 km wide and nearly empty, so only its written part is meant. */
  public static Area defaultArea(Snapshot snapshot) throws IOException {
    Area whole = whole(snapshot.grid());
    if (!whole.equals(whole(Grid.activeWorlds()))) {
      return whole;
    }
    return snapshot
        .writtenArea()
        .orElseThrow(
            () ->
                new IOException(
                    "nothing is written in this world: choose a part with "
                        + Hint.of(Setting.BOX)));
  }

  private static Area whole(Grid grid) {
    return new Area(grid.firstI(), grid.firstJ(), grid.columns(), grid.rows());
  }

  private record Span(int first, int count) {
    static Span of(double a, double b, int gridFirst, int gridLast) {
      double first = Math.max(gridFirst, Math.ceil(Math.min(a, b) - Metres.SLACK));
      double last = Math.min(gridLast, Math.floor(Math.max(a, b) + Metres.SLACK));
      return new Span((int) first, first <= last ? (int) (last - first) + 1 : 0);
    }
  }
}
