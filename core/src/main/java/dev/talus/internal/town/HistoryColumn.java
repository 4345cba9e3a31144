package dev.talus.internal.town;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The {@link History} of a table's rows, in runs. Placements that were made together have
 * neighbouring ids and one history, so most towns need few runs.
 */
final class HistoryColumn {
  private int[] firstRows = new int[1];

  /** Two for each run. */
  private long[] revisions = new long[2];

  /** One for each run, up to the last that has one. Few placements ever get another mesh. */
  private long[] meshChanges = new long[0];

  private int runs;

  /** Rows come in order. */
  void add(int row, History history) {
    if (runs > 0
        && revisions[2 * runs - 2] == history.placed()
        && revisions[2 * runs - 1] == history.changed()
        && meshChange(runs - 1) == history.meshChanged()) {
      return;
    }
    if (runs == firstRows.length) {
      firstRows = Arrays.copyOf(firstRows, runs + runs / 2 + 1);
      revisions = Arrays.copyOf(revisions, 2 * firstRows.length);
    }
    if (history.meshChanged() != 0) {
      meshChanges =
          runs < meshChanges.length ? meshChanges : Arrays.copyOf(meshChanges, firstRows.length);
      meshChanges[runs] = history.meshChanged();
    }
    firstRows[runs] = row;
    revisions[2 * runs] = history.placed();
    revisions[2 * runs++ + 1] = history.changed();
  }

  History get(int row) {
    int found = Arrays.binarySearch(firstRows, 0, runs, row);
    int run = found >= 0 ? found : -found - 2;
    return new History(revisions[2 * run], revisions[2 * run + 1], meshChange(run));
  }

  private long meshChange(int run) {
    return run < meshChanges.length ? meshChanges[run] : 0;
  }

  /** The rows, of so many, that changed after a revision. */
  IntStream changedAfter(long revision, int rows) {
    return IntStream.range(0, runs)
        .filter(run -> revisions[2 * run + 1] > revision)
        .flatMap(
            run -> IntStream.range(firstRows[run], run + 1 < runs ? firstRows[run + 1] : rows));
  }
}
