package dev.talus.io.internal;

/** The public {@code Progress}, for the packages that may not import it. */
@FunctionalInterface
public interface Meter {
  void report(long done, long total);
}
