package dev.talus.internal.brush;

import java.math.BigDecimal;
import java.math.MathContext;

/** The mean of floats, summed without rounding so that their order does not matter. */
final class Mean {
  private static final int FRACTION_BITS = Float.PRECISION - 1;

  /** Floats of one exponent are whole multiples of one ulp, and 2^39 of those fit a long. */
  private final long[] ulpsByExponent = new long[Float.MAX_EXPONENT - Float.MIN_EXPONENT + 1];

  private long count;

  /** Leaves NaN out. */
  void add(float value) {
    if (!Float.isNaN(value)) {
      int exponent = Math.max(Float.MIN_EXPONENT, Math.getExponent(value));
      ulpsByExponent[exponent - Float.MIN_EXPONENT] +=
          (long) Math.scalb(value, FRACTION_BITS - exponent);
      count++;
    }
  }

  /** NaN if nothing was added. */
  double value() {
    if (count == 0) {
      return Double.NaN;
    }
    BigDecimal sum = BigDecimal.ZERO;
    for (int n = 0; n < ulpsByExponent.length; n++) {
      if (ulpsByExponent[n] != 0) {
        BigDecimal ulp = new BigDecimal(Math.scalb(1.0, n + Float.MIN_EXPONENT - FRACTION_BITS));
        sum = sum.add(ulp.multiply(BigDecimal.valueOf(ulpsByExponent[n])));
      }
    }
    return sum.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128).doubleValue();
  }
}
