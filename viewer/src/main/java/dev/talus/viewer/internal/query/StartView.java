package dev.talus.viewer.internal.query;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Cursor;
import dev.talus.Grid;
import dev.talus.Snapshot;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the first picture shows: a square of some width around a point, in metres. That is the whole
 * grid, unless the grid is large and mostly unwritten.
 */
record StartView(double x, double y, double z, double width) {
  /** A grid of this many cells a side is always shown whole. Content is sought in such blocks. */
  private static final int BLOCK_CELLS = 1024;

  private record Block(long column, long row) {
    boolean touches(Block other) {
      return Math.abs(column - other.column) <= 1 && Math.abs(row - other.row) <= 1;
    }
  }

  private record Content(Box box, int count) {
    Content and(Content other) {
      return new Content(union(box, other.box), count + other.count);
    }
  }

  static StartView of(Snapshot now) {
    Grid grid = now.grid();
    double pages = (grid.columns() - 1.0) * (grid.rows() - 1) / (Grid.PAGE_CELLS * Grid.PAGE_CELLS);
    boolean sparse =
        Math.max(grid.columns(), grid.rows()) > BLOCK_CELLS + 1 && now.storedPages() < pages / 4;
    Box box = sparse ? busiestPlace(now) : metres(grid, grid.area());
    double x = (box.minX() + box.maxX()) / 2;
    double y = (box.minY() + box.maxY()) / 2;
    float z = now.height(x, y);
    return new StartView(
        x, y, Float.isNaN(z) ? 0 : z, Math.max(box.maxX() - box.minX(), box.maxY() - box.minY()));
  }

  /** The middle of all content would often be the empty land between two settlements. */
  private static Box busiestPlace(Snapshot now) {
    Grid grid = now.grid();
    Map<Block, Content> blocks = new LinkedHashMap<>();
    Stream.concat(
            now.changedSince(Cursor.NONE).patches().stream()
                .map(patch -> metres(grid, patch.area())),
            now.placementBounds().values().stream())
        .forEach(box -> blocks.merge(blockOf(grid, box), new Content(box, 1), Content::and));
    if (blocks.isEmpty()) {
      int i = grid.firstI() + (grid.columns() - Grid.PAGE_CELLS) / 2;
      int j = grid.firstJ() + (grid.rows() - Grid.PAGE_CELLS) / 2;
      return metres(grid, new Area(i, j, Grid.PAGE_CELLS + 1, Grid.PAGE_CELLS + 1));
    }
    Block busiest =
        Collections.max(
                blocks.entrySet(), Comparator.comparingInt(entry -> entry.getValue().count()))
            .getKey();
    return blocks.entrySet().stream()
        .filter(entry -> entry.getKey().touches(busiest))
        .map(entry -> entry.getValue().box())
        .reduce(StartView::union)
        .orElseThrow();
  }

  private static Block blockOf(Grid grid, Box box) {
    return new Block(
        Math.round(box.minX() / grid.stepX() / BLOCK_CELLS),
        Math.round(box.minY() / grid.stepY() / BLOCK_CELLS));
  }

  private static Box metres(Grid grid, Area area) {
    return Box.of(
        grid.x(area.i()),
        grid.y(area.j()),
        grid.x(area.i() + area.columns() - 1),
        grid.y(area.j() + area.rows() - 1));
  }

  private static Box union(Box a, Box b) {
    return Box.of(
        Math.min(a.minX(), b.minX()),
        Math.min(a.minY(), b.minY()),
        Math.max(a.maxX(), b.maxX()),
        Math.max(a.maxY(), b.maxY()));
  }
}
