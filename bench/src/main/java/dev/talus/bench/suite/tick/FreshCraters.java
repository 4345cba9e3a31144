package dev.talus.bench.suite.tick;

import dev.talus.Grid;
import dev.talus.World;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.TemporaryWorlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/**
 * Times each of 20,000 published craters, every one on a page that was never written, so that the
 * world grows by 2 GB meanwhile. Growth comes at the same crater in every run, so each crater's
 * better time of two shows what it costs. That leaves out pauses of the machine, but also the
 * writes that the file system holds up during a flush. So the plain slowest is a figure too.
 */
final class FreshCraters {
  private static final int COUNT = 20_000;
  private static final int PAGES_A_SIDE = 142;
  private static final int WARM_UP = 3000;

  /** 2,000 a second write 200 MB a second. A writer that outruns the disk is held back. */
  private static final long PACE_NS = 500_000;

  private FreshCraters() {}

  static void print(Targets targets) throws IOException {
    var _ = run(WARM_UP);
    long[] first = run(COUNT);
    long[] second = run(COUNT);
    long[] better = new long[COUNT];
    Arrays.setAll(better, n -> Math.min(first[n], second[n]));
    System.out.println(
        "\n| Published craters on fresh pages, µs | Median | 99% | 99.9% | Slowest |"
            + "\n|---|--:|--:|--:|--:|");
    printRow("First run", first);
    printRow("Second run", second);
    printRow("Each crater's better time", better);
    String label = "The slowest of 20,000 published craters on fresh pages, against their median";
    targets.add(
        label + ", by each one's better time of two",
        (double) better[COUNT - 1] / better[COUNT / 2],
        Target.atMost(10));
    targets.add(
        label + ", with all pauses",
        (double) second[COUNT - 1] / second[COUNT / 2],
        new Target("times", null));
  }

  /** Sorts the times. */
  private static void printRow(String label, long[] times) {
    Arrays.sort(times);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.0f | %.0f | %.0f |%n",
        label,
        times[COUNT / 2] / 1e3,
        times[COUNT - COUNT / 100] / 1e3,
        times[COUNT - COUNT / 1000] / 1e3,
        times[COUNT - 1] / 1e3);
  }

  private static long[] run(int count) throws IOException {
    int size = PAGES_A_SIDE * Grid.PAGE_CELLS + 1;
    Path directory = TemporaryWorlds.directory();
    long[] times = new long[count];
    try (World world = World.create(directory, Grid.of(size, size))) {
      // A writer's first call waits for the disk.
      world.publish(_ -> {});
      for (int n = 0; n < count; n++) {
        int column = n % PAGES_A_SIDE;
        int row = n / PAGES_A_SIDE;
        long start = System.nanoTime();
        world.publish(
            Battlefield.crater((column + 0.5) * Grid.PAGE_CELLS, (row + 0.5) * Grid.PAGE_CELLS));
        times[n] = System.nanoTime() - start;
        while (System.nanoTime() - start < PACE_NS) {
          Thread.onSpinWait();
        }
      }
    }
    PathUtils.deleteDirectory(directory);
    return times;
  }
}
