package dev.talus.internal.kernel;

import dev.talus.internal.page.GridAxis;
import java.math.BigDecimal;

/**
 * Turns a position into the nearest sample and a fraction of a cell from there, from -0.5 to 0.5,
 * along one direction of a grid. Only the fraction is narrowed to a float.
 *
 * @param lowest the least {@link #index} that is inside the grid
 * @param highest the greatest
 * @param reciprocal {@code 1 / step}
 * @param powerOfTwo whether multiplying by the reciprocal gives the bits of dividing by the step
 */
record Axis(
    double origin,
    double step,
    double reciprocal,
    boolean powerOfTwo,
    int first,
    int cells,
    double lowest,
    double highest) {

  /**
   * Its last bit is worth 1, so adding it rounds to a whole number, which the sum's low bits hold.
   * The Vector API has no other fast way to round.
   */
  static final double ROUNDER = 0x1.8p52;

  static Axis of(GridAxis axis) {
    double size = Math.abs(axis.step());
    return new Axis(
        axis.origin(),
        axis.step(),
        1 / axis.step(),
        size == Math.scalb(1.0, Math.getExponent(size)),
        axis.first(),
        axis.cells(),
        -reach(axis, axis.first(), -1),
        reach(axis, axis.last(), 1));
  }

  /**
   * With a step such as 0.7, a border's position does not divide back to its index. The border must
   * have an answer all the same, whether the caller computed its position or typed it.
   */
  private static double reach(GridAxis axis, int index, int direction) {
    double typed =
        BigDecimal.valueOf(axis.step())
            .multiply(BigDecimal.valueOf(index))
            .add(BigDecimal.valueOf(axis.origin()))
            .doubleValue();
    double reach = (double) direction * index;
    for (double position : new double[] {axis.position(index), typed}) {
      reach = Math.max(reach, direction * ((position - axis.origin()) / axis.step()));
    }
    return reach;
  }

  /**
   * Whether float arithmetic gives the same bits: times 1, 2, 4... neither rounds nor underflows.
   */
  boolean floatsSuffice() {
    return origin == 0 && powerOfTwo && Math.abs(step) <= 1;
  }

  double index(double position) {
    return powerOfTwo ? (position - origin) * reciprocal : (position - origin) / step;
  }

  /** The index of a position, brought onto the grid; NaN if it is outside and must not be. */
  double indexOnGrid(double position, boolean clamp) {
    double index = index(position);
    if (index >= first && index <= first + cells) {
      return index;
    }
    if (isInside(index) || (clamp && Double.isFinite(position))) {
      return index < first ? first : first + cells;
    }
    return Double.NaN;
  }

  boolean isInside(double index) {
    return index >= lowest && index <= highest;
  }

  /** The sample nearest to an index on the grid, counted from the first. */
  int nearest(double index) {
    return (int) Double.doubleToRawLongBits(index + ROUNDER) - first;
  }

  /** The cell of an index on the grid, counted from the first. The far border is in the last. */
  int cell(double index) {
    int sign = (int) (Double.doubleToRawLongBits(fraction(index)) >> 63);
    return Math.min(nearest(index) + sign, cells - 1);
  }

  /** Never -0.0, so that its sign says which side of the nearest sample the index is on. */
  static double fraction(double index) {
    return index + (ROUNDER - (index + ROUNDER));
  }
}
