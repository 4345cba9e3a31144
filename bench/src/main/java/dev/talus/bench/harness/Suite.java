package dev.talus.bench.harness;

import java.util.List;

/** The benchmarks of one subject. */
public interface Suite {
  /** The word that picks this suite on the command line. */
  String name();

  /** What JMH times. Listing the rows sets nothing up. */
  default List<Row> rows() {
    return List.of();
  }

  /** Measures and prints what is not a time for each call, such as allocation and memory. */
  default void printOtherFigures(Targets targets) throws Exception {}
}
