package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.GridSpec;
import java.util.stream.IntStream;

/** The rectangle of pages that a viewer holds. */
public record Window(Span columns, Span rows) {
  public static final Window EMPTY = new Window(Span.EMPTY, Span.EMPTY);

  /** In pages: how far out of view a page must be before it is let go. */
  private static final double MARGIN = 1.0 / 8;

  /** The pages in view from a position, and those of this window that are only just out of it. */
  public Window movedTo(GridSpec grid, double x, double y, double distance) {
    Span across = follow(columns, grid.x(), x, distance);
    Span along = follow(rows, grid.y(), y, distance);
    return across.count() == 0 || along.count() == 0 ? EMPTY : new Window(across, along);
  }

  private static Span follow(Span held, GridAxis axis, double position, double distance) {
    double page = CELLS * Math.abs(axis.step());
    double margin = MARGIN * page;
    if (distance < page / 2) {
      // Such a viewer is promised two pages at most, and one at a page's centre.
      margin = Math.min(margin, (page / 2 - distance) / 2);
    }
    Span kept = held.overlap(Span.pagesAround(axis, position, distance + margin));
    return Span.pagesAround(axis, position, distance).hull(kept);
  }

  /** The numbers of the pages that are in this window and not in the other, row by row. */
  public IntStream pagesOutside(Window other, GridSpec grid) {
    return IntStream.range(rows.from(), rows.to())
        .flatMap(
            row ->
                IntStream.range(columns.from(), columns.to())
                    .filter(column -> !other.columns.contains(column) || !other.rows.contains(row))
                    .map(column -> row * grid.x().pages() + column));
  }
}
