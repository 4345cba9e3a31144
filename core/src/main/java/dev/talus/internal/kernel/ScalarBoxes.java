package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;
import static java.lang.Math.max;
import static java.lang.Math.min;

/** The scalar twin of {@link VectorBoxes}. */
final class ScalarBoxes implements BoxKernels {
  @Override
  public int test(BoxQuery query, float[] nodes, int at) {
    int hits = 0;
    // A node's unused places come last, and start at infinity.
    for (int n = 0; n < WIDTH && nodes[at + n] != Float.POSITIVE_INFINITY; n++) {
      int box = at + n;
      int x0 = bits(nodes[box], query.highX, query.perX);
      int x1 = bits(nodes[box + WIDTH], query.lowX, query.perX);
      int y0 = bits(nodes[box + 2 * WIDTH], query.highY, query.perY);
      int y1 = bits(nodes[box + 3 * WIDTH], query.lowY, query.perY);
      int z0 = bits(nodes[box + 4 * WIDTH], query.highZ, query.perZ);
      int z1 = bits(nodes[box + 5 * WIDTH], query.lowZ, query.perZ);
      int enter = max(max(min(x0, x1), 0), max(min(y0, y1), min(z0, z1)));
      int leave = min(min(max(x0, x1), query.limit), min(max(y0, y1), max(z0, z1)));
      query.entries[n] = enter;
      hits |= (enter <= leave ? 1 : 0) << n;
    }
    return hits;
  }

  private static int bits(float side, float origin, float per) {
    return Float.floatToRawIntBits((side - origin) * per);
  }
}
