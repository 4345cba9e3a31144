package dev.talus.internal.kernel;

/** Tests a line or a box against the boxes of a BVH's node, and finds the box around points. */
public interface BoxKernels {
  /**
   * Fills the query's entries, and returns a bit for each box of the node at {@code at} that is
   * hit.
   */
  int test(BoxQuery query, float[] nodes, int at);

  /**
   * Writes the least and the greatest of some values. Both are NaN if any value is: leaving those
   * out would need a mask, which x86 does not compile for two doubles.
   */
  void span(float[] values, int from, int to, double[] out);

  void span(double[] values, int from, int to, double[] out);
}
