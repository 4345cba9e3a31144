package dev.talus.bench;

import java.util.List;
import java.util.stream.Stream;

/** The times of queries on a user's world, in place of the other suites. */
final class OwnWorldSuite implements Suite {
  @Override
  public String name() {
    return "world";
  }

  @Override
  public List<String> alone() {
    return Stream.of("heights", "down", "up", "upAv", "near", "rays", "walk")
        .map(query -> "OwnWorld." + query)
        .toList();
  }
}
