package dev.talus.bench.suite.tick;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import java.io.IOException;
import java.util.List;

/** The part of the suite in which the terrain changes. */
public final class TerrainTicks implements Suite {
  /** Prints only figures that JMH does not time: those of {@code reader} or of {@code craters}. */
  public static void main(String[] args) throws IOException {
    Targets targets = new Targets();
    if (List.of(args).contains("reader")) {
      ReaderTicks.print(targets);
    }
    if (List.of(args).contains("craters")) {
      FreshCraters.print(targets);
    }
    targets.print();
  }

  @Override
  public String name() {
    return "terrain";
  }

  @Override
  public List<Row> rows() {
    return List.of(
        Row.cost(
                "publish",
                "A published crater, against a durable one",
                "Craters.published meshes=0",
                "Craters.durable meshes=0")
            .atMost(0.25),
        besideMeshes("durable"),
        besideMeshes("published"));
  }

  @Override
  public void printOtherFigures(Targets targets) throws IOException {
    ReaderTicks.print(targets);
    FreshCraters.print(targets);
  }

  private static Row besideMeshes(String kind) {
    return Row.cost(
            kind + "-beside-meshes",
            "A %s crater beside 10,000 different meshes and an old snapshot, against none"
                .formatted(kind),
            "Craters.%s meshes=10000".formatted(kind),
            "Craters.%s meshes=0".formatted(kind))
        .atMost(1.5);
  }
}
