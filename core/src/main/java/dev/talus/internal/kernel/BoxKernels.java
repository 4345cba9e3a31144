package dev.talus.internal.kernel;

/** Tests a line or a box against the boxes of a BVH's node. */
public interface BoxKernels {
  /**
   * Fills the query's entries, and returns a bit for each box of the node at {@code at} that is
   * hit.
   */
  int test(BoxQuery query, float[] nodes, int at);
}
