package dev.talus.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the benchmarks and prints their times and ratios. The arguments are JMH's.
 *
 * <p>The whole suite runs several times over and the median counts, so that a slow minute of the
 * machine falls on Talus and its peers alike.
 */
public final class Report {
  private static final int ROUNDS = Integer.getInteger("rounds", 5);

  private record Ratio(String label, String ours, String peer, String target) {}

  private static final List<Ratio> RATIOS =
      List.of(
          new Ratio(
              "1025², float, hand-written loop",
              "Scattered.talusFloat 1025",
              "Scattered.loopFloat 1025",
              "1.8x"),
          new Ratio(
              "1025², double, hand-written loop",
              "Scattered.talusDouble 1025",
              "Scattered.loopDouble 1025",
              "1.8x"),
          new Ratio(
              "1025², float, jMonkeyEngine",
              "Scattered.talusFloat 1025",
              "JMonkey.getHeight",
              "22x"),
          new Ratio(
              "256², float, hand-written loop",
              "Scattered.talusFloat 256",
              "Scattered.loopFloat 256",
              ""),
          new Ratio(
              "256², double, hand-written loop",
              "Scattered.talusDouble 256",
              "Scattered.loopDouble 256",
              ""),
          new Ratio(
              "8192², float, hand-written loop",
              "Scattered.talusFloat 8192",
              "Scattered.loopFloat 8192",
              ""),
          new Ratio(
              "8192², double, hand-written loop",
              "Scattered.talusDouble 8192",
              "Scattered.loopDouble 8192",
              ""));

  private final Map<String, List<RunResult>> results = new TreeMap<>();

  private Report() {}

  public static void main(String[] args)
      throws RunnerException, CommandLineOptionException, IOException {
    Options options =
        new OptionsBuilder()
            .parent(new CommandLineOptions(args))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    Report report = new Report();
    for (int round = 1; round <= ROUNDS; round++) {
      System.err.println("round " + round + " of " + ROUNDS);
      new Runner(options).run().forEach(report::add);
    }
    report.printTimes();
    report.printRatios();
    Allocation.print();
  }

  private void add(RunResult result) {
    var params = result.getParams();
    String name =
        params.getBenchmark().substring(Report.class.getPackageName().length() + 1)
            + params.getParamsKeys().stream()
                .map(key -> " " + params.getParam(key))
                .collect(Collectors.joining());
    results.computeIfAbsent(name, _ -> new ArrayList<>()).add(result);
  }

  private void printTimes() {
    System.out.println("| Benchmark | ns a point | Rounds, fastest to slowest |\n|---|--:|--:|");
    results.forEach(
        (name, runs) -> {
          double[] times = times(runs);
          System.out.printf(
              Locale.ROOT,
              "| %s | %.2f | %.2f to %.2f |%n",
              name,
              median(times),
              times[0],
              times[times.length - 1]);
        });
  }

  private void printRatios() {
    System.out.println(
        "\n| Scattered heights, against | Talus, ns | Peer, ns | Ratio | Target |\n|---|--:|--:|--:|--:|");
    for (Ratio ratio : RATIOS) {
      List<RunResult> ourRuns = results.get(ratio.ours);
      List<RunResult> peerRuns = results.get(ratio.peer);
      if (ourRuns != null && peerRuns != null) {
        double ours = median(times(ourRuns));
        double peer = median(times(peerRuns));
        System.out.printf(
            Locale.ROOT,
            "| %s | %.2f | %.2f | %.2fx | %s |%n",
            ratio.label,
            ours,
            peer,
            peer / ours,
            ratio.target);
      }
    }
  }

  /** The median iteration of each round, sorted. */
  private static double[] times(List<RunResult> runs) {
    return runs.stream()
        .mapToDouble(run -> run.getPrimaryResult().getStatistics().getPercentile(50))
        .sorted()
        .toArray();
  }

  private static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
