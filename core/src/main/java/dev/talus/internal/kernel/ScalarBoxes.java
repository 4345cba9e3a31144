package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;

/** The scalar twin of {@link VectorBoxes}. */
final class ScalarBoxes implements BoxKernels {
  @Override
  public int test(BoxQuery query, float[] nodes, int at) {
    int hits = 0;
    // A node's unused places come last, and start at infinity.
    for (int n = 0; n < WIDTH && nodes[at + n] != Float.POSITIVE_INFINITY; n++) {
      int box = at + n;
      int enter =
          Math.max(
              Math.max(0, bits(nodes[box + query.sideX], query.nearX, query.perX)),
              Math.max(
                  bits(nodes[box + query.sideY], query.nearY, query.perY),
                  bits(nodes[box + query.sideZ], query.nearZ, query.perZ)));
      int leave =
          Math.min(
              Math.min(
                  query.limit, bits(nodes[box + (query.sideX ^ WIDTH)], query.farX, query.perX)),
              Math.min(
                  bits(nodes[box + (query.sideY ^ WIDTH)], query.farY, query.perY),
                  bits(nodes[box + (query.sideZ ^ WIDTH)], query.farZ, query.perZ)));
      query.entries[n] = enter;
      hits |= (enter <= leave ? 1 : 0) << n;
    }
    return hits;
  }

  private static int bits(float side, float origin, float per) {
    return Float.floatToRawIntBits((side - origin) * per);
  }
}
