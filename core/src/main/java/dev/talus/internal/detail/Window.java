package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.Area;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** The rectangle of pages that a viewer holds. */
public record Window(Span columns, Span rows) {
  public static final Window EMPTY = new Window(Span.EMPTY, Span.EMPTY);

  /** In pages: how far out of view a page must be before it is let go. */
  private static final double MARGIN = 1.0 / 8;

  /** The pages in view from a position, and those of this window that are only just out of it. */
  public Window movedTo(PageGrid grid, double x, double y, double distance) {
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

  /** The numbers of its pages, row by row. */
  public IntStream pages(PageGrid grid) {
    return IntStream.range(0, count()).map(n -> row(n) * grid.x().pages() + column(n));
  }

  private int count() {
    return columns.count() * rows.count();
  }

  private int column(int n) {
    return columns.from() + n % columns.count();
  }

  private int row(int n) {
    return rows.from() + n / columns.count();
  }

  /**
   * The samples of the pages that are in this window and not in the other, row by row. The list
   * works each out when asked, since a window may have millions.
   */
  public List<Area> areasOutside(Window other, PageGrid grid) {
    Window shared = new Window(columns.overlap(other.columns), rows.overlap(other.rows));
    return new Outside(this, shared, grid);
  }

  private static final class Outside extends AbstractList<Area> implements RandomAccess {
    private final Window whole;
    private final Window gap;
    private final PageGrid grid;

    Outside(Window whole, Window gap, PageGrid grid) {
      this.whole = whole;
      this.gap = gap;
      this.grid = grid;
    }

    @Override
    public int size() {
      return whole.count() - gap.count();
    }

    @Override
    public Area get(int index) {
      int n = Objects.checkIndex(index, size()) + skippedBefore(index);
      Span x = new Span(whole.column(n), whole.column(n) + 1).cells(grid.x());
      Span y = new Span(whole.row(n), whole.row(n) + 1).cells(grid.y());
      return new Area(
          grid.x().first() + x.from(), grid.y().first() + y.from(), x.count() + 1, y.count() + 1);
    }

    /** How many pages of the gap come before an entry of the list. */
    private int skippedBefore(int index) {
      int width = whole.columns.count();
      int gapStart =
          (gap.rows.from() - whole.rows.from()) * width + gap.columns.from() - whole.columns.from();
      if (gap.count() == 0 || index < gapStart) {
        return 0;
      }
      int between = width - gap.columns.count();
      int gapRows = between == 0 ? gap.rows.count() : 1 + (index - gapStart) / between;
      return Math.min(gapRows, gap.rows.count()) * gap.columns.count();
    }
  }
}
