package dev.talus.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH benchmarks in turn, briefly and many times over, in this JVM.
 *
 * <p>On a shared machine the same loop can be five times slower a minute later. So Talus and its
 * peer run within the same second, and ratios are taken round by round.
 */
final class Rounds {
  private static final int WARM_UP_MS = 1500;
  private static final int SETTLE_MS = 30;
  private static final int MEASURE_MS = 100;

  /** By name, such as {@code Scattered.talusFloat size=1025}. */
  private final Map<String, List<Double>> scores = new LinkedHashMap<>();

  Rounds(List<String> names, int rounds) throws RunnerException {
    for (String name : names) {
      System.err.println("warming up " + name);
      run(name, WARM_UP_MS);
    }
    for (int round = 1; round <= rounds; round++) {
      System.err.println("round " + round + " of " + rounds);
      for (String name : round % 2 == 0 ? names : names.reversed()) {
        scores.computeIfAbsent(name, _ -> new ArrayList<>()).add(run(name, SETTLE_MS));
      }
    }
  }

  private static double run(String name, int warmUpMs) throws RunnerException {
    String[] words = name.split("[ =]", -1);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote("." + words[0]) + "$")
            .forks(0)
            .warmupIterations(1)
            .warmupTime(TimeValue.milliseconds(warmUpMs))
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(MEASURE_MS))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    for (int n = 1; n < words.length; n += 2) {
      options.param(words[n], words[n + 1]);
    }
    return new Runner(options.build()).runSingle().getPrimaryResult().getScore();
  }

  /** The quartiles and the least of some figures. */
  record Spread(double least, double low, double median, double high) {
    static Spread of(DoubleStream figures) {
      double[] sorted = figures.sorted().toArray();
      int last = sorted.length - 1;
      return new Spread(sorted[0], sorted[last / 4], sorted[last / 2], sorted[last - last / 4]);
    }
  }

  boolean has(String name) {
    return scores.containsKey(name);
  }

  Spread time(String name) {
    return Spread.of(scoresOf(name).stream().mapToDouble(Double::doubleValue));
  }

  /** How many times as long the second takes as the first. */
  Spread ratio(String first, String second) {
    return Spread.of(
        IntStream.range(0, scoresOf(first).size())
            .mapToDouble(n -> scoresOf(second).get(n) / scoresOf(first).get(n)));
  }

  private List<Double> scoresOf(String name) {
    return Objects.requireNonNull(scores.get(name));
  }
}
