package dev.talus.io.internal.terrain;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which of a file's values mean that there is no height. */
public final class NoData {
  private static final Pattern WORD =
      Pattern.compile(
          "(?i)[+-]?(?:[qs]?nan[qs]?(?:\\(\\w*\\))?|1[.,]#(?:[qs]nan|ind)0*)|null|none|nodata|na|#?n/a|\\*");

  /** Programs mark no data with the least float, and round it in many ways when they say so. */
  public static final double NEARLY_ALL_OF_A_FLOAT = 3.39e38;

  /** A mark that no height comes near may have been rounded to as few as six digits. */
  private static final double FAR_FROM_ANY_HEIGHT = 1e6;

  /** This mark is also a depth that a few trenches have. */
  private static final double USUAL = -9999;

  private static final double STEEPEST_STEP = 1000;

  private final double mark;
  private final double tolerance;
  private final boolean declared;
  private final boolean shorts;

  /**
   * @param declared the file's mark, or null if it names none
   * @param shorts whether the values are signed 16-bit ones, whose least is never a height
   */
  public NoData(@Nullable Double declared, boolean shorts) {
    this.declared = declared != null;
    this.shorts = shorts;
    mark = declared == null ? Double.NaN : declared;
    tolerance =
        Math.abs(mark) >= FAR_FROM_ANY_HEIGHT && Double.isFinite(mark) ? Math.abs(mark) * 1e-5 : 0;
  }

  /** Whether a word is one of the spellings of "not a number". */
  public static boolean isWord(String text) {
    return WORD.matcher(text).matches();
  }

  /** A mark, as a tag or a sidecar writes it. */
  public static double parse(String text) {
    if (text.toLowerCase(Locale.ROOT).contains("inf")) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return text.isEmpty() || isWord(text) ? Double.NaN : Double.parseDouble(text.replace(',', '.'));
  }

  /** Scales a row of values, and gives NaN for those that are marks. */
  public void apply(double[] values, Scaling scaling, float[] row) {
    for (int c = 0; c < row.length; c++) {
      row[c] = isMark(values[c]) ? Float.NaN : scaling.apply(values[c]);
    }
    for (int from = 0; !declared && from < row.length; from++) {
      if (values[from] == USUAL) {
        int to = from + 1;
        while (to < row.length && values[to] == USUAL) {
          to++;
        }
        boolean trench =
            (from > 0 && Math.abs(values[from - 1] - USUAL) < STEEPEST_STEP)
                || (to < row.length && Math.abs(values[to] - USUAL) < STEEPEST_STEP);
        if (!trench) {
          Arrays.fill(row, from, to, Float.NaN);
        }
        from = to;
      }
    }
  }

  /** Whether every channel of a colour is the declared mark. */
  boolean isGrey(int argb) {
    return (argb & 0xffffff) == mark * 0x010101;
  }

  private boolean isMark(double value) {
    // A mark and its pixels often differ in precision.
    if ((float) value == (float) mark || Math.abs(value - mark) <= tolerance) {
      return true;
    }
    if (value > -Short.MAX_VALUE && value < NEARLY_ALL_OF_A_FLOAT) {
      return false;
    }
    if (Math.abs(value) >= NEARLY_ALL_OF_A_FLOAT) {
      // Exports that keep every float declare NaN, or hold no such negative one.
      return !declared || (value < 0 ? !Double.isNaN(mark) : mark >= NEARLY_ALL_OF_A_FLOAT);
    }
    return value == Short.MIN_VALUE
        ? shorts || !declared
        : !declared
            && (value == -Short.MAX_VALUE
                || value == -99_999
                || value == -999_999
                || value <= -1e9);
  }
}
