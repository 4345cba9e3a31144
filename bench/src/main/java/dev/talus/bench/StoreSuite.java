package dev.talus.bench;

import dev.talus.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;

/** What edits cost their writer and other processes' readers. */
final class StoreSuite implements Suite {
  private static final int SMALL = 256;
  private static final int LARGE = 8192;
  private static final int EDITS = 200;
  private static final int READERS = 4;
  private static final Path COUNTERS = Path.of("/proc/self/io");

  @Override
  public String name() {
    return "store";
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        new Ratio(
            "Time of a one-patch edit, 8192² against 256²",
            "Edits.onePatch size=256",
            "Edits.onePatch size=8192",
            "at most 1.5x"),
        new Ratio(
            "Time of a one-patch edit on 8192², against bare writes and two forces",
            "Edits.bare",
            "Edits.onePatch size=8192",
            "at most 2x"),
        new Ratio(
            "Time to move to the newest snapshot after one edit, 8192² against 256²",
            "Edits.newestSnapshot size=256",
            "Edits.newestSnapshot size=8192",
            "at most 1.5x"),
        throughput(1025),
        throughput(LARGE));
  }

  private static Ratio throughput(int size) {
    return new Ratio(
        "Heights a second on %s² while another process commits 100 edits a second, against idle"
            .formatted(size),
        "Ticks.tick edits=100 size=" + size,
        "Ticks.tick edits=0 size=" + size,
        "at least 0.9x");
  }

  @Override
  public void printOtherFigures() throws IOException {
    if (Files.exists(COUNTERS)) {
      printBytesWritten();
      printResidentMemory();
    } else {
      System.out.println("\nBytes written and resident memory are measured only on Linux.");
    }
  }

  private static void printBytesWritten() throws IOException {
    System.out.println("\n| One-patch edit | Bytes written | Mean time, µs |\n|---|--:|--:|");
    Quarry small = Quarry.of(SMALL);
    Quarry large = Quarry.of(LARGE);
    double inSmall = printEdits("256²", _ -> small.dig());
    double inLarge = printEdits("8192²", _ -> large.dig());
    printEdits(
        "8192², the first of its page, which adds a copy",
        n -> large.dig((2 + n % 50) * Grid.PAGE_CELLS, (2 + n / 50) * Grid.PAGE_CELLS));
    System.out.printf(
        Locale.ROOT,
        "%nBytes written, 8192² against 256²: %.2fx (target at most 1.5x)%n",
        inLarge / inSmall);
  }

  private static double printEdits(String label, IntConsumer edit) throws IOException {
    long before = bytesWritten();
    long start = System.nanoTime();
    for (int n = 0; n < EDITS; n++) {
      edit.accept(n);
    }
    double microseconds = (System.nanoTime() - start) / 1e3 / EDITS;
    double bytes = (double) (bytesWritten() - before) / EDITS;
    System.out.printf(Locale.ROOT, "| %s | %.0f | %.0f |%n", label, bytes, microseconds);
    return bytes;
  }

  private static long bytesWritten() throws IOException {
    return Files.readAllLines(COUNTERS).stream()
        .filter(line -> line.startsWith("wchar:"))
        .mapToLong(StoreSuite::number)
        .sum();
  }

  private static long number(String line) {
    return Long.parseLong(line.replaceAll("\\D", ""));
  }

  private static void printResidentMemory() throws IOException {
    Path world = Quarry.of(LARGE).compactAndClose();
    List<Neighbour> readers = new ArrayList<>();
    for (int n = 0; n < READERS; n++) {
      readers.add(Neighbour.reading(world));
    }
    double resident = 0;
    double proportional = 0;
    for (Neighbour reader : readers) {
      resident += megabytesOfPages(reader, "Rss:");
      proportional += megabytesOfPages(reader, "Pss:");
    }
    readers.forEach(Neighbour::close);
    System.out.printf(
        Locale.ROOT,
        "%nFour processes that have read all of 8192² see %.0f MB of pages each, and have a PSS"
            + " of %.0f MB together (%.2f copies; target one)%n",
        resident / READERS,
        proportional,
        proportional / (resident / READERS));
  }

  private static double megabytesOfPages(Neighbour reader, String field) throws IOException {
    long kibibytes = 0;
    boolean inPages = false;
    for (String line : Files.readAllLines(Path.of("/proc/" + reader.pid() + "/smaps"))) {
      if (line.matches("\\p{XDigit}+-.*")) {
        inPages = line.endsWith(".map");
      } else if (inPages && line.startsWith(field)) {
        kibibytes += number(line);
      }
    }
    return kibibytes * 1024 / 1e6;
  }
}
