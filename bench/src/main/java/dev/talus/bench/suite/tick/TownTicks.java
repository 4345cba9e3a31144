package dev.talus.bench.suite.tick;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.scene.Scene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What a town that moves costs a tick. */
public final class TownTicks implements Suite {
  /** Enough for several rounds of the merging of tables. */
  private static final int MOVES = 500;

  private static final Path COUNTERS = Path.of("/proc/self/io");

  /** Prints only the figures that JMH does not time. */
  public static void main(String[] args) throws IOException, InterruptedException {
    new TownTicks().printOtherFigures(new Targets());
  }

  @Override
  public String name() {
    return "tick";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        Row.speedUp(
                "movers-jolt",
                "Posing 10,000 movers and casting 10,000 rays at them, against Jolt",
                "MovingCars.talus",
                "MovingCars.jolt")
            .atLeast(3),
        amongMany("move", "Moving one stored placement", "move"),
        amongMany("move-reader", "A reader's next probe and ray after a move", "nextQueries"),
        far("rays", Scene.TOWN),
        far("probes", Scene.TOWN),
        far("rays", Scene.TERRAIN),
        far("probes", Scene.TERRAIN));
  }

  private static Row amongMany(String key, String what, String method) {
    String benchmark = "StoredMoves." + method + " houses=";
    return Row.cost(
            key,
            what + " among 250,000, against 2,500",
            benchmark + ChangingTown.LARGE,
            benchmark + ChangingTown.SMALL)
        .atMost(2);
  }

  private static Row far(String queries, Scene scene) {
    String benchmark = "FarMovers.%s scene=%s movers=".formatted(queries, scene);
    return Row.cost(
            "far-" + queries + "-" + scene.name().toLowerCase(Locale.ROOT),
            "Far from 1,000 movers, %s on %s, against no movers".formatted(queries, scene.label()),
            benchmark + 1000,
            benchmark + 0)
        .atMost(1.15);
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException, InterruptedException {
    if (Files.exists(COUNTERS)) {
      double large = bytesAMove(ChangingTown.of(ChangingTown.LARGE));
      double small = bytesAMove(ChangingTown.of(ChangingTown.SMALL));
      System.out.printf(
          Locale.ROOT,
          "%nMoving one placement writes %.0f bytes among 250,000, and %.0f among 2,500.%n",
          large,
          small);
      targets.add(
          "Bytes that a move writes among 250,000, against 2,500", large / small, Target.atMost(2));
    }
    NewReader.Cost cost =
        NewReader.run(NewReader.Job.PREPARE, ChangingTown.of(ChangingTown.LARGE).directory);
    System.out.printf(
        Locale.ROOT,
        "%nA reader of 250,000 placements prepares in %.2f s of CPU, and has %.1f MB of heap.%n",
        cost.seconds(),
        cost.megabytes());
    targets.add(
        "MB of heap of a reader of 250,000 placements", cost.megabytes(), Target.atMost(32));
    LargeMesh.print(targets);
  }

  private static double bytesAMove(ChangingTown town) throws IOException {
    long before = bytesWritten();
    for (int n = 0; n < MOVES; n++) {
      var _ = town.moveOne();
    }
    return (double) (bytesWritten() - before) / MOVES;
  }

  private static long bytesWritten() throws IOException {
    return Files.readAllLines(COUNTERS).stream()
        .filter(line -> line.startsWith("wchar:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
