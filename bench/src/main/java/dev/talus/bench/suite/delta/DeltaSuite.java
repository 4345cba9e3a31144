package dev.talus.bench.suite.delta;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Target;
import dev.talus.bench.harness.Targets;
import dev.talus.bench.suite.delta.Link.Case;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A delta costs what changed, however large the world is. */
public final class DeltaSuite implements Suite {
  private static final int CHANGES = 300;
  private static final String CRATER = "one crater on 8192², against 256²";
  private static final String MOVE = "one move among 250,000, against 2,500";

  /** Prints only the figures that JMH does not time. */
  public static void main(String[] args) throws IOException {
    new DeltaSuite().printOtherFigures(new Targets());
  }

  @Override
  public String name() {
    return "delta";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        row("crater", "write", "Writing " + CRATER, Case.CRATER_8192, Case.CRATER_256),
        row("crater", "apply", "Applying " + CRATER, Case.CRATER_8192, Case.CRATER_256),
        row("move", "write", "Writing " + MOVE, Case.MOVE_250000, Case.MOVE_2500),
        row("move", "apply", "Applying " + MOVE, Case.MOVE_250000, Case.MOVE_2500));
  }

  private static Row row(String change, String method, String label, Case large, Case small) {
    String benchmark = "Deltas." + method + " change=";
    return Row.cost(change + "-" + method, label, benchmark + large, benchmark + small).atMost(2);
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    System.out.println(
        "\n| Delta | Bytes a change | MB of the whole world | Seconds to write it | To apply it |");
    System.out.println("|---|--:|--:|--:|--:|");
    targets.add(
        "Bytes of " + CRATER, print(Case.CRATER_8192) / print(Case.CRATER_256), Target.atMost(2));
    targets.add(
        "Bytes of " + MOVE, print(Case.MOVE_250000) / print(Case.MOVE_2500), Target.atMost(2));
  }

  /** Returns the mean length of one change's delta. */
  private static double print(Case which) throws IOException {
    Link link = Link.of(which);
    var _ = link.apply(link.write());
    double bytes = 0;
    for (int n = 0; n < CHANGES; n++) {
      link.change();
      byte[] delta = link.write();
      var _ = link.apply(delta);
      bytes += (double) delta.length / CHANGES;
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.1f | %.2f | %.2f |%n",
        which,
        bytes,
        link.wholeBytes / 1e6,
        link.wholeWriteSeconds,
        link.wholeApplySeconds);
    return bytes;
  }
}
