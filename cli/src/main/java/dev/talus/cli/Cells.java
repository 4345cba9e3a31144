package dev.talus.cli;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The cells of a table, as people and spreadsheets write them. */
final class Cells {
  private Cells() {}

  /** The cell in the form that {@link Double#parseDouble} takes, or null if it is no number. */
  static @Nullable String number(String cell) {
    String text = trim(cell).replace(',', '.').replace('−', '-');
    if (Numbers.isDecimal(text)) {
      return text;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> null;
    };
  }

  /** The same, but the cell may also be a part of Active Worlds coordinates along x, y or z. */
  static @Nullable String metres(char axis, String cell) {
    String number = number(cell);
    return number != null ? number : Compass.along(axis, trim(cell));
  }

  static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  static String inert(String cell) {
    String text = cell.stripLeading();
    boolean formula =
        text.length() > 1 && "=+-@".indexOf(text.charAt(0)) >= 0 && number(cell) == null;
    return formula ? "'" + cell : cell;
  }
}
