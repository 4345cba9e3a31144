package dev.talus.internal.kernel;

import dev.talus.internal.page.GridAxis;
import java.math.BigDecimal;

/**
 * Turns a position into a cell and a fraction of it, along one direction of a grid.
 *
 * <p>The fraction also says what lies there: it is NaN for no answer, and has its sign bit set
 * beyond the border of a grid that clamps.
 *
 * @param lowest the least {@code (position - origin) / step} that is inside the grid
 * @param highest the greatest
 * @param beyond the factor for a fraction outside the grid: -1 to clamp, otherwise NaN
 * @param perMetre {@code 1 / step}
 * @param floatsSuffice whether float arithmetic on float positions gives the defined bits
 */
record Axis(
    double origin,
    double step,
    int first,
    int last,
    double lowest,
    double highest,
    float beyond,
    float perMetre,
    boolean floatsSuffice) {

  static Axis of(GridAxis axis, boolean clamp) {
    double size = Math.abs(axis.step());
    // Multiplying a float by 1, 2, 4... neither rounds nor underflows.
    boolean exact =
        axis.origin() == 0 && size <= 1 && size == Math.scalb(1.0, Math.getExponent(size));
    return new Axis(
        axis.origin(),
        axis.step(),
        axis.first(),
        axis.last(),
        -reach(axis, axis.first(), -1),
        reach(axis, axis.last(), 1),
        clamp ? -1 : Float.NaN,
        (float) (1 / axis.step()),
        exact);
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

  /** Returns the cell, counted from the first, and the fraction, packed to avoid an object. */
  long locate(double position) {
    double index = (position - origin) / step;
    if (index >= first && index < last) {
      double cell = Math.floor(index);
      // Adding zero clears the sign of -0.0.
      return pack((int) cell - first, (float) (index - cell) + 0f);
    }
    if (!Double.isFinite(position)) {
      return pack(0, Float.NaN);
    }
    float side = index >= lowest && index <= highest ? 1 : beyond;
    return index < first ? pack(0, 0f * side) : pack(last - 1 - first, side);
  }

  private static long pack(int cell, float fraction) {
    return (long) Float.floatToRawIntBits(fraction) << Integer.SIZE | cell;
  }

  static int cell(long located) {
    return (int) located;
  }

  static float fraction(long located) {
    return Math.abs(Float.intBitsToFloat((int) (located >>> Integer.SIZE)));
  }

  static boolean isBeyond(long located) {
    return located < 0;
  }
}
