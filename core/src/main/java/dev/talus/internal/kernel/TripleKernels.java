package dev.talus.internal.kernel;

/**
 * Between triples of floats that follow each other directly and parallel arrays. A kernel may go on
 * past its count to the end of a vector, so all the arrays are scratch.
 *
 * <p>A sign is 1 or -1. What is multiplied by it is never -0.0 afterwards.
 */
public interface TripleKernels {
  /** Takes number 0, 1 or 2 of each triple, times the sign. */
  void split(float[] triples, int part, float sign, int count, float[] out);

  /** The third of each triple is multiplied by the sign. */
  void join(float[] first, float[] second, float[] third, float sign, int count, float[] triples);
}
