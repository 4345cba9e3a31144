package dev.talus.internal.town;

import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.Pack;

/**
 * Finds where a vertical line crosses faces: by the kernels, and in doubles in the world's
 * coordinates where those are in doubt. So edges that placements share do not leak either.
 */
final class Crossings {
  private final float[] heights = new float[Pack.MAX_LANES];
  private final double[] corners = new double[Body.CORNERS];

  /** Adds the crossings with one of the packs of entry n of the spots. */
  void add(
      FaceKernels kernels,
      Instance instance,
      Spots spots,
      int n,
      boolean up,
      double x,
      double y,
      Hits hits) {
    FaceGrid grid = instance.grid;
    long leaf = spots.leaf[n];
    int start = up ? FaceGrid.upStart(leaf) : FaceGrid.downStart(leaf);
    int size = up ? FaceGrid.upCount(leaf) : grid.downCount(leaf);
    for (int at = start, count; at < start + size; at += count) {
      count = Math.min(kernels.lanes(), start + size - at);
      long lanes = kernels.cross(grid.packs, at, size, count, spots.dx[n], spots.dy[n], heights);
      for (; lanes != 0; lanes &= lanes - 1) {
        int lane = Long.numberOfTrailingZeros(lanes);
        float height = instance.altitude(heights[lane]);
        if (Float.isNaN(height)) {
          height = exactly(instance, at + lane, size, x, y);
          if (Float.isNaN(height)) {
            continue;
          }
        }
        hits.add(
            height,
            height,
            Hits.name(spots.slot[n], grid.intAt(at + lane + Pack.TRIANGLE * size)),
            Hits.name(spots.slot[n], grid.intAt(at + lane + Pack.SHELL * size)));
      }
    }
  }

  private float exactly(Instance instance, int face, int stride, double x, double y) {
    instance.body.corners(instance.grid.intAt(face + Pack.TRIANGLE * stride), corners, 0);
    double altitude = Triangles.crossing(corners, x, y);
    // Rounded as the kernels' heights are, so that a level floor has no seam along an edge.
    return Float.isNaN(instance.grid.packs[face + Pack.Z_0 * stride])
        ? (float) altitude
        : instance.altitude(instance.gridHeight(altitude));
  }
}
