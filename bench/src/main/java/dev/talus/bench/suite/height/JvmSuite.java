package dev.talus.bench.suite.height;

import dev.talus.bench.harness.Machine;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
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
 * within a second, so each is started twice and its fastest measurement counts.
 */
public final class JvmSuite implements Suite {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final int STARTS = 2;

  private enum Run {
    WIDEST("warm", VECTORS),
    AVX2("warm", VECTORS, "-XX:UseAVX=2"),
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

  private record Comparison(String label, Run run, Run against, double most) {}

  private static final List<Comparison> COMPARISONS =
      List.of(
          new Comparison("AVX2, against AVX-512", Run.AVX2, Run.WIDEST, 1.4),
          new Comparison("128-bit vectors, against scalar code", Run.BITS_128, Run.SCALAR, 1),
          new Comparison(
              "A JVM's first 100 batches, against scalar code", Run.COLD, Run.COLD_SCALAR, 2));

  @Override
  public String name() {
    return "jvms";
  }

  @Override
  public void printOtherFigures(Targets targets) throws RunnerException {
    Map<Run, Double> fastest = new EnumMap<>(Run.class);
    for (int start = 1; start <= STARTS; start++) {
      System.err.println("start " + start + " of " + STARTS);
      for (Run run : Run.values()) {
        if (Machine.usesAvx512() || (run != Run.WIDEST && run != Run.AVX2)) {
          fastest.merge(run, measure(run), Math::min);
        }
      }
    }
    System.out.println(
        "\n| Heights on 1025² | Talus, ns | Against, ns | Times as long |\n|---|--:|--:|--:|");
    for (Comparison each : COMPARISONS) {
      Double time = fastest.get(each.run);
      Double against = fastest.get(each.against);
      if (time != null && against != null) {
        System.out.printf(
            Locale.ROOT,
            "| %s | %.1f | %.1f | %.2f |%n",
            each.label,
            time,
            against,
            time / against);
        targets.add(each.label, time / against, Target.atMost(each.most));
      }
    }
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
                .include("\\.NewJvmHeights\\." + run.method + "$")
                .forks(1)
                .jvmArgs(flags.toArray(String[]::new))
                .warmupIterations(cold ? 0 : 1)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(cold ? 1 : 10)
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
