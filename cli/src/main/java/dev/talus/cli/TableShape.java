package dev.talus.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a table of points is laid out, worked out from its first lines.
 *
 * @param linesAbove how many lines of titles and header come before the first point
 * @param x the index of the x column; likewise y, and z, which is -1 if there is none
 */
record TableShape(Separator separator, int linesAbove, List<String> header, int x, int y, int z) {
  private static final int MAX_LINES_ABOVE = 1000;

  /** A coordinate's name, perhaps behind a comment sign and before its unit. */
  private static final Pattern NAME =
      Pattern.compile(
          "#?\\s*(x|y|z|east|easting|north|northing)(?:[\\s_]*(?:\\(m\\)|\\[m\\])|[\\s_]m)?");

  static TableShape of(List<String> lines, String source) throws IOException {
    int searched = Math.min(lines.size(), MAX_LINES_ABOVE);
    for (int n = 0; n < searched; n++) {
      for (Separator separator : Separator.values()) {
        List<String> fields = separator.split(lines.get(n));
        if (column(fields, "x") >= 0 && column(fields, "y") >= 0 && isHeader(separator, fields)) {
          TableShape shape = withHeader(separator, n, fields, source);
          if (!isComment(lines.get(n)) || shape.fitsFirstRow(lines.subList(n + 1, lines.size()))) {
            return shape;
          }
        }
        if (fields.size() >= 2 && fields.stream().limit(2).allMatch(f -> Cells.number(f) != null)) {
          requireOnlyTitles(separator, lines.subList(0, n), source);
          return withoutHeader(
              separator, n, widest(separator, fields, lines.subList(n, searched)), source);
        }
      }
    }
    for (int n = 0; n < lines.size(); n++) {
      if (hasContent(lines.get(n))) {
        throw neitherHeaderNorPoint(source, n, lines.get(n));
      }
    }
    return new TableShape(Separator.COMMA, lines.size(), List.of("x", "y"), 0, 1, -1);
  }

  private static boolean isComment(String line) {
    return line.stripLeading().startsWith("#");
  }

  private static boolean hasContent(String line) {
    return !isComment(line) && line.chars().anyMatch(Character::isLetterOrDigit);
  }

  /** A comment is the header only if the table under it agrees, column for column. */
  private boolean fitsFirstRow(List<String> below) {
    List<String> row =
        below.stream()
            .filter(TableShape::hasContent)
            .findFirst()
            .map(separator::split)
            .orElse(List.of());
    return row.size() == header.size()
        && Cells.number(row.get(x)) != null
        && Cells.number(row.get(y)) != null;
  }

  /** Rows of x,y and of x,y,z may be mixed, and then the table has a z column. */
  private static List<String> widest(Separator separator, List<String> first, List<String> lines) {
    if (first.size() > 2) {
      return first;
    }
    return lines.stream()
        .filter(TableShape::hasContent)
        .map(separator::split)
        .filter(row -> row.size() == 3)
        .findFirst()
        .orElse(first);
  }

  /** A title such as "x and y of the wells" splits at spaces too, so those must start a header. */
  private static boolean isHeader(Separator separator, List<String> fields) {
    return separator != Separator.SPACES
        || Math.abs(column(fields, "x") - column(fields, "y")) == 1;
  }

  private static TableShape withHeader(
      Separator separator, int line, List<String> fields, String source) throws IOException {
    List<String> header = new ArrayList<>(fields);
    if (separator == Separator.SPACES && header.getFirst().equals("#")) {
      header.removeFirst();
    }
    header.replaceAll(
        name -> Objects.requireNonNullElse(coordinate(name), Cells.inert(Cells.trim(name))));
    for (String axis : List.of("x", "y")) {
      if (header.indexOf(axis) != header.lastIndexOf(axis)) {
        throw PointList.error(source, line + 1, "two columns could be " + axis + ": rename one");
      }
    }
    return new TableShape(
        separator, line + 1, header, header.indexOf("x"), header.indexOf("y"), header.indexOf("z"));
  }

  private static TableShape withoutHeader(
      Separator separator, int line, List<String> fields, String source) throws IOException {
    boolean hasZ = fields.size() > 2 && Cells.number(fields.get(2)) != null;
    if (hasZ && fields.size() > 3 && Cells.number(fields.get(3)) != null) {
      throw PointList.error(
          source,
          line + 1,
          "it has more numbers than x, y and z: add a header that names x and y, or if these are decimal commas, part the columns with semicolons");
    }
    List<String> header = new ArrayList<>(hasZ ? List.of("x", "y", "z") : List.of("x", "y"));
    while (header.size() < fields.size()) {
      header.add("column" + (header.size() + 1));
    }
    return new TableShape(separator, line, header, 0, 1, hasZ ? 2 : -1);
  }

  /**
   * Without a header, a line with several fields may be a bad point or name the columns otherwise.
   */
  private static void requireOnlyTitles(Separator separator, List<String> lines, String source)
      throws IOException {
    for (int n = 0; n < lines.size(); n++) {
      List<String> fields = separator.split(lines.get(n));
      boolean title =
          fields.isEmpty()
              || fields.getFirst().startsWith("#")
              || (fields.size() == 1
                  && Character.isLetter(Cells.trim(fields.getFirst()).charAt(0)));
      if (!title) {
        throw neitherHeaderNorPoint(source, n, lines.get(n));
      }
    }
  }

  private static IOException neitherHeaderNorPoint(String source, int line, String text) {
    return PointList.error(
        source,
        line + 1,
        PointList.quote(text)
            + " is neither a point x,y nor a header that names the columns x and y");
  }

  private static int column(List<String> fields, String axis) {
    return IntStream.range(0, fields.size())
        .filter(n -> axis.equals(coordinate(fields.get(n))))
        .findFirst()
        .orElse(-1);
  }

  private static @Nullable String coordinate(String name) {
    Matcher matcher = NAME.matcher(Cells.trim(name).toLowerCase(Locale.ROOT));
    if (!matcher.matches()) {
      return null;
    }
    return switch (matcher.group(1)) {
      case "east", "easting" -> "x";
      case "north", "northing" -> "y";
      case String axis -> axis;
    };
  }
}
