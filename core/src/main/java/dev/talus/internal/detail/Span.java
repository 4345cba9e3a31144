package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.internal.page.GridAxis;

/**
 * A run of cells or pages along one axis, counted from the grid's first.
 *
 * @param to one past the last
 */
public record Span(int from, int to) {
  static final Span EMPTY = new Span(0, 0);

  /** In cells: how far rounding may put a typed position from the sample that it means. */
  private static final double SLACK = 1e-6;

  /** The cells of which some part lies between two positions. */
  public static Span cellsBetween(GridAxis axis, double a, double b) {
    double low = Math.min(axis.fromFirst(a), axis.fromFirst(b));
    double high = Math.max(axis.fromFirst(a), axis.fromFirst(b));
    return within(Math.floor(low + SLACK), Math.ceil(high - SLACK), axis.cells());
  }

  /** The cells that have any point from one position to another, if only on their border. */
  public static Span cellsTouching(GridAxis axis, double a, double b) {
    double low = Math.min(axis.fromFirst(a), axis.fromFirst(b));
    double high = Math.max(axis.fromFirst(a), axis.fromFirst(b));
    return within(Math.ceil(low - SLACK) - 1, Math.floor(high + SLACK) + 1, axis.cells());
  }

  /** The pages that hold a point within a distance of a position. */
  public static Span pagesAround(GridAxis axis, double position, double distance) {
    double reach = distance / Math.abs(axis.step());
    double low = axis.fromFirst(position) - reach;
    double high = axis.fromFirst(position) + reach;
    if (low > axis.cells()) {
      return EMPTY;
    }
    // The far border belongs to the last cell.
    double first = Math.floor(Math.min(low, axis.cells() - 1) / CELLS);
    return within(first, Math.floor(high / CELLS) + 1, axis.pages());
  }

  private static Span within(double from, double to, int count) {
    int first = (int) Math.max(from, 0);
    int end = (int) Math.min(to, count);
    return first < end ? new Span(first, end) : EMPTY;
  }

  /** The cells of these pages. */
  public Span cells(GridAxis axis) {
    return new Span(from * CELLS, Math.min(to * CELLS, axis.cells()));
  }

  /** The pages that hold these cells. */
  Span pages() {
    return new Span(from / CELLS, Math.ceilDiv(to, CELLS));
  }

  public int count() {
    return to - from;
  }

  boolean contains(int index) {
    return index >= from && index < to;
  }

  Span overlap(Span other) {
    return within(Math.max(from, other.from), Math.min(to, other.to), Integer.MAX_VALUE);
  }

  /** The shortest span that holds both. */
  Span hull(Span other) {
    if (count() == 0 || other.count() == 0) {
      return count() == 0 ? other : this;
    }
    return new Span(Math.min(from, other.from), Math.max(to, other.to));
  }
}
