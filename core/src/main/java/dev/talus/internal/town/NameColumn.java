package dev.talus.internal.town;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The names of a table's rows, as UTF-8 end to end. It takes no memory while all are empty. */
final class NameColumn {
  private final int rows;
  private byte[] bytes = {};

  /** Where each row's name ends. */
  private int[] ends = {};

  NameColumn(int rows) {
    this.rows = rows;
  }

  /** Rows come in order. */
  void add(int row, String name) {
    if (ends.length == 0) {
      if (name.isEmpty()) {
        return;
      }
      ends = new int[rows];
    }
    byte[] utf8 = name.getBytes(UTF_8);
    ends[row] = Math.addExact(start(row), utf8.length);
    if (ends[row] > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(ends[row], 2 * bytes.length));
    }
    System.arraycopy(utf8, 0, bytes, start(row), utf8.length);
  }

  NameColumn trimmed() {
    bytes = ends.length == 0 ? bytes : Arrays.copyOf(bytes, ends[rows - 1]);
    return this;
  }

  private int start(int row) {
    return row == 0 ? 0 : ends[row - 1];
  }

  String get(int row) {
    return ends.length == 0 ? "" : new String(bytes, start(row), ends[row] - start(row), UTF_8);
  }
}
