package dev.talus.cli;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams a table of points. Rows come out ready for a plain CSV file, whatever form they had. */
final class PointList {
  private static final int PREVIEW_CHARS = 1 << 18;
  private static final int MAX_QUOTED_CHARS = 40;

  /** Bounds a batch of rows that carry long text. */
  private static final int BATCH_CHARS = 1 << 20;

  private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  private final String source;
  private final TableShape shape;
  private final Iterator<CsvRecord> records;
  private long line;
  private boolean seenDecimalComma;
  private boolean seenDecimalPoint;

  PointList(InputStream in, String source) throws IOException {
    this.source = source;
    // Despite its name, this reads any text: as its byte-order mark says, and otherwise as UTF-8.
    BufferedReader text = new BufferedReader(XmlStreamReader.builder().setInputStream(in).get());
    char[] preview = new char[PREVIEW_CHARS];
    text.mark(PREVIEW_CHARS + 1);
    String start = new String(preview, 0, IOUtils.read(text, preview));
    text.reset();
    shape = TableShape.of(start.lines().toList(), source);
    for (; line < shape.linesAbove(); line++) {
      text.readLine();
    }
    records = shape.separator().reader(text).iterator();
  }

  List<String> header() {
    return shape.header();
  }

  /**
   * Reads up to as many points as the arrays hold, and returns their rows; none at the end. With
   * {@code zs}, every row must have a z.
   */
  List<List<String>> read(double[] xs, double[] ys, float @Nullable [] zs) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try {
      for (int chars = 0; rows.size() < xs.length && chars < BATCH_CHARS && records.hasNext(); ) {
        CsvRecord record = records.next();
        line = shape.linesAbove() + record.getStartingLineNumber();
        List<String> row = shape.separator().fields(record);
        if (!row.isEmpty() && !isComment(row)) {
          chars += tidy(row);
          xs[rows.size()] = Double.parseDouble(row.get(shape.x()));
          ys[rows.size()] = Double.parseDouble(row.get(shape.y()));
          if (zs != null) {
            zs[rows.size()] = z(row);
          }
          rows.add(row);
        }
      }
    } catch (CsvParseException e) {
      throw new IOException(
          "%s, after line %s: a quote is misplaced or left open, or a field passes %s characters"
              .formatted(source, line, Separator.MAX_FIELD_CHARS),
          e);
    }
    return rows;
  }

  private float z(List<String> row) throws IOException {
    String cell = shape.z() < 0 ? "" : row.get(shape.z());
    if (cell.isBlank()) {
      throw error(source, line, "z is missing, and the mode near needs it");
    }
    // A z that is a number has been made plain already.
    return Float.parseFloat(Cells.number(cell) != null ? cell : coordinate("z", cell));
  }

  /** In a first column of names, "#7" is a name. */
  private boolean isComment(List<String> row) {
    return row.getFirst().startsWith("#") && (row.size() == 1 || shape.x() == 0 || shape.y() == 0);
  }

  /**
   * Makes a row as wide as the header, its coordinates plain and its text inert. Returns its size.
   */
  private int tidy(List<String> row) throws IOException {
    int width = shape.header().size();
    if (row.size() > width) {
      throw error(
          source, line, "it has %s fields, and the table %s columns".formatted(row.size(), width));
    }
    while (row.size() < width) {
      row.add("");
    }
    int chars = 0;
    for (int n = 0; n < width; n++) {
      String cell = row.get(n);
      if (cell.indexOf('\ufffd') >= 0) {
        throw error(source, line, "it is not UTF-8: save the file as UTF-8");
      }
      boolean coordinate =
          n == shape.x() || n == shape.y() || (n == shape.z() && Cells.number(cell) != null);
      row.set(n, coordinate ? coordinate(shape.header().get(n), cell) : Cells.inert(cell));
      chars += cell.length();
    }
    return chars;
  }

  private String coordinate(String name, String cell) throws IOException {
    String number = Cells.number(cell);
    if (number == null) {
      throw error(
          source,
          line,
          cell.isBlank()
              ? name + " is missing"
              : name + " is " + quote(cell) + ", which is not a number");
    }
    boolean comma = cell.indexOf(',') >= 0;
    // Semicolons go with decimal commas. Elsewhere, only the numbers before can tell.
    boolean doubtful =
        comma
            ? seenDecimalPoint || !(seenDecimalComma || shape.separator() == Separator.SEMICOLON)
            : seenDecimalComma;
    if (doubtful && LIKE_THOUSANDS.matcher(Cells.trim(cell)).matches()) {
      throw error(
          source,
          line,
          name
              + " is "
              + quote(cell)
              + ", which may have a thousands separator: write numbers with a decimal point and no separator");
    }
    seenDecimalComma |= comma;
    seenDecimalPoint |= cell.indexOf('.') >= 0;
    return number;
  }

  static IOException error(String source, long line, String problem) {
    return new IOException(source + ", line " + line + ": " + problem);
  }

  static String quote(String text) {
    return '"'
        + (text.length() > MAX_QUOTED_CHARS ? text.substring(0, MAX_QUOTED_CHARS) + "..." : text)
        + '"';
  }
}
