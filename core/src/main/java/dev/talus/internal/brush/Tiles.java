package dev.talus.internal.brush;

import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.Rectangle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts a rectangle at the borders of pages, and visits the pieces row by row. */
public final class Tiles {
  private record Run(int first, int count) {}

  private Tiles() {}

  static void forEach(Rectangle whole, Consumer<Rectangle> action) {
    forEach(whole, false, false, action);
  }

  public static void forEach(
      Rectangle whole, boolean descendingI, boolean descendingJ, Consumer<Rectangle> action) {
    List<Run> across = cut(whole.grid().x(), whole.i(), whole.columns(), descendingI);
    for (Run rows : cut(whole.grid().y(), whole.j(), whole.rows(), descendingJ)) {
      for (Run columns : across) {
        action.accept(
            new Rectangle(whole.grid(), columns.first, rows.first, columns.count, rows.count));
      }
    }
  }

  /** The number of a page that holds all of a piece. */
  public static int pageOf(Rectangle tile) {
    GridAxis x = tile.grid().x();
    return pageAlong(tile.grid().y(), tile.j()) * x.pages() + pageAlong(x, tile.i());
  }

  private static int pageAlong(GridAxis axis, int index) {
    return Math.min((index - axis.first()) / CELLS, axis.pages() - 1);
  }

  private static List<Run> cut(GridAxis axis, int first, int count, boolean descending) {
    List<Run> runs = new ArrayList<>();
    for (int at = first; at < first + count; at += runs.getLast().count) {
      runs.add(new Run(at, Math.min(first + count - at, CELLS - (at - axis.first()) % CELLS)));
    }
    return descending ? runs.reversed() : runs;
  }
}
