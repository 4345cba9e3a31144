package dev.talus.cli.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.talus.WorldException;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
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
  private final PipeReader text;
  private final Consumer<String> notes;
  private final SummaryRows summaries = new SummaryRows();
  private final List<List<String>> rows = new ArrayList<>();
  private final double[][] columns;
  private int batchChars;
  private long line;

  interface Batch {
    /**
     * There is an array for each column that the layout reads. An empty optional cell has its
     * default.
     */
    void accept(List<List<String>> rows, double[][] columns) throws IOException;
  }

  PointList(Reader in, String source, Layout wanted, Consumer<String> notes) throws IOException {
    this.source = source;
    this.notes = notes;
    text = new PipeReader(in);
    text.mark(PREVIEW_CHARS + 1);
    shape = preview(wanted);
    text.reset();
    layout = shape.layout();
    columns = new double[layout.read()][Table.BATCH];
    for (; line < shape.linesAbove(); line++) {
      text.readLine();
    }
    marks = new DecimalMarks(source, shape.separator());
    records = shape.separator().reader(text).iterator();
  }

  /** Looks as far ahead as it can, but does not wait for more once it has a row. */
  private TableShape preview(Layout wanted) throws IOException {
    char[] preview = new char[PREVIEW_CHARS];
    int length = 0;
    for (int count;
        length < PREVIEW_CHARS
            && (count = text.read(preview, length, PREVIEW_CHARS - length)) >= 0; ) {
      length += count;
      if (preview[length - 1] == '\n' && text.isQuiet()) {
        TableShape early =
            new TableStart(wanted, new String(preview, 0, length).lines().toList(), source)
                .shapeSoFar();
        if (early != null) {
          return early;
        }
      }
    }
    return new TableStart(wanted, new String(preview, 0, length).lines().toList(), source).shape();
  }

  Layout layout() {
    return layout;
  }

  List<String> header() {
    return shape.header();
  }

  /** Hands the rows on in batches, and at once whenever there is no more to read for now. */
  void read(Batch batch) throws IOException {
    text.beforeWaiting(() -> handOn(batch));
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = shape.linesAbove() + record.getStartingLineNumber();
        List<String> row = shape.separator().fields(record);
        if (!row.isEmpty() && !isComment(row) && !isSummary(row)) {
          fit(row);
          batchChars += tidy(row, rows.size());
          summaries.add(columns[0][rows.size()], columns[1][rows.size()]);
          rows.add(row);
        }
        if (rows.size() == Table.BATCH || batchChars >= BATCH_CHARS) {
          handOn(batch);
        }
      }
    } catch (CsvParseException e) {

      throw new IOException(
          "%s, after line %s: a quote is misplaced or left open, or a field passes %s characters"
              .formatted(source, line, Separator.MAX_FIELD_CHARS),
          e);
    }
    handOn(batch);
  }

  private void handOn(Batch batch) throws IOException {
    if (!rows.isEmpty()) {
      try {
        batch.accept(rows, columns);
      } catch (IllegalArgumentException | WorldException e) {
        // The parser would report this as a fault in the table.
        throw new IOException(e.getMessage(), e);
      }
      rows.clear();
      batchChars = 0;
    }
  }

  private boolean isSummary(List<String> row) {
    String x = cell(row, shape.indices().get(0));
    String y = cell(row, shape.indices().get(1));
    if (summaries.isTotal(row, x, y)) {
      notes.accept(source + ", line " + line + ": left out, since it sums up the rows above it");
      return true;
    }
    return shape.linesAbove() > 0 && summaries.isUnits(x, y);
  }

  private static String cell(List<String> row, int index) {
    return index < row.size() ? row.get(index) : "";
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
  private int tidy(List<String> row, int at) throws IOException {
    for (double[] column : columns) {
      column[at] = Objects.requireNonNullElse(layout.absent(), Double.POSITIVE_INFINITY);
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
        if (layout.isLatitude(column) && Math.abs(columns[column][at]) > 90) {
          throw unusable(layout.name(column), cell, "from -90 to 90");
        }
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
