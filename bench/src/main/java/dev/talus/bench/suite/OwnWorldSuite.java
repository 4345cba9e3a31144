package dev.talus.bench.suite;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import java.util.List;
import java.util.stream.Stream;

/** The times of queries on a user's world, in place of the other suites. */
public final class OwnWorldSuite implements Suite {
  @Override
  public String name() {
    return "world";
  }

  @Override
  public List<Row> rows() {
    return Stream.of("heights", "down", "up", "upAv", "near", "rays", "walk")
        .map(query -> Row.time(query, query, "OwnWorld." + query))
        .toList();
  }
}
