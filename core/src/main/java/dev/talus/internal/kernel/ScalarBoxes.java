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

  @Override
  public void span(float[] values, int from, int to, double[] out) {
    out[0] = Double.POSITIVE_INFINITY;
    out[1] = Double.NEGATIVE_INFINITY;
    for (int k = from; k < to; k++) {
      widen(out, values[k]);
    }
  }

  @Override
  public void span(double[] values, int from, int to, double[] out) {
    out[0] = Double.POSITIVE_INFINITY;
    out[1] = Double.NEGATIVE_INFINITY;
    for (int k = from; k < to; k++) {
      widen(out, values[k]);
    }
  }

  static void widen(double[] span, double value) {
    span[0] = Math.min(span[0], value);
    span[1] = Math.max(span[1], value);
  }
}
