package dev.talus.cli.console;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Numbers as text, the same in every locale. */
public final class Numbers {
  /** Narrower than Java's own syntax, which would take "5d" and "0x1p3". */
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+");

  private Numbers() {}

  public static boolean isDecimal(String text) {
    return DECIMAL.matcher(text).matches();
  }

  /** The shortest digits that give the same float back, without an exponent. */
  public static String text(float value) {
    return withoutExponent(Float.toString(value));
  }

  public static String text(double value) {
    return withoutExponent(Double.toString(value));
  }

  /** A computed position, without the digits that are only rounding. */
  public static String micrometres(double metres) {
    return text(Math.abs(metres) < 1e9 ? Math.rint(metres * 1e6) / 1e6 + 0.0 : metres);
  }

  public static String point(double x, double y) {
    return "(" + text(x) + ", " + text(y) + ")";
  }

  private static String withoutExponent(String shortest) {
    return shortest.indexOf('E') < 0
        ? shortest
        : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
  }
}
