package dev.talus.cli.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Streams a table of points or rays. Rows come out ready for a plain CSV file, whatever form they
 * had.
 */
final class PointList {
  private static final int PREVIEW_CHARS = 1 << 18;
  private static final int MAX_QUOTED_CHARS = 40;

  /** Bounds a batch of rows that carry long text. */
  private static final int BATCH_CHARS = 1 << 20;

  private final String source;
  private final Layout layout;
  private final TableShape shape;
  private final Iterator<CsvRecord> records;
  private final DecimalMarks marks;
  private long line;

  PointList(Reader in, String source, Layout layout) throws IOException {
    this.source = source;
    this.layout = layout;
    BufferedReader text = new BufferedReader(in);
    char[] preview = new char[PREVIEW_CHARS];
    text.mark(PREVIEW_CHARS + 1);
    String start = new String(preview, 0, IOUtils.read(text, preview));
    text.reset();
    shape = new TableStart(layout, start.lines().toList(), source).shape();
    for (; line < shape.linesAbove(); line++) {
      text.readLine();
    }
    marks = new DecimalMarks(source, shape.separator());
    records = shape.separator().reader(text).iterator();
  }

  List<String> header() {
    return shape.header();
  }

  /**
   * Reads up to as many rows as the arrays hold, and returns them; none at the end. There is an
   * array for each column that the layout reads, and an empty optional cell gives its default.
   */
  List<List<String>> read(double[][] columns) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try {
      int chars = 0;
      while (rows.size() < columns[0].length && chars < BATCH_CHARS && records.hasNext()) {
        CsvRecord record = records.next();
        line = shape.linesAbove() + record.getStartingLineNumber();
        List<String> row = shape.separator().fields(record);
        if (!row.isEmpty() && !isComment(row)) {
          fit(row);
          chars += tidy(row, columns, rows.size());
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

  /** In a first column of names, "#7" is a name. */
  private boolean isComment(List<String> row) {
    return Cells.startsComment(row) && (row.size() == 1 || shape.indices().contains(0));
  }

  /** Gives a row the header's columns. */
  private void fit(List<String> row) throws IOException {
    int lacking = shape.convert(row);
    if (lacking >= 0) {
      String cell = lacking < row.size() ? row.get(lacking) : "";
      throw unusable(shape.header().get(lacking), cell, "a position such as 12.5N 3W 0.2a");
    }
    int width = shape.header().size();
    if (row.size() > width) {
      throw error(
          source, line, "it has %s fields, and the table %s columns".formatted(row.size(), width));
    }
    while (row.size() < width) {
      row.add("");
    }
  }

  /** Makes a row's numbers plain and its text inert, and keeps the numbers. Returns its size. */
  private int tidy(List<String> row, double[][] columns, int at) throws IOException {
    for (double[] column : columns) {
      column[at] = layout.absent();
    }
    int chars = 0;
    for (int n = 0; n < row.size(); n++) {
      String cell = row.get(n);
      if (cell.indexOf('\ufffd') >= 0) {
        throw error(
            source,
            line,
            "it has bytes that are not text: save it as UTF-8, or name its encoding, as in --encoding windows-1252");
      }
      int column = shape.indices().indexOf(n);
      String number = column < 0 ? null : number(column, cell);
      if (number != null && column < columns.length) {
        columns[column][at] = Double.parseDouble(number);
      }
      row.set(n, number != null ? number : Cells.inert(cell));
      chars += cell.length();
    }
    return chars;
  }

  /** Null for a cell that has no number and need not have one. */
  private @Nullable String number(int column, String cell) throws IOException {
    String name = layout.name(column);
    String number = Cells.metres(name.charAt(0), cell);
    if (number != null) {
      if (number.equals(cell)) {
        marks.check(line, name, cell);
      } else {
        marks.groupedBy(Cells.groupingMark(cell));
        marks.check(line, name, Cells.ungrouped(cell));
      }
    } else if (column < layout.required() || (column < layout.read() && !cell.isBlank())) {
      throw unusable(name, cell, "a number");
    }
    return number;
  }

  private IOException unusable(String name, String cell, String wanted) {
    return error(
        source,
        line,
        name
            + (cell.isBlank() ? " is missing" : " is " + quote(cell) + ", which is not " + wanted));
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
