package dev.talus.jolt;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Grid;
import java.util.ArrayList;
import java.util.List;

/** The tiles of a grid that reach into a region. */
final class TileGrid {
  /** Cells from one tile's start to the next one's. It gives {@link Heightfields} 64 a side. */
  static final int PITCH = 60;

  /**
   * A tile reaches one cell into the next. Each is quantised alone, so a ray could otherwise slip
   * between two.
   */
  static final int CELLS = PITCH + 1;

  /** Counted from the grid's first index. */
  record Tile(int column, int row) {}

  /** Tiles along one axis, without the end. */
  private record Run(int start, int end) {
    int count() {
      return Math.max(0, end - start);
    }

    Run within(Run other) {
      return new Run(Math.max(start, other.start), Math.min(end, other.end));
    }

    boolean has(int tile) {
      return start <= tile && tile < end;
    }
  }

  final Grid grid;
  private final Run columns;
  private final Run rows;

  TileGrid(Grid grid, Box region) {
    this.grid = grid;
    double x = grid.x(grid.firstI());
    double y = grid.y(grid.firstJ());
    columns = run(region.minX() - x, region.maxX() - x, grid.stepX(), grid.columns() - 1 + rim());
    rows = run(region.minY() - y, region.maxY() - y, grid.stepY(), grid.rows() - 1 + rim());
  }

  private static Run run(double from, double to, double step, int cells) {
    double first = Math.min(from / step, to / step);
    double last = Math.max(from / step, to / step);
    if (first > cells || last < 0) {
      return new Run(0, 0);
    }
    return new Run(
        (int) Math.clamp(first, 0, cells - 1) / PITCH,
        (int) Math.clamp(last, 0, cells - 1) / PITCH + 1);
  }

  /** As for Talus's rays, a grid that clamps is solid for one cell past its last column and row. */
  private int rim() {
    return grid.clamps() ? 1 : 0;
  }

  int count() {
    return columns.count() * rows.count();
  }

  boolean has(Tile tile) {
    return columns.has(tile.column) && rows.has(tile.row);
  }

  List<Tile> all() {
    return list(columns, rows);
  }

  /** Those that have a cell of a changed patch. */
  List<Tile> over(Area patch) {
    return list(
        over(patch.i() - grid.firstI(), patch.columns() - 1, grid.columns() - 1).within(columns),
        over(patch.j() - grid.firstJ(), patch.rows() - 1, grid.rows() - 1).within(rows));
  }

  private Run over(int firstCell, int cells, int cellsOfGrid) {
    int end = firstCell + cells;
    return new Run(
        Math.floorDiv(firstCell - (CELLS - PITCH), PITCH),
        Math.ceilDiv(end == cellsOfGrid ? end + rim() : end, PITCH));
  }

  private static List<Tile> list(Run columns, Run rows) {
    List<Tile> tiles = new ArrayList<>();
    for (int row = rows.start; row < rows.end; row++) {
      for (int column = columns.start; column < columns.end; column++) {
        tiles.add(new Tile(column, row));
      }
    }
    return tiles;
  }

  /** A tile's samples, which may reach past the grid. */
  Area samples(Tile tile) {
    return new Area(
        grid.firstI() + tile.column * PITCH,
        grid.firstJ() + tile.row * PITCH,
        CELLS + 1,
        CELLS + 1);
  }

  /** Whether a sample of a tile is the grid's or its rim's. */
  boolean reaches(int i, int j) {
    return i <= grid.lastI() + rim() && j <= grid.lastJ() + rim();
  }

  /** Everything above and below some samples, and the rim beside them. */
  Box column(Area samples) {
    return Box.of(
        grid.x(samples.i()),
        grid.y(samples.j()),
        grid.x(Math.min(samples.i() + samples.columns() - 1, grid.lastI()) + rim()),
        grid.y(Math.min(samples.j() + samples.rows() - 1, grid.lastJ()) + rim()));
  }

  /** Everything above and below the tiles, of which there must be one. */
  Box column() {
    Area first = samples(new Tile(columns.start, rows.start));
    return column(
        new Area(first.i(), first.j(), columns.count() * PITCH + 1, rows.count() * PITCH + 1));
  }
}
