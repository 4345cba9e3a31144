package dev.talus.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.bench.harness.ChildJvm;
import dev.talus.bench.harness.Machine;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * On a machine with AVX-512, the main comparisons again in a JVM that is held to AVX2. The peers in
 * C keep all that the machine has.
 */
public final class Avx2Suite implements Suite {
  private static final String ROWS =
      "float|utm|large|single|single-ray|(oblique|long)-terrain-embree|oblique-town-jolt"
          + "|down-town-(embree|jolt)|upav-town-jolt|batch16|materials|wide";

  private final Class<?> report;

  /** Takes the main class that runs suites. */
  public Avx2Suite(Class<?> report) {
    this.report = report;
  }

  @Override
  public String name() {
    return "avx2";
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    if (!Machine.usesAvx512()) {
      System.out.println("\nSkipped, because this JVM does not use AVX-512 in the first place.");
      return;
    }
    List<String> flags = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
    flags.removeIf(flag -> flag.startsWith("--"));
    flags.add("-XX:UseAVX=2");
    Process child = ChildJvm.of(flags, report, "heights|probes|rays", ROWS).start();
    child
        .inputReader(UTF_8)
        .lines()
        .forEach(line -> System.out.println(line.startsWith("#") ? "#" + line : line));
    if (child.onExit().join().exitValue() != 0) {
      throw new IOException("the run with -XX:UseAVX=2 failed");
    }
  }
}
