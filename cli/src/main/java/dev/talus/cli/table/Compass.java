package dev.talus.cli.table;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Active Worlds' coordinates, such as {@code 12.5N 3W 0.2a}, whose unit is 10 m. A world's name
 * before them and a heading behind them are allowed and ignored. Results are metres, as text, so
 * that {@code 0.3N} is exactly what {@code 3} would be.
 */
public final class Compass {
  private static final String DIGITS = "(?:\\d{1,20}+(?:[.,]\\d{0,30}+)?+|\\.\\d{1,30}+)";
  private static final String GAP = "\\h*+,?+\\h*+";

  private static final String POSITION =
      "\\h*+(?:\\p{L}[\\w.-]{0,63}+\\h++)?+"
          + ("(?<first>" + DIGITS + "\\h?+[nsew])" + GAP + "(?<second>" + DIGITS + "\\h?+[nsew])")
          + ("(?:" + GAP + "(?<altitude>[+-]?+" + DIGITS + "\\h?+a))?+")
          + "(?:\\h++[+-]?+\\d++(?:\\.\\d++)?+°?+)?+\\h*+";

  private static final Pattern ALONE = Pattern.compile(POSITION, Pattern.CASE_INSENSITIVE);

  private static final Pattern BETWEEN_COMMAS =
      Pattern.compile("(?<=^|,)" + POSITION + "(?=,|$)", Pattern.CASE_INSENSITIVE);

  private static final Pattern PART =
      Pattern.compile("([+-]?+" + DIGITS + ")\\h?+([nsewa])", Pattern.CASE_INSENSITIVE);

  private Compass() {}

  /** x, y and, if there is an altitude, z; or nothing if the text is no such position. */
  static List<String> position(String text) {
    Matcher position = ALONE.matcher(text);
    return position.matches() ? metres(position, true) : List.of();
  }

  /** Turns the positions in a list with commas into numbers with commas. */
  public static String replaceAll(String list, boolean withAltitude) {
    return BETWEEN_COMMAS
        .matcher(list)
        .replaceAll(position -> String.join(",", metres(position, withAltitude)));
  }

  private static List<String> metres(MatchResult position, boolean withAltitude) {
    String first = position.group("first");
    String second = position.group("second");
    boolean northFirst = along('y', first) != null;
    String x = along('x', northFirst ? second : first);
    String y = along('y', northFirst ? first : second);
    if (x == null || y == null) {
      return List.of();
    }
    String altitude = position.group("altitude");
    String z = withAltitude && altitude != null ? along('z', altitude) : null;
    return z == null ? List.of(x, y) : List.of(x, y, z);
  }

  /** One part of a position, such as {@code 3W}, or null if it is not along the axis x, y or z. */
  public static @Nullable String along(char axis, String text) {
    Matcher part = PART.matcher(text);
    if (!part.matches()) {
      return null;
    }
    String letters = axis == 'x' ? "ew" : axis == 'y' ? "ns" : axis == 'z' ? "a" : "";
    int direction = letters.indexOf(Character.toLowerCase(part.group(2).charAt(0)));
    if (direction < 0) {
      return null;
    }
    BigDecimal metres = new BigDecimal(part.group(1).replace(',', '.')).movePointRight(1);
    return (direction == 0 ? metres : metres.negate()).toPlainString();
  }
}
