package dev.talus.internal.ray;

import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.page.PageLayout;
import dev.talus.internal.surface.Cells;

/**
 * Settles most blocked sight lines by a few heights, which cost far less than a cast. A line that
 * is above the ground at one point and below it at another crosses it, unless the ground between
 * them is broken. The lines that this proves nothing about are cast.
 */
final class SightSampler {
  /** For each line, evenly spaced from end to end. */
  private static final int POINTS = 6;

  /**
   * In metres: more than a float height can be off by on {@link HeightBounds#isUnbroken} ground.
   */
  private static final double MARGIN = 0.05;

  /** In cells: a shorter line is cast as fast. */
  private static final double SHORTEST = 16;

  private final int[] sampled = new int[RayBlock.RAYS];
  private final double[] xs = new double[POINTS * RayBlock.RAYS];
  private final double[] ys = new double[xs.length];
  private final float[] heights = new float[xs.length];

  /** Marks the lines that are surely blocked as hit, at no particular distance. */
  void settle(HeightBounds bounds, Ray[] rays, int count) {
    int lines = choose(bounds.cells, rays, count);
    bounds.cells.surface.heights(xs, ys, lines * POINTS, heights);
    for (int line = 0; line < lines; line++) {
      Ray ray = rays[sampled[line]];
      int crossed = crossedStretches(ray, line * POINTS);
      ray.hit =
          crossed != 0
              && isUnbroken(bounds, line * POINTS + Integer.numberOfTrailingZeros(crossed));
    }
  }

  private int choose(Cells cells, Ray[] rays, int count) {
    int lines = 0;
    for (int k = 0; k < count; k++) {
      Ray ray = rays[k];
      double length = ray.range * (Math.abs(ray.dx * cells.perX) + Math.abs(ray.dy * cells.perY));
      if (length >= SHORTEST && length < Double.POSITIVE_INFINITY) {
        double spacing = ray.range / (POINTS - 1);
        for (int n = 0; n < POINTS; n++) {
          xs[lines * POINTS + n] = ray.x + ray.dx * spacing * n;
          ys[lines * POINTS + n] = ray.y + ray.dy * spacing * n;
        }
        sampled[lines++] = k;
      }
    }
    return lines;
  }

  /** A bit for each point that is on the other side of the ground from the next. */
  private int crossedStretches(Ray ray, int first) {
    double climb = ray.dz * ray.range / (POINTS - 1);
    int sure = 0;
    int below = 0;
    for (int n = 0; n < POINTS; n++) {
      double gap = ray.z + climb * n - heights[first + n];
      sure |= (Math.abs(gap) > MARGIN ? 1 : 0) << n;
      below |= (int) (Double.doubleToRawLongBits(gap) >>> 63) << n;
    }
    return (below ^ below >>> 1) & sure & sure >>> 1;
  }

  /** Whether the way from a point to the next is on the grid, and over unbroken pages only. */
  private boolean isUnbroken(HeightBounds bounds, int point) {
    Cells cells = bounds.cells;
    double u = cells.u(xs[point]);
    double v = cells.v(ys[point]);
    double toU = cells.u(xs[point + 1]);
    double toV = cells.v(ys[point + 1]);
    if (!isInside(u, toU, cells.columns) || !isInside(v, toV, cells.rows)) {
      return false;
    }
    // A piece of the way is at most half a page long, so the corners of its box find all its pages.
    int pieces = 1 + (int) ((Math.abs(toU - u) + Math.abs(toV - v)) / (PageLayout.CELLS / 2.0));
    double alongU = (toU - u) / pieces;
    double alongV = (toV - v) / pieces;
    for (int piece = 0; piece < pieces; piece++, u += alongU, v += alongV) {
      int west = (int) (Math.min(u, u + alongU) - 0.5);
      int east = (int) (Math.max(u, u + alongU) + 0.5);
      int south = (int) (Math.min(v, v + alongV) - 0.5);
      int north = (int) (Math.max(v, v + alongV) + 0.5);
      if (!(bounds.isUnbroken(west, south)
          && bounds.isUnbroken(east, south)
          && bounds.isUnbroken(west, north)
          && bounds.isUnbroken(east, north))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isInside(double from, double to, int cells) {
    return from >= 1 && to >= 1 && from <= cells - 1 && to <= cells - 1;
  }
}
