package dev.talus.bench.peer;

/** A peer that is ready to cast one set of rays. */
@FunctionalInterface
public interface Raycaster {
  /**
   * Writes for each ray the fraction of its length at which it hits, or NaN for a miss. Where any
   * hit will do, the fraction is 0.
   */
  void cast(float[] fractions);
}
