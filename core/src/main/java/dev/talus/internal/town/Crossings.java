package dev.talus.internal.town;

import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.Pack;
import java.util.Arrays;

/**
 * Where one vertical line crosses faces: by the kernels, and in doubles in the world's coordinates
 * where those are in doubt. So edges that placements share do not leak either.
 *
 * <p>The altitudes stay as the kernels wrote them, a step after a step with NaN for each miss,
 * since picking out the hits costs more than searching past the misses.
 */
final class Crossings {
  int size;
  float[] altitude = new float[4 * Pack.MAX_LANES];

  /** No solid that the line crosses starts below this altitude. */
  float lowestUnderside;

  private final Spots spots;
  private final double[] corners = new double[Body.CORNERS];

  /** For each step, its entry of the spots, where its first face is, and its pack's size. */
  private int[] steps = new int[3 * altitude.length];

  Crossings(Spots spots) {
    this.spots = spots;
  }

  /** Starts again with the up-facing faces of the spots {@code from} up to {@code to}. */
  void findUps(FaceKernels kernels, TownIndex index, int from, int to, double x, double y) {
    size = 0;
    for (int n = from; n < to; n++) {
      int entry = spots.entry[n];
      long leaf = spots.leaf[entry];
      add(
          kernels,
          index.slots.get(spots.slot[entry]),
          entry,
          FaceGrid.upStart(leaf),
          FaceGrid.upCount(leaf),
          x,
          y);
    }
  }

  void addDowns(FaceKernels kernels, TownIndex index, int from, int to, double x, double y) {
    lowestUnderside = Float.POSITIVE_INFINITY;
    for (int n = from; n < to; n++) {
      int entry = spots.entry[n];
      long leaf = spots.leaf[entry];
      Instance instance = index.slots.get(spots.slot[entry]);
      add(kernels, instance, entry, FaceGrid.downStart(leaf), instance.grid.downCount(leaf), x, y);
      float underside = instance.altitude(instance.grid.lowestUnderside(leaf));
      lowestUnderside = underside < lowestUnderside ? underside : lowestUnderside;
    }
  }

  private void add(
      FaceKernels kernels, Instance instance, int entry, int start, int faces, double x, double y) {
    int lanes = kernels.lanes();
    int end = start + faces;
    for (int at = start, count; at < end; at += count) {
      if (size + Pack.MAX_LANES > altitude.length) {
        altitude = Arrays.copyOf(altitude, 2 * altitude.length);
        steps = Arrays.copyOf(steps, 2 * steps.length);
      }
      count = Math.min(lanes, end - at);
      long doubtful =
          kernels.cross(
              instance.grid.packs,
              at,
              faces,
              count,
              spots.dx[entry],
              spots.dy[entry],
              instance.stretch,
              instance.lift,
              altitude,
              size);
      for (; doubtful != 0; doubtful &= doubtful - 1) {
        int lane = Long.numberOfTrailingZeros(doubtful);
        altitude[size + lane] = exactly(instance, at + lane, faces, x, y);
      }
      steps[size] = entry;
      steps[size + 1] = at;
      steps[size + 2] = faces;
      size += lanes;
    }
  }

  /** The {@link Hits#name} of a crossing's {@link Pack#TRIANGLE} or {@link Pack#SHELL}. */
  long name(FaceKernels kernels, TownIndex index, int crossing, int field) {
    int step = crossing & -kernels.lanes();
    int slot = spots.slot[steps[step]];
    int face = steps[step + 1] + crossing - step;
    return Hits.name(slot, index.slots.get(slot).grid.intAt(face + field * steps[step + 2]));
  }

  /** Makes hits of the crossings {@code from} up to {@code to}. */
  void list(FaceKernels kernels, TownIndex index, int from, int to, Hits hits) {
    hits.size = 0;
    for (int n = from; n < to; n++) {
      if (!Float.isNaN(altitude[n])) {
        hits.add(
            altitude[n],
            altitude[n],
            name(kernels, index, n, Pack.TRIANGLE),
            name(kernels, index, n, Pack.SHELL));
      }
    }
  }

  private float exactly(Instance instance, int face, int stride, double x, double y) {
    instance.body.corners(instance.grid.intAt(face + Pack.TRIANGLE * stride), corners, 0);
    double exact = Triangles.crossing(corners, x, y);
    // Rounded as the kernels' heights are, so that a level floor has no seam along an edge.
    return Float.isNaN(instance.grid.packs[face + Pack.Z_0 * stride])
        ? (float) exact
        : instance.altitude(instance.gridHeight(exact));
  }
}
