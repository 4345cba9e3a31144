package dev.talus.cli.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a table's shape from its first lines. */
record TableStart(Layout layout, List<String> lines, String source) {
  private static final int MAX_LINES_ABOVE = 1000;
  private static final int SAMPLED_ROWS = 1000;
  private static final Pattern DISTANCE = Pattern.compile("dist(?:ance)?");

  /** For a table of which more may come. Null until it has a row. */
  @Nullable TableShape shapeSoFar() throws IOException {
    TableShape shape = find();
    return shape != null && lines.stream().skip(shape.linesAbove()).anyMatch(TableStart::hasContent)
        ? shape
        : null;
  }

  private @Nullable TableShape find() throws IOException {
    TableStart inDegrees = new TableStart(layout.withDegrees(), lines, source);
    for (int n = 0; n < Math.min(lines.size(), MAX_LINES_ABOVE); n++) {
      for (Separator separator : Separator.values()) {
        TableShape shape = asHeader(separator, n);
        shape = shape != null ? shape : inDegrees.asHeader(separator, n);
        if (shape != null) {
          return shape;
        }
      }
      Separator separator = separatorOfRows(n);
      if (separator != null) {
        requireOnlyTitles(separator, n);
        return withoutHeader(separator, n);
      }
    }
    return null;
  }

  TableShape shape() throws IOException {
    TableShape shape = find();
    if (shape != null) {
      return shape;
    }
    for (int n = 0; n < lines.size(); n++) {
      if (hasContent(lines.get(n))) {
        throw neitherHeaderNorRow(n);
      }
    }
    return TableShape.positional(layout, Separator.COMMA, lines.size(), layout.required(), 0);
  }

  private static boolean hasContent(String line) {
    return !Cells.startsComment(line) && line.chars().anyMatch(Character::isLetterOrDigit);
  }

  private Stream<List<String>> rowsFrom(int line, Separator separator) {
    return lines.stream()
        .skip(line)
        .filter(TableStart::hasContent)
        .limit(SAMPLED_ROWS)
        .map(separator::split);
  }

  private @Nullable TableShape asHeader(Separator separator, int line) throws IOException {
    List<String> fields = new ArrayList<>(separator.split(lines.get(line)));
    if (separator == Separator.SPACES && fields.indexOf("#") == 0) {
      fields.removeFirst();
    }
    List<Integer> named = new ArrayList<>();
    List<String> header = header(fields, named);
    int x = header.indexOf(layout.name(0));
    int y = header.indexOf(layout.name(1));
    // A title such as "x and y of the wells" splits at spaces too.
    if (x < 0 || y < 0 || (separator == Separator.SPACES && Math.abs(x - y) != 1)) {
      return null;
    }
    int linesAbove = line + 1;
    TableShape shape = TableShape.of(layout, separator, linesAbove, header, named);
    // A comment, or a word such as "Location", is the header only if the rows under it agree.
    boolean comment = Cells.startsComment(lines.get(line));
    if (comment || !named.isEmpty()) {
      List<List<String>> rows = rowsFrom(linesAbove, separator).toList();
      Stream<List<String>> witnesses =
          comment
              ? rows.stream().limit(1).filter(row -> row.size() == fields.size())
              : rows.stream();
      if (rows.isEmpty() ? comment : witnesses.noneMatch(shape::hasPosition)) {
        return null;
      }
    }
    requireColumns(header, line);
    return shape;
  }

  /** Gives known columns their own names, and adds x, y and z behind a column of coordinates. */
  private List<String> header(List<String> fields, List<Integer> named) {
    List<String> plain = Layout.plain(fields);
    List<String> header = new ArrayList<>();
    for (int n = 0; n < fields.size(); n++) {
      header.add(known(plain, n, Cells.inert(Cells.trim(fields.get(n)))));
    }
    for (Layout.Place place : layout.inDegrees() ? List.<Layout.Place>of() : layout.places()) {
      int at = indexOf(place.spellings(), Layout.plain(header));
      if (at >= 0 && !header.contains(layout.name(place.first()))) {
        named.replaceAll(x -> x > at ? x + 3 : x);
        named.add(at + 1);
        header.addAll(
            at + 1, IntStream.range(0, 3).mapToObj(n -> layout.name(place.first() + n)).toList());
      }
    }
    return header;
  }

