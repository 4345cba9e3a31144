package dev.talus.internal.page;

import java.math.BigDecimal;
import java.util.Objects;

/**
 * One direction of a grid: the sample with index n lies at {@code origin + n * step}. Only the
 * height kernels turn metres into indices by themselves, with the same arithmetic.
 */
public final class GridAxis {
  private static final int MAX_SAMPLES = (1 << 20) + 1;

  /** Under 2^22, up to which the kernels can round a float by adding and subtracting. */
  private static final int MAX_INDEX = 4_000_000;

  /**
   * Its last bit is worth 1, so adding it rounds to a whole number, which the sum's low bits hold.
   * The Vector API has no other fast way to round.
   */
  public static final double ROUNDER = 0x1.8p52;

  /** As {@link #ROUNDER}, for floats. */
  public static final float FLOAT_ROUNDER = 0x1.8p23f;

  /**
   * A position this near the border is on it: in metres, or in cells if that is more. Other
   * programs print positions with six decimals, or work them out from another corner.
   */
  private static final double BORDER_SLACK = 1e-6;

  /** In cells, for grids whose cells are themselves tiny. */
  private static final double MOST_BORDER_SLACK = 1e-3;

  private final int first;
  private final int cells;
  private final int pages;
  private final double origin;
  private final double step;
  private final double reciprocal;
  private final boolean powerOfTwo;

  /** The least and the greatest {@link #index} that are inside the grid. */
  private final double lowest;

  private final double highest;

  /** The origin and the step are metres. The step is negative if indices run against the axis. */
  public GridAxis(int first, int samples, double origin, double step) {
    if (samples < 2 || samples > MAX_SAMPLES) {
      throw new IllegalArgumentException(
          "a grid has 2 to " + MAX_SAMPLES + " samples a side, not " + samples);
    }
    if (first < -MAX_INDEX || first > MAX_INDEX - (samples - 1)) {
      throw new IllegalArgumentException(
          samples + " samples from index " + first + " pass the limit of ±" + MAX_INDEX);
    }
    if (!(Math.abs(step) >= 1e-9 && Math.abs(step) <= 1e9)) {
      throw new IllegalArgumentException("a cell must be 1e-9 to 1e9 m wide, not " + step);
    }
    if (!Double.isFinite(origin)) {
      throw new IllegalArgumentException("a grid's origin must be finite, not " + origin);
    }
    // Adding zero turns -0.0 into 0.0, so that equal grids compare equal.

    this.origin = origin + 0.0;
    this.first = first;
    this.step = step;
    cells = samples - 1;
    pages = Math.ceilDiv(cells, PageLayout.CELLS);
    reciprocal = 1 / step;
    powerOfTwo = Math.abs(step) == Math.scalb(1.0, Math.getExponent(step));
    double slack = Math.clamp(BORDER_SLACK / Math.abs(step), BORDER_SLACK, MOST_BORDER_SLACK);
    lowest = -reach(first, -1) - slack;
    highest = reach(last(), 1) + slack;
  }

  /**
   * With a step such as 0.7, a border's position does not divide back to its index. The border must
   * have an answer all the same, whether the caller computed its position or typed it.
   */
  private double reach(int border, int direction) {
    double typed =
        BigDecimal.valueOf(step)
            .multiply(BigDecimal.valueOf(border))
            .add(BigDecimal.valueOf(origin))
            .doubleValue();
    return Math.max(
        (double) direction * border,
        Math.max(direction * index(position(border)), direction * index(typed)));
  }

  public int first() {
    return first;
  }

  /** The bits of {@link #FLOAT_ROUNDER} plus the first index. */
  public int firstAsRoundedFloat() {
    return Float.floatToRawIntBits(FLOAT_ROUNDER) + first;
  }

  public int last() {
    return first + cells;
  }

  public int cells() {
    return cells;
  }

  public int samples() {
    return cells + 1;
  }

  public int pages() {
    return pages;
  }

  public double origin() {
    return origin;
  }

  public double step() {
    return step;
  }

  /** Cells a metre. */
  public double reciprocal() {
    return reciprocal;
  }

  /** Whether multiplying by the reciprocal gives the bits of dividing by the step. */
  public boolean powerOfTwo() {
    return powerOfTwo;
  }

  /**
   * Whether float arithmetic gives the same bits: times 1, 2, 4... neither rounds nor underflows.
   */
  public boolean floatsSuffice() {
    return origin == 0 && powerOfTwo && Math.abs(step) <= 1;
  }

  /** Metres from an index, which may have a fraction. */
  public double position(double index) {
    return origin + index * step;
  }

  /** The index at a position in metres, with its fraction. */
  public double index(double position) {
    return powerOfTwo ? (position - origin) * reciprocal : (position - origin) / step;
  }

  /**
   * Cells from the first sample to a position. A border's own position gives exactly the border.
   */
  public double fromFirst(double position) {
    double index = index(position);
    double offset = index - first;
    return (offset < 0 || offset > cells) && isInside(index)
        ? Math.clamp(offset, 0, cells)
        : offset;
  }

  /** The index of a position, brought onto the grid; NaN if it is outside and must not be. */
  public double indexOnGrid(double position, boolean clamp) {
    double index = index(position);
    if (index >= first && index <= first + cells) {
      return index;
    }
    if (isInside(index) || (clamp && Double.isFinite(position))) {
      return index < first ? first : first + cells;
    }
    return Double.NaN;
  }

  /** The sample nearest to an index on the grid, counted from the first. */
  public int nearest(double index) {
    return (int) Double.doubleToRawLongBits(index + ROUNDER) - first;
  }

  /** The cell of an index on the grid, counted from the first. The far border is in the last. */
  public int cell(double index) {
    int sign = (int) (Double.doubleToRawLongBits(fraction(index)) >> 63);
    return Math.min(nearest(index) + sign, cells - 1);
  }

  /** Never -0.0, so that its sign says which side of the nearest sample the index is on. */
  public static double fraction(double index) {
    return index + (ROUNDER - (index + ROUNDER));
  }

  public boolean isInside(double index) {
    return index >= lowest && index <= highest;
  }

  /** How many of a page's cells in this direction are inside the grid. */
  int cellsInPage(int page) {
    return Math.min(PageLayout.CELLS, cells - page * PageLayout.CELLS);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof GridAxis axis
        && first == axis.first
        && cells == axis.cells
        && origin == axis.origin
        && step == axis.step;
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, cells, origin, step);
  }
}
