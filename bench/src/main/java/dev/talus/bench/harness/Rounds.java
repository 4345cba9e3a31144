package dev.talus.bench.harness;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH benchmarks in turn, briefly and many times over, in this JVM. A name is a class, a
 * method and any parameters, such as {@code Raycasts.oblique scene=TOWN}.
 *
 * <p>On a shared machine the same loop can be five times slower a minute later. So Talus and its
 * peer run within seconds of each other, and ratios are taken round by round.
 */
public final class Rounds {
  /** How often each benchmark is timed. */
  public static final int COUNT = Integer.getInteger("rounds", 9);

  private static final int WARM_UP_MS = Integer.getInteger("warmup", 700);
  private static final int SETTLE_MS = 20;
  private static final int MEASURE_MS = 60;

  /** A call this long fills the caches in a small part of its time, and need not settle first. */
  private static final double LONG_CALL_NS = 50e6;

  private final Map<String, List<Double>> scores = new LinkedHashMap<>();

  Rounds(List<String> names) throws RunnerException {
    Map<String, Integer> settleMs = new HashMap<>();
    for (String name : names) {
      System.err.println("warming up " + name);
      RunResult warm = run(name, WARM_UP_MS);
      double call = warm.getPrimaryResult().getScore() * warm.getParams().getOpsPerInvocation();
      settleMs.put(name, call > LONG_CALL_NS ? 0 : SETTLE_MS);
    }
    for (int round = 1; round <= COUNT; round++) {
      System.err.println("round " + round + " of " + COUNT);
      for (String name : round % 2 == 0 ? names : names.reversed()) {
        RunResult result = run(name, Objects.requireNonNull(settleMs.get(name)));
        scores
            .computeIfAbsent(name, _ -> new ArrayList<>())
            .add(result.getPrimaryResult().getScore());
      }
    }
  }

  private static RunResult run(String name, int warmUpMs) throws RunnerException {
    String[] words = name.split("[ =]", -1);
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote("." + words[0]) + "$")
            .forks(0)
            .warmupIterations(warmUpMs == 0 ? 0 : 1)
            .warmupTime(TimeValue.milliseconds(warmUpMs))
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(MEASURE_MS))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    for (int n = 1; n < words.length; n += 2) {
      options.param(words[n], words[n + 1]);
    }
    return new Runner(options.build()).runSingle();
  }

  Spread time(String name) {
    return Spread.of(scoresOf(name).stream().mapToDouble(Double::doubleValue));
  }

  /** How many times as long the first takes as the second. */
  Spread ratio(String first, String second) {
    return Spread.of(
        IntStream.range(0, COUNT)
            .mapToDouble(n -> scoresOf(first).get(n) / scoresOf(second).get(n)));
  }

  private List<Double> scoresOf(String name) {
    return Objects.requireNonNull(scores.get(name));
  }
}
