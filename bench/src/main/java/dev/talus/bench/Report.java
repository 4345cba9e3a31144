package dev.talus.bench;

import dev.talus.bench.harness.Chart;
import dev.talus.bench.harness.Machine;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Tables;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.suite.Avx2Suite;
import dev.talus.bench.suite.DetailSuite;
import dev.talus.bench.suite.OwnWorld;
import dev.talus.bench.suite.OwnWorldSuite;
import dev.talus.bench.suite.delta.DeltaSuite;
import dev.talus.bench.suite.engine.EngineSuite;
import dev.talus.bench.suite.format.FormatSuite;
import dev.talus.bench.suite.height.HeightSuite;
import dev.talus.bench.suite.height.JvmSuite;
import dev.talus.bench.suite.probe.ProbeSuite;
import dev.talus.bench.suite.ray.RaySuite;
import dev.talus.bench.suite.sql.SqlSuite;
import dev.talus.bench.suite.store.StoreSuite;
import dev.talus.bench.suite.sweep.SweepSuite;
import dev.talus.bench.suite.tick.TickSuite;
import dev.talus.bench.suite.view.ViewSuite;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Runs the benchmarks and prints their tables in Markdown, and last the targets. The first argument
 * picks suites, and the second picks rows by key or benchmarks by name. Both are patterns that must
 * match the whole word. {@code --list} prints the keys and names.
 */
public final class Report {
  private static final List<Suite> SUITES =
      List.of(
          new HeightSuite(),
          new JvmSuite(),
          new ProbeSuite(),
          new RaySuite(),
          new SweepSuite(),
          new ViewSuite(),
          new Avx2Suite(Report.class),
          new DetailSuite(),
          new StoreSuite(),
          new TickSuite(),
          new DeltaSuite(),
          new EngineSuite(),
          new FormatSuite(),
          // Last, because its server runs until this JVM ends.
          new SqlSuite());

  private Report() {}

  public static void main(String[] args) throws Exception {
    if (List.of(args).contains("--list")) {
      SUITES.forEach(Report::list);
      return;
    }
    boolean ownWorld = !System.getProperty(OwnWorld.PROPERTY, "").isEmpty();
    List<Suite> suites =
        ownWorld
            ? List.of(new OwnWorldSuite())
            : SUITES.stream()
                .filter(suite -> args.length == 0 || suite.name().matches(args[0]))
                .toList();
    if (suites.isEmpty()) {
      exit("the suites are " + SUITES.stream().map(Suite::name).toList());
    }
    boolean whole = args.length < 2;
    Predicate<String> picked = Pattern.compile(whole ? ".*" : args[1]).asMatchPredicate();
    Targets targets = new Targets();
    Chart chart = new Chart();
    boolean timed = false;
    for (Suite suite : suites) {
      System.out.println("\n## " + suite.name());
      timed |= Tables.print(suite, picked, targets, chart);
      if (whole) {
        suite.printOtherFigures(targets);
      }
    }
    if (!whole && !timed) {
      exit("nothing that can run here matches " + args[1] + "; --list prints the keys and names");
    }
    targets.print();
    if (whole && !chart.isEmpty()) {
      Path file = Machine.projectRoot().resolve("bench/target/ratios.svg");
      chart.write(file);
      System.err.println("a chart is in " + file.normalize());
    }
  }

  private static void list(Suite suite) {
    System.out.println(suite.name());
    for (Row row : suite.rows()) {
      System.out.printf("  %-24s %s %s%n", row.key(), row.label(), row.benchmarks());
    }
  }

  private static void exit(String message) {
    System.err.println(message);
    System.exit(2);
  }
}
