package dev.talus.cli.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * How a table is laid out.
 *
 * @param linesAbove how many lines of titles and header come before the first row
 * @param indices for each column of the layout, its index in the header, or -1
 * @param compass from left to right
 */
record TableShape(
    Layout layout,
    Separator separator,
    int linesAbove,
    List<String> header,
    List<Integer> indices,
    List<CompassCells> compass) {

  /**
   * {@code header} has the layout's own names for its columns, and {@code named} are the indices of
   * the x columns that were put behind a column of coordinates.
   */
  static TableShape of(
      Layout layout,
      Separator separator,
      int linesAbove,
      List<String> header,
      List<Integer> named) {
    List<Integer> indices = layout.columns().stream().map(c -> header.indexOf(c.name())).toList();
    List<CompassCells> compass = new ArrayList<>();
    for (Layout.Place place : layout.inDegrees() ? List.<Layout.Place>of() : layout.places()) {
      int x = indices.get(place.first());
      if (named.contains(x)) {
        compass.add(new CompassCells(x, CompassCells.Kind.NAMED));
      } else if (indices.get(place.first() + 1) == x + 1) {
        CompassCells.Kind kind =
            indices.get(place.first() + 2) != x + 2
                ? CompassCells.Kind.LEVEL
                : indices.contains(x + 3) ? CompassCells.Kind.Z_INSIDE : CompassCells.Kind.Z_LAST;
        compass.add(new CompassCells(x, kind));
      }
    }
    compass.sort(Comparator.comparingInt(CompassCells::x));
    return new TableShape(layout, separator, linesAbove, header, indices, compass);
  }

  /** A table without a header, with the layout's first {@code numbers} columns and then text. */
  static TableShape positional(
      Layout layout, Separator separator, int linesAbove, int numbers, int width) {
    List<String> header = new ArrayList<>();
    for (int n = 0; n < Math.max(numbers, width); n++) {
      header.add(n < numbers ? layout.name(n) : "column" + (n + 1));
    }
    return of(layout, separator, linesAbove, header, List.of());
  }

  /**
   * Turns a row's Active Worlds coordinates into metres. Returns a column that lacks them, or -1.
   */
  int convert(List<String> row) {
    for (CompassCells cells : compass) {
      if (!cells.convert(row)) {
        return cells.x() - 1;
      }
    }
    return -1;
  }

  /** Whether the fields of a line have a position where this table has its first. */
  boolean hasPosition(List<String> fields) {
    List<String> row = new ArrayList<>(fields);
    return convert(row) < 0 && isNumber(row, 0, 'x') && isNumber(row, 1, 'y');
  }

  private boolean isNumber(List<String> row, int column, char axis) {
    int index = indices.get(column);
    return index < row.size() && Cells.metres(axis, row.get(index)) != null;
  }
}
