package dev.talus.bench.suite.engine;

import dev.talus.bench.harness.Row;
import dev.talus.bench.harness.Suite;
import java.util.List;
import java.util.stream.Stream;

/** Blocks of heights, and the adapters. Each class of benchmarks lists its own rows. */
public final class EngineSuite implements Suite {
  @Override
  public String name() {
    return "engines";
  }

  @Override
  public List<Row> rows() {
    return Stream.of(BlockReads.rows(), JoltUpdates.rows(), JmeUpdates.rows(), RecastUpdates.rows())
        .flatMap(List::stream)
        .toList();
  }
}
