package dev.talus.bench;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Narrower vectors and cold starts, which each need a JVM of their own. These cannot take turns
 * within a second, so each is started several times and its fastest measurement counts.
 */
final class JvmSuite implements Suite {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final int STARTS = 3;

  private enum Run {
    WIDEST("warm", VECTORS),
    AVX2("warm", VECTORS, "-XX:+IgnoreUnrecognizedVMOptions", "-XX:UseAVX=2"),
    BITS_128("warm", VECTORS, "-XX:MaxVectorSize=16"),
    SCALAR("warm"),
    COLD("cold", VECTORS),
    COLD_SCALAR("cold");

    final String method;
    final String flags;

    Run(String method, String... flags) {
      this.method = method;
      this.flags = String.join(" ", flags);
    }
  }

  @Override
  public String name() {
    return "jvms";
  }

  @Override
  public void printOtherFigures() throws RunnerException {
    Map<Run, Double> fastest = new EnumMap<>(Run.class);
    for (int start = 1; start <= STARTS; start++) {
      System.err.println("start " + start + " of " + STARTS);
      for (Run run : Run.values()) {
        fastest.merge(run, measure(run), Math::min);
      }
    }
    System.out.println(
        "\n| Time of heights on 1025² | ns | Against, ns | Ratio | Target |\n|---|--:|--:|--:|--:|");
    print("AVX2, against the widest vectors", fastest, Run.AVX2, Run.WIDEST, "1.4x");
    print("128 bits, against scalar", fastest, Run.BITS_128, Run.SCALAR, "1x");
    print("The first 100 batches, against scalar", fastest, Run.COLD, Run.COLD_SCALAR, "2x");
  }

  private static void print(String label, Map<Run, Double> times, Run run, Run other, String most) {
    double time = times.getOrDefault(run, Double.NaN);
    double against = times.getOrDefault(other, Double.NaN);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.1f | %.1f | %.2fx | at most %s |%n",
        label,
        time,
        against,
        time / against,
        most);
  }

  private static double measure(Run run) throws RunnerException {
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    flags.remove(VECTORS);
    if (!run.flags.isEmpty()) {
      flags.addAll(List.of(run.flags.split(" ", -1)));
    }
    boolean cold = run.method.equals("cold");
    return new Runner(
            new OptionsBuilder()
                .include("\\.Forked\\." + run.method + "$")
                .forks(1)
                .jvmArgs(flags.toArray(String[]::new))
                .warmupIterations(cold ? 0 : 1)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(cold ? 1 : 15)
                .measurementTime(TimeValue.milliseconds(100))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .runSingle()
        .getPrimaryResult()
        .getStatistics()
        .getMin();
  }
}
