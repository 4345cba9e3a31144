package dev.talus.io.internal.picture;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.LongStream;

/** Round numbers for scales. */
final class Marks {
  /** Hides the rounding of doubles, and still shows a millimetre at any map coordinate. */
  private static final MathContext DIGITS = new MathContext(12);

  private Marks() {}

  /** The greatest 1, 2 or 5 times a power of ten that is at most {@code limit}. */
  static double roundDown(double limit) {
    double power = StrictMath.pow(10, Math.floor(StrictMath.log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
  }

  /** Evenly spaced round numbers in a range, at least {@code gap} apart. */
  static double[] between(double low, double high, double gap) {
    double step = roundDown(gap * 2.5);
    return LongStream.rangeClosed((long) Math.ceil(low / step), (long) Math.floor(high / step))
        .mapToDouble(n -> n * step)
        .toArray();
  }

  static String text(double value) {
    return BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString();
  }

  /** With no more digits than a float has. */
  static String height(double metres) {
    return text(Double.parseDouble(Float.toString((float) metres)));
  }
}
