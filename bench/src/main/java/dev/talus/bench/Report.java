package dev.talus.bench;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Runs the benchmarks and prints their times and ratios. An argument picks benchmarks by pattern.
 */
public final class Report {
  private record Ratio(String label, String ours, String peer, String target) {}

  private static final List<Ratio> RATIOS =
      List.of(
          scattered(1025, "Float", "1.8x"),
          new Ratio(
              "Heights on 1025², float, against jMonkeyEngine",
              "Scattered.talusFloat size=1025",
              "JMonkey.getHeight",
              "22x"),
          scattered(1025, "Double", "1.8x"),
          scattered(256, "Float", ""),
          scattered(256, "Double", ""),
          scattered(8192, "Float", ""),
          scattered(8192, "Double", ""),
          new Ratio("down, against a Jolt ray", "Probes.down", "JoltRays.down", "8x"),
          new Ratio("near, against a Jolt ray", "Probes.near", "JoltRays.down", "8x"),
          new Ratio("up, against a Jolt ray", "Probes.up", "JoltRays.down", "6x"),
          new Ratio("upav, against three Jolt rays", "Probes.upAv", "JoltRays.threeDown", "6x"),
          new Ratio("down, against a jMonkeyEngine ray", "Probes.down", "JMonkeyRays.down", ""),
          new Ratio(
              "Indexing 100,000 triangles, against Jolt", "Indexing.talus", "Indexing.jolt", "1x"),
          new Ratio(
              "Time to index ten times as many",
              "Indexing.talus",
              "Indexing.talusTenfold",
              "at most 12x"));

  private static final List<String> WITHOUT_PEER =
      List.of(
          "SmallBatches.talus batch=1",
          "SmallBatches.talus batch=16",
          "SmallBatches.talus batch=256",
          "OtherQueries.single",
          "OtherQueries.lattice",
          "OtherQueries.normals",
          "OtherQueries.materials",
          "Probes.upInOpenCountry",
          "Probes.wideUp");

  private Report() {}

  private static Ratio scattered(int size, String type, String target) {
    return new Ratio(
        "Heights on "
            + size
            + "², "
            + type.toLowerCase(Locale.ROOT)
            + ", against the hand-written loop",
        "Scattered.talus" + type + " size=" + size,
        "Scattered.loop" + type + " size=" + size,
        target);
  }

  public static void main(String[] args) throws RunnerException {
    List<String> names =
        Stream.concat(
                RATIOS.stream().flatMap(ratio -> Stream.of(ratio.peer, ratio.ours)),
                WITHOUT_PEER.stream())
            .distinct()
            .filter(Pattern.compile(args.length > 0 ? args[0] : "").asPredicate())
            .toList();
    Rounds rounds = new Rounds(names, Integer.getInteger("rounds", 21));

    System.out.println(
        "| Comparison | Ratio | Middle half of rounds | Target |\n|---|--:|--:|--:|");
    for (Ratio ratio : RATIOS) {
      if (rounds.has(ratio.ours) && rounds.has(ratio.peer)) {
        Rounds.Spread spread = rounds.ratio(ratio.ours, ratio.peer);
        System.out.printf(
            Locale.ROOT,
            "| %s | %.2fx | %.2f to %.2f | %s |%n",
            ratio.label,
            spread.median(),
            spread.low(),
            spread.high(),
            ratio.target);
      }
    }
    System.out.println("\n| Benchmark | Median, ns | Fastest round, ns |\n|---|--:|--:|");
    for (String name : names) {
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.1f |%n",
          name,
          rounds.time(name).median(),
          rounds.time(name).least());
    }
    Allocation.print();
    if (rounds.has("Indexing.talus")) {
      Indexing.printMemory();
    }
  }
}
