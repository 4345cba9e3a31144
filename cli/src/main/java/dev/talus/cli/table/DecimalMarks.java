package dev.talus.cli.table;

import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Watches the points and commas in a table's numbers, to refuse one such as 1.200 or 1,200 whose
 * mark may part thousands: that is, if other numbers of the table use the other mark for decimals.
 */
final class DecimalMarks {
  private static final Pattern LIKE_THOUSANDS = Pattern.compile("[+−-]?[1-9]\\d{0,2}[.,]\\d{3}");

  private record Doubt(long line, String column, String cell) {}

  /** What is known of one mark. */
  private static final class Mark {
    private boolean seen;

    /** The first number with this mark that may be read two ways. */
    private @Nullable Doubt doubt;
  }

  private final String source;
  private final Separator separator;
  private final Mark point = new Mark();
  private final Mark comma = new Mark();

  DecimalMarks(String source, Separator separator) {
    this.source = source;
    this.separator = separator;
  }

  /** {@code cell} is a number without the thousands separators that can be nothing else. */
  void check(long line, String column, String cell) throws IOException {
    Mark mark = cell.indexOf(',') >= 0 ? comma : cell.indexOf('.') >= 0 ? point : null;
    if (mark == null) {
      return;
    }
    if (mark.doubt == null && LIKE_THOUSANDS.matcher(Cells.trim(cell)).matches()) {
      mark.doubt = new Doubt(line, column, cell);
    }
    // Semicolons go with decimal commas. Elsewhere, only the numbers before can tell.
    boolean unproven = mark == comma && !comma.seen && separator != Separator.SEMICOLON;
    mark.seen = true;
    if (point.seen || unproven) {
      refuse(comma.doubt);
    }
    if (comma.seen) {
      refuse(point.doubt);
    }
  }

  /** A point between thousands shows that the table's decimals have commas, and the other way. */
  void groupedBy(@Nullable String mark) throws IOException {
    if (mark != null) {
      (mark.equals(".") ? comma : point).seen = true;
      refuse(mark.equals(".") ? point.doubt : comma.doubt);
    }
  }

  private void refuse(@Nullable Doubt doubt) throws IOException {
    if (doubt != null) {
      throw PointList.error(
          source,
          doubt.line(),
          "%s is %s, which may have a thousands separator: write numbers with a decimal point and no separator"
              .formatted(doubt.column(), PointList.quote(doubt.cell())));
    }
  }
}
