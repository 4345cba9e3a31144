package dev.talus;

import dev.talus.internal.batch.Positions.Ticks;

/**
 * Evenly spaced positions to query. Point (column, row) lies at {@code (x + column * dx, y + row *
 * dy)}, computed in doubles, and its answer goes to index {@code row * columns + column}.
 *
 * <p>A lattice is immutable and need not line up with a grid.
 */
public final class Lattice {
  final Ticks xs;
  final Ticks ys;

  private Lattice(Ticks xs, Ticks ys) {
    this.xs = xs;
    this.ys = ys;
  }

  /**
   * A lattice from its first point and its spacing in metres, which may be negative.
   *
   * @throws IllegalArgumentException if a count is negative, or the points would not fit an array
   */
  public static Lattice of(double x, double y, double dx, double dy, int columns, int rows) {
    if (columns < 0 || rows < 0 || (long) columns * rows > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "a lattice cannot have " + columns + " x " + rows + " points");
    }
    return new Lattice(new Ticks(x, dx, columns, 1), new Ticks(y, dy, rows, columns));
  }

  /** The number of points, which is the least length of an array for their answers. */
  public int size() {
    return xs.ticks() * ys.ticks();
  }
}
