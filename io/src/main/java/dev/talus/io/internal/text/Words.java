package dev.talus.io.internal.text;

import java.util.regex.Pattern;

/** Words from mesh and scene files. */
public final class Words {
  /** Narrower than Java's own syntax, which would take "5d" and "NaN". */
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+");

  private static final int MAX_QUOTED_CHARS = 120;

  private Words() {}

  public static double number(String name, String word) {
    double number = DECIMAL.matcher(word).matches() ? Double.parseDouble(word) : Double.NaN;
    if (!Double.isFinite(number)) {
      throw new IllegalArgumentException(
          name + " is " + quote(word) + ", which is not a finite number such as -2.5");
    }
    return number;
  }

  public static String quote(String text) {
    return '"'
        + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text)
        + '"';
  }
}
