package dev.talus.bench.suite.format;

import dev.talus.bench.harness.Rounds;
import dev.talus.bench.harness.Spread;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.io.Format;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How the time of an import or export grows with the map. Each is one long call that ends on the
 * disk, so it is timed directly and not by JMH.
 */
public final class FormatSuite implements Suite {
  private static final int SMALL = 768;

  /** Ten times the samples. */
  private static final int LARGE = 2429;

  private static final int ROUNDS = Math.min(3, Rounds.COUNT);
  private static final Set<Format> ONLY_READ = Set.of(Format.OAR, Format.BMP, Format.HGT);

  private interface Job {
    double seconds(FormatFiles files) throws IOException;
  }

  @Override
  public String name() {
    return "formats";
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    System.out.printf(
        "%n| Job | %s², ms | %s², ms | Million samples a second | Times as long |%n", SMALL, LARGE);
    System.out.println("|---|--:|--:|--:|--:|");
    try (FormatFiles small = new FormatFiles(SMALL);
        FormatFiles large = new FormatFiles(LARGE)) {
      for (Format format : EnumSet.complementOf(EnumSet.of(Format.GDAL))) {
        String name = format.name().toLowerCase(Locale.ROOT);
        if (!ONLY_READ.contains(format)) {
          print("Export " + name, files -> files.secondsToExport(format), small, large, targets);
        }
        print("Import " + name, files -> files.secondsToImport(format), small, large, targets);
      }
    }
    MapJobs.print(".*", targets);
  }

  private static void print(
      String label, Job job, FormatFiles small, FormatFiles large, Targets targets)
      throws IOException {
    // Cold code would slow the small map most, and so flatter the ratio.
    job.seconds(large);
    job.seconds(small);
    double[] once = new double[ROUNDS];
    double[] tenfold = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      once[round] = job.seconds(small);
      tenfold[round] = job.seconds(large);
    }
    double growth =
        Spread.of(IntStream.range(0, ROUNDS).mapToDouble(n -> tenfold[n] / once[n])).median();
    double seconds = Spread.of(Arrays.stream(tenfold)).median();
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.0f | %.0f | %.1f |%n",
        label,
        Spread.of(Arrays.stream(once)).median() * 1e3,
        seconds * 1e3,
        LARGE * LARGE / seconds / 1e6,
        growth);
    targets.add(label + ", ten times the samples", growth, Target.atMost(12));
  }
}
