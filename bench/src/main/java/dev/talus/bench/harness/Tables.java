package dev.talus.bench.harness;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.openjdk.jmh.runner.RunnerException;

/** Times the rows of a suite, and prints a table for each kind of row. */
public final class Tables {
  private static final String COMPARISON =
      "%n| | Talus, ns | Against, ns | %s | Middle half of rounds |%n|---|--:|--:|--:|--:|%n";

  private Tables() {}

  /**
   * Times the rows whose keys are picked, and the benchmarks whose names are. Returns whether there
   * were any.
   */
  public static boolean print(Suite suite, Predicate<String> picked, Targets targets, Chart chart)
      throws RunnerException {
    List<Row> rows = new ArrayList<>();
    Set<String> skipped = new LinkedHashSet<>();
    for (Row row : pick(suite.rows(), picked)) {
      List<String> missing = row.needs().stream().flatMap(need -> need.missing().stream()).toList();
      skipped.addAll(missing);
      if (missing.isEmpty()) {
        rows.add(row);
      }
    }
    skipped.forEach(reason -> System.out.println("\nSome rows are skipped: " + reason));
    if (rows.isEmpty()) {
      return false;
    }
    Rounds rounds =
        new Rounds(rows.stream().flatMap(row -> row.benchmarks().stream()).distinct().toList());
    for (Row.Kind kind : Row.Kind.values()) {
      List<Row> ofKind = rows.stream().filter(row -> row.kind() == kind).toList();
      if (!ofKind.isEmpty()) {
        printHeader(kind);
      }
      for (Row row : ofKind) {
        double figure = kind == Row.Kind.TIME ? printTime(row, rounds) : printRatio(row, rounds);
        if (row.target() != null) {
          targets.add(row.label(), figure, row.target());
        }
        if (kind == Row.Kind.SPEED_UP) {
          chart.add(row.label(), figure);
        }
      }
    }
    return true;
  }

  private static List<Row> pick(List<Row> all, Predicate<String> picked) {
    List<Row> rows = new ArrayList<>(all.stream().filter(row -> picked.test(row.key())).toList());
    Set<String> timed = new HashSet<>();
    rows.forEach(row -> timed.addAll(row.benchmarks()));
    for (Row row : all) {
      for (String name : row.benchmarks()) {
        if (picked.test(name) && timed.add(name)) {
          rows.add(Row.time(name, name, name));
        }
      }
    }
    return rows;
  }

  private static void printHeader(Row.Kind kind) {
    switch (kind) {
      case SPEED_UP, GAIN -> System.out.printf(COMPARISON, "Times as fast");
      case COST -> System.out.printf(COMPARISON, "Times as long");
      case TIME -> System.out.println("\n| | Median, ns | Fastest round, ns |\n|---|--:|--:|");
    }
  }

  private static double printTime(Row row, Rounds rounds) {
    Spread time = rounds.time(row.benchmarks().getFirst());
    System.out.printf("| %s | %s | %s |%n", row.label(), nanos(time.median()), nanos(time.least()));
    return time.median();
  }

  private static double printRatio(Row row, Rounds rounds) {
    String talus = row.benchmarks().getFirst();
    String other = row.benchmarks().getLast();
    Spread ratio =
        row.kind() == Row.Kind.COST ? rounds.ratio(talus, other) : rounds.ratio(other, talus);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.2f | %.2f to %.2f |%n",
        row.label(),
        nanos(rounds.time(talus).median()),
        nanos(rounds.time(other).median()),
        ratio.median(),
        ratio.low(),
        ratio.high());
    return ratio.median();
  }

  private static String nanos(double time) {
    return String.format(Locale.ROOT, time < 100 ? "%.1f" : "%,.0f", time);
  }
}
