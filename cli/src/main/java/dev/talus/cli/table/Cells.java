package dev.talus.cli.table;

import dev.talus.cli.console.Numbers;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The cells of a table, as people and spreadsheets write them. */
public final class Cells {
  /** Digits in threes, where the mark between them cannot be a decimal mark. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "[+−-]?[1-9]\\d{0,2}(?:"
              + "(?<gap>['’\u00a0\u202f])\\d{3}(?:\\k<gap>\\d{3}){0,9}(?:[.,]\\d*+)?"
              + "|(?<mark>[.,])\\d{3}(?=[.,])(?:\\k<mark>\\d{3}){0,9}(?:(?!\\k<mark>)[.,]\\d++)?)");

  /** A # that does not start a spreadsheet's error, such as #DIV/0! or #N/A; or a code fence. */
  private static final Pattern COMMENT =
      Pattern.compile(
          "\\s*+(?:#(?![\\p{Lu}¡¿][\\p{Lu}\\d/_.]*+[!?]|(?:\\p{Lu}/\\p{Lu}|NV)\\b)|```)");

  private static final Pattern TOO_WIDE = Pattern.compile("#{3,}");

  private Cells() {}

  static boolean startsComment(String text) {
    return COMMENT.matcher(text).lookingAt();
  }

  /** A spreadsheet shows ##### for a number that is too wide, and that starts no comment. */
  static boolean startsComment(List<String> row) {
    boolean tooWide =
        row.size() > 1
            && TOO_WIDE.matcher(row.getFirst()).matches()
            && (TOO_WIDE.matcher(row.get(1)).matches() || number(row.get(1)) != null);
    return !tooWide && startsComment(row.getFirst());
  }

  /** The cell in the form that {@link Double#parseDouble} takes, or null if it is no number. */
  public static @Nullable String number(String cell) {
    if (Numbers.isDecimal(cell)) {
      return cell;
    }
    String text = narrow(cell).strip().replace(',', '.').replace('−', '-');
    if (Numbers.isDecimal(text)) {
      return text;
    }
    String plain = ungrouped(cell);
    if (plain.length() < cell.length()) {
      return number(plain);
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> "NaN";
      case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
      case "-inf", "-infinity" -> "-Infinity";
      default -> null;
    };
  }

  /** A number such as 1,200.5 or 1.200,5 without its thousands separators; other text as it is. */
  static String ungrouped(String cell) {
    Matcher grouped = GROUPED.matcher(cell.strip());
    if (!grouped.matches()) {
      return cell;
    }
    return cell.replace(
        Objects.requireNonNullElse(grouped.group("gap"), grouped.group("mark")), "");
  }

  /** The point or comma that {@link #ungrouped} takes out, if any. */
  static @Nullable String groupingMark(String cell) {
    Matcher grouped = GROUPED.matcher(cell.strip());
    return grouped.matches() ? grouped.group("mark") : null;
  }

  /**
   * The same as {@link #number}, but the cell may also be a part of Active Worlds coordinates along
   * x, y or z.
   */
  static @Nullable String metres(char axis, String cell) {
    String number = number(cell);
    return number != null ? number : Compass.along(axis, trim(cell));
  }

  /** Full-width digits and marks, as Chinese and Japanese keyboards type them, become ASCII. */
  private static String narrow(String cell) {
    boolean wide = cell.chars().anyMatch(c -> c >= '０' && c <= '９');
    return wide ? Normalizer.normalize(cell, Normalizer.Form.NFKC) : trim(cell);
  }

  static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
  public static String inert(String cell) {
    String text = cell.stripLeading();
    boolean formula =
        text.length() > 1 && "=+-@".indexOf(text.charAt(0)) >= 0 && number(cell) == null;
    return formula ? "'" + cell : cell;
  }
}
