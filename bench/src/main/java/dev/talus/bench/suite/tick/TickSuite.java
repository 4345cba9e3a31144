package dev.talus.bench.suite.tick;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import dev.talus.bench.harness.Targets;
import java.util.List;

/** What a world that moves costs a server's tick. */
public final class TickSuite implements Suite {
  private static final List<Suite> PARTS = List.of(new TerrainTicks(), new TownTicks());

  @Override
  public String name() {
    return "tick";
  }

  @Override
  public List<Row> rows() {
    return PARTS.stream().flatMap(part -> part.rows().stream()).toList();
  }

  @Override
  public void printOtherFigures(Targets targets) throws Exception {
    for (Suite part : PARTS) {
      part.printOtherFigures(targets);
    }
  }
}
