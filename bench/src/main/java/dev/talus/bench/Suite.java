package dev.talus.bench;

import java.util.List;

/** The benchmarks of one subject, named as {@link Rounds} names them. */
interface Suite {
  /** How many times as long {@code peer} takes as {@code ours}. */
  record Ratio(String label, String ours, String peer, String target) {}

  /** The word that picks this suite on the command line. */
  String name();

  default List<Ratio> ratios() {
    return List.of();
  }

  /** Benchmarks that are timed and compared with nothing. */
  default List<String> alone() {
    return List.of();
  }

  /** Measures and prints what is not a time for each call, such as allocation and memory. */
  default void printOtherFigures() throws Exception {}
}
