package dev.talus.bench.suite.store;

import dev.talus.Grid;
import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Heightfield;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;

/** What edits cost their writer and other processes' readers. */
public final class StoreSuite implements Suite {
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
  public List<Row> rows() {
    return List.of(
        Row.cost(
                "edit",
                "A one-patch edit on 8192², against 256²",
                "Edits.onePatch size=8192",
                "Edits.onePatch size=256")
            .atMost(1.5),
        Row.cost(
                "edit-bare",
                "A one-patch edit on 8192², against bare writes and two fsyncs",
                "Edits.onePatch size=8192",
                "Edits.bare")
            .atMost(2),
        Row.cost(
                "snapshot",
                "Moving to the newest snapshot after one edit on 8192², against 256²",
                "Edits.newestSnapshot size=8192",
                "Edits.newestSnapshot size=256")
            .atMost(1.5),
        besideEdits(Heightfield.STANDARD_SIZE),
        besideEdits(LARGE));
  }

  private static Row besideEdits(int size) {
    return Row.gain(
            "reads" + size,
            "Heights on %s² while another process commits 100 edits a second, against idle"
                .formatted(size),
            "ReadsBesideEdits.tick edits=100 size=" + size,
            "ReadsBesideEdits.tick edits=0 size=" + size)
        .atLeast(0.9);
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    if (Files.exists(COUNTERS)) {
      printBytesWritten(targets);
      printResidentMemory(targets);
    } else {
      System.out.println("\nBytes written and resident memory are measured only on Linux.");
    }
  }

  private static void printBytesWritten(Targets targets) throws IOException {
    System.out.println("\n| One-patch edit | Bytes written | Mean time, µs |\n|---|--:|--:|");
    EditedWorld small = EditedWorld.of(SMALL);
    EditedWorld large = EditedWorld.of(LARGE);
    double inSmall = printEdits("256²", _ -> small.editPatch());
    double inLarge = printEdits("8192²", _ -> large.editPatch());
    printEdits(
        "8192², the first of its page, which adds a copy",
        n -> large.editPatch((2 + n % 50) * Grid.PAGE_CELLS, (2 + n / 50) * Grid.PAGE_CELLS));
    targets.add(
        "Bytes that an edit writes on 8192², against 256²", inLarge / inSmall, Target.atMost(1.5));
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

  private static void printResidentMemory(Targets targets) throws IOException {
    Path world = EditedWorld.of(LARGE).compactAndClose();
    List<OtherProcess> readers = new ArrayList<>();
    for (int n = 0; n < READERS; n++) {
      readers.add(OtherProcess.reading(world));
    }
    double resident = 0;
    double proportional = 0;
    for (OtherProcess reader : readers) {
      resident += megabytesOfPages(reader, "Rss:");
      proportional += megabytesOfPages(reader, "Pss:");
    }
    readers.forEach(OtherProcess::close);
    double copies = proportional / (resident / READERS);
    System.out.printf(
        Locale.ROOT,
        "%nFour processes that have read all of 8192² see %.0f MB of pages each, and have a PSS"
            + " of %.0f MB together (%.2f copies).%n",
        resident / READERS,
        proportional,
        copies);
    targets.add("Copies of the pages in four readers", copies, new Target("one", n -> n < 1.05));
  }

  private static double megabytesOfPages(OtherProcess reader, String field) throws IOException {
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
