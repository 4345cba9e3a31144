package dev.talus.bench;

import dev.talus.bench.Suite.Ratio;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the benchmarks and prints their times and ratios. The first argument picks suites and the
 * second their timed benchmarks, both by pattern.
 */
public final class Report {
  private static final List<Suite> SUITES =
      List.of(
          new HeightSuite(),
          new JvmSuite(),
          new ProbeSuite(),
          new RaySuite(),
          new MeshSuite(),
          new StoreSuite(),
          new FormatSuite(),
          // Last, because its server runs until this JVM ends.
          new SqlSuite());

  private Report() {}

  public static void main(String[] args) throws Exception {
    boolean ownWorld = !System.getProperty(OwnWorld.PROPERTY, "").isEmpty();
    List<Suite> suites =
        ownWorld
            ? List.of(new OwnWorldSuite())
            : SUITES.stream()
                .filter(suite -> args.length == 0 || suite.name().matches(args[0]))
                .toList();
    if (suites.isEmpty()) {
      System.err.println("the suites are " + SUITES.stream().map(Suite::name).toList());
      System.exit(2);
    }
    Chart chart = new Chart();
    for (Suite suite : suites) {
      System.out.println("\n## " + suite.name());
      List<String> names =
          Stream.concat(
                  suite.ratios().stream().flatMap(ratio -> Stream.of(ratio.peer(), ratio.ours())),
                  suite.alone().stream())
              .distinct()
              .filter(Pattern.compile(args.length > 1 ? args[1] : "").asPredicate())
              .toList();
      if (!names.isEmpty()) {
        Rounds rounds = new Rounds(names, Integer.getInteger("rounds", 21));
        printRatios(suite, rounds, chart);
        printTimes(names, rounds);
      }
      if (args.length < 2) {
        suite.printOtherFigures();
      }
    }
    if (!chart.isEmpty()) {
      Path file = Path.of(System.getProperty("talus.root", "."), "bench/target/ratios.svg");
      chart.write(file);
      System.err.println("a chart is in " + file.normalize());
    }
  }

  private static void printRatios(Suite suite, Rounds rounds, Chart chart) {
    if (suite.ratios().isEmpty()) {
      return;
    }
    System.out.println(
        "\n| Comparison | Ratio | Middle half of rounds | Target |\n|---|--:|--:|--:|");
    for (Ratio ratio : suite.ratios()) {
      if (rounds.has(ratio.ours()) && rounds.has(ratio.peer())) {
        Rounds.Spread spread = rounds.ratio(ratio.ours(), ratio.peer());
        chart.add(ratio, spread.median());
        System.out.printf(
            Locale.ROOT,
            "| %s | %.2fx | %.2f to %.2f | %s |%n",
            ratio.label(),
            spread.median(),
            spread.low(),
            spread.high(),
            ratio.target());
      }
    }
  }

  private static void printTimes(List<String> names, Rounds rounds) {
    System.out.println("\n| Benchmark | Median, ns | Fastest round, ns |\n|---|--:|--:|");
    for (String name : names) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f |%n",
          name,
          rounds.time(name).median(),
          rounds.time(name).least());
    }
  }
}
