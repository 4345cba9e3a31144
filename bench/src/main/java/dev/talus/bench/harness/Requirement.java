package dev.talus.bench.harness;

import java.util.Optional;

/** Something outside the project that a benchmark needs. */
@FunctionalInterface
public interface Requirement {
  Requirement NONE = Optional::empty;

  /** What is missing and how to get it, or empty if all is there. */
  Optional<String> missing();
}
