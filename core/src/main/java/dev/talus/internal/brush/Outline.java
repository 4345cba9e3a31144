package dev.talus.internal.brush;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.Rectangle;

/**
 * The circle or box that a stroke covers. It is kept in fractional indices, so that moving it by
 * whole cells moves the result and changes no bit of it.
 */
public final class Outline {
  /** In cells: 0.3 m on a grid of 0.1 m means sample 3, although the division falls short of it. */
  private static final double SLACK = 1e-6;

  private static final double MAX_METRES = 1e18;

  private final PageGrid grid;
  private final Extent x;
  private final Extent y;
  private final boolean round;
  private final double inradius;
  private final double slack;

  /** An interval along one axis, in indices. For a circle it is the centre alone. */
  private record Extent(GridAxis axis, double low, double high) {
    static Extent of(GridAxis axis, double from, double to) {
      double a = axis.index(metres(from));
      double b = axis.index(metres(to));
      return new Extent(axis, Math.min(a, b), Math.max(a, b));
    }

    double cell() {
      return Math.abs(axis.step());
    }

    /** Metres from an index to the nearer end; negative outside. */
    double depth(double index) {
      return Math.min(index - low, high - index) * cell();
    }

    double halfLength() {
      return (high - low) / 2 * cell();
    }

    int first(double margin) {
      return (int) Math.clamp(Math.ceil(low - margin / cell()), axis.first(), axis.last() + 1);
    }

    int count(double margin, int last) {
      return (int)
          Math.max(0, Math.min(last, Math.floor(high + margin / cell())) - first(margin) + 1);
    }
  }

  private Outline(PageGrid grid, Extent x, Extent y, boolean round, double inradius) {
    this.grid = grid;
    this.x = x;
    this.y = y;
    this.round = round;
    this.inradius = inradius;
    this.slack = SLACK * Math.min(x.cell(), y.cell());
  }

  public static Outline circle(PageGrid grid, double x, double y, double radius) {
    if (metres(radius) < 0) {
      throw new IllegalArgumentException("a radius cannot be negative, as " + radius + " is");
    }
    return new Outline(grid, Extent.of(grid.x(), x, x), Extent.of(grid.y(), y, y), true, radius);
  }

  public static Outline box(PageGrid grid, double x0, double y0, double x1, double y1) {
    Extent x = Extent.of(grid.x(), x0, x1);
    Extent y = Extent.of(grid.y(), y0, y1);
    return new Outline(grid, x, y, false, Math.min(x.halfLength(), y.halfLength()));
  }

  private static double metres(double value) {
    if (!(Math.abs(value) <= MAX_METRES)) {
      throw new IllegalArgumentException(
          "a position or radius must be within ±" + MAX_METRES + " m, not " + value);
    }
    return value;
  }

  boolean isRound() {
    return round;
  }

  /** The samples of the grid in the bounding box, which may be none. */
  public Rectangle samples() {
    return bounds(0, 0, 0);
  }

  /** The cells of the grid that reach into the bounding box. */
  Rectangle cells() {
    return bounds(x.cell(), y.cell(), 1);
  }

  private Rectangle bounds(double extraX, double extraY, int fewer) {
    double margin = slack + (round ? inradius : 0);
    return new Rectangle(
        grid,
        x.first(margin + extraX),
        y.first(margin + extraY),
        x.count(margin + extraX, grid.x().last() - fewer),
        y.count(margin + extraY, grid.y().last() - fewer));
  }

  /** Metres from a place to the border; negative outside. */
  double depth(double i, double j) {
    double across = x.depth(i);
    double along = y.depth(j);
    return round ? inradius - Math.sqrt(across * across + along * along) : Math.min(across, along);
  }

  boolean covers(double depth) {
    return depth >= -slack;
  }

  /** From 0 on the border to 1 where the fading band, {@code falloff} of the inradius, ends. */
  double weight(double depth, double falloff) {
    double band = falloff * inradius;
    return band == 0 || depth >= band ? 1 : ease(Math.max(0, depth) / band);
  }

  /** Rises from 0 to 1 and is level at both ends, so it leaves no crease. */
  static double ease(double t) {
    return t * t * (3 - 2 * t);
  }
}
