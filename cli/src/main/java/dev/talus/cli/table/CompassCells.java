package dev.talus.cli.table;

import java.util.ArrayList;
import java.util.List;

/**
 * A place in a table's rows where Active Worlds coordinates may stand for x, y and z.
 *
 * @param x the index of the x column, which y follows
 */
record CompassCells(int x, Kind kind) {
  enum Kind {
    /** No z column follows. */
    LEVEL,
    /** A z column follows, and is the last of numbers. */
    Z_LAST,
    /** A z column follows, and then more numbers, which must not be taken for a missing z. */
    Z_INSIDE,
    /** The column before x has the coordinates. It is kept, and the file has no x, y and z. */
    NAMED
  }

  /** Puts metres into the row. Returns false if it had to have coordinates here and has none. */
  boolean convert(List<String> row) {
    if (kind == Kind.NAMED) {
      List<String> metres = Compass.position(cell(row, x - 1));
      if (!metres.isEmpty()) {
        row.addAll(x, metres.size() == 3 ? metres : List.of(metres.get(0), metres.get(1), ""));
      }
      return !metres.isEmpty();
    }
    String first = cell(row, x);
    if (first.chars().noneMatch(Character::isLetter)) {
      return true;
    }
    boolean parted = Compass.along('x', first) != null || Compass.along('y', first) != null;
    List<String> metres = Compass.position(parted ? first + " " + cell(row, x + 1) : first);
    if (!metres.isEmpty()) {
      row.subList(x, x + (parted ? 2 : 1)).clear();
      row.addAll(x, fitted(metres, cell(row, x)));
    }
    return true;
  }

  private List<String> fitted(List<String> metres, String next) {
    List<String> cells = new ArrayList<>(kind == Kind.LEVEL ? metres.subList(0, 2) : metres);
    boolean zIsNext =
        next.isEmpty()
            || Compass.along('z', next) != null
            || (kind == Kind.Z_LAST && Cells.number(next) != null);
    if (kind != Kind.LEVEL && cells.size() == 2 && !zIsNext) {
      cells.add("");
    }
    return cells;
  }

  private static String cell(List<String> row, int index) {
    return index < row.size() ? Cells.trim(row.get(index)) : "";
  }
}