  private String known(List<String> plain, int index, String otherwise) {
    return layout.columns().stream()
        .filter(column -> column.spellings().matcher(plain.get(index)).matches())
        .map(Layout.Column::name)
        .findFirst()
        .orElse(otherwise);
  }

  private static int indexOf(Pattern spellings, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(n -> spellings.matcher(names.get(n)).matches())
        .findFirst()
        .orElse(-1);
  }

  private void requireColumns(List<String> header, int line) throws IOException {
    // With hit_x beside it, it is the answer of an earlier run.
    if (layout.lacksRange(header)
        && indexOf(DISTANCE, Layout.plain(header)) >= 0
        && !header.contains("hit_x")) {
      throw PointList.error(
          source,
          line + 1,
          "the column of distances may or may not be the rays' range: rename it range, or give --range, which may be inf");
    }
    for (int n = 0; n < layout.read(); n++) {
      String name = layout.name(n);
      if (header.indexOf(name) != header.lastIndexOf(name)) {
        throw PointList.error(source, line + 1, "two columns could be " + name + ": rename one");
      }
      if (n < layout.required() && !header.contains(name)) {
        throw PointList.error(
            source, line + 1, name + " is missing: the header must name " + layout.requiredNames());
      }
    }
  }

  /** A line such as "12N 3W" is a row under any separator, so the lines below it decide. */
  private @Nullable Separator separatorOfRows(int line) {
    List<Separator> fitting =
        Arrays.stream(Separator.values())
            .filter(
                separator -> allNumbers(separator).hasPosition(separator.split(lines.get(line))))
            .toList();
    Separator best = fitting.isEmpty() ? null : fitting.getFirst();
    long most = 0;
    for (int n = 0; fitting.size() > 1 && n < fitting.size(); n++) {
      Separator separator = fitting.get(n);
      long rows = rowsFrom(line, separator).filter(allNumbers(separator)::hasPosition).count();
      if (rows > most) {
        best = separator;
        most = rows;
      }
    }
    return best;
  }

  private TableShape allNumbers(Separator separator) {
    return TableShape.positional(layout, separator, 0, layout.columns().size(), 0);
  }

  private TableShape withoutHeader(Separator separator, int line) throws IOException {
    int all = layout.columns().size();
    TableShape converter = allNumbers(separator);
    List<List<String>> rows = rowsFrom(line, separator).<List<String>>map(ArrayList::new).toList();
    rows.forEach(converter::convert);
    // Rows with and without the last column may be mixed, and then the table has it.
    List<String> widest = rows.getFirst();
    if (widest.size() < all) {
      widest = rows.stream().filter(row -> row.size() == all).findFirst().orElse(widest);
    }
    if (widest.size() > all && widest.stream().limit(all + 1).allMatch(TableStart::isNumber)) {
      throw PointList.error(
          source,
          line + 1,
          "it has more numbers than "
              + String.join(",", converter.header())
              + ": add a header that names the columns, or if these are decimal commas, part the columns with semicolons");
    }
    boolean hasLast =
        widest.size() >= all && (widest.get(all - 1).isBlank() || isNumber(widest.get(all - 1)));
    // One bad range must not turn all the others into text.
    hasLast |=
        layout.read() == all
            && rows.stream().anyMatch(row -> row.size() >= all && isLength(row.get(all - 1)));
    return TableShape.positional(
        layout, separator, line, hasLast ? all : layout.required(), widest.size());
  }

  private static boolean isNumber(String cell) {
    return Cells.metres('z', cell) != null;
  }

  /** Also with a unit, so that a range of "5m" is refused and not passed on as text. */
  private static boolean isLength(String cell) {
    return isNumber(cell.replaceFirst("m$", ""));
  }

  /**
   * Without a header, a line with several fields may be a bad row or name the columns otherwise.
   */
  private void requireOnlyTitles(Separator separator, int firstRow) throws IOException {
    for (int n = 0; n < firstRow; n++) {
      List<String> fields = separator.split(lines.get(n));
      boolean title =
          fields.isEmpty()
              || Cells.startsComment(fields)
              || (fields.size() == 1
                  && Cells.trim(fields.getFirst()).chars().limit(1).allMatch(Character::isLetter));
      if (!title) {
        throw neitherHeaderNorRow(n);
      }
    }
  }

  private IOException neitherHeaderNorRow(int line) {
    return PointList.error(
        source,
        line + 1,
        "%s is neither a row %s nor a header that names those columns"
            .formatted(PointList.quote(lines.get(line)), layout.requiredNames()));
  }
}
