package dev.talus.internal.probe;

import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.FaceGrid;
import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.PlacedGrid;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;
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
  float[] altitude = new float[4 * FacePack.MAX_LANES];

  /** No solid that the line crosses starts below this altitude. */
  float lowestUnderside;

  private final Candidates candidates;
  private final double[] corners = new double[Triangles.DOUBLES];

  /** For each step, its entry of the candidates, where its first face is, and its pack's size. */
  private int[] steps = new int[3 * altitude.length];

  Crossings(Candidates candidates) {
    this.candidates = candidates;
  }

  /** Starts again with the up-facing faces of the candidates {@code from} up to {@code to}. */
  void findUps(FaceKernels kernels, GroundIndex index, int from, int to, double x, double y) {
    size = 0;
    for (int n = from; n < to; n++) {
      int entry = candidates.entry[n];
      long leaf = candidates.leaf[entry];
      add(
          kernels,
          index.slots.get(candidates.slot[entry]),
          entry,
          FaceGrid.upStart(leaf),
          FaceGrid.upCount(leaf),
          x,
          y);
    }
  }

  void addDowns(FaceKernels kernels, GroundIndex index, int from, int to, double x, double y) {
    lowestUnderside = Float.POSITIVE_INFINITY;
    for (int n = from; n < to; n++) {
      int entry = candidates.entry[n];
      long leaf = candidates.leaf[entry];
      PlacedGrid placement = index.slots.get(candidates.slot[entry]);
      add(
          kernels,
          placement,
          entry,
          FaceGrid.downStart(leaf),
          placement.grid.downCount(leaf),
          x,
          y);
      float underside = placement.altitude(placement.grid.lowestUnderside(leaf));
      lowestUnderside = underside < lowestUnderside ? underside : lowestUnderside;
    }
  }

  private void add(
      FaceKernels kernels,
      PlacedGrid placement,
      int entry,
      int start,
      int faces,
      double x,
      double y) {
    int lanes = kernels.lanes();
    int end = start + faces;
    for (int at = start, count; at < end; at += count) {
      if (size + FacePack.MAX_LANES > altitude.length) {
        altitude = Arrays.copyOf(altitude, 2 * altitude.length);
        steps = Arrays.copyOf(steps, 2 * steps.length);
      }
      count = Math.min(lanes, end - at);
      long doubtful =
          kernels.cross(
              placement.grid.packs,
              at,
              faces,
              count,
              candidates.dx[entry],
              candidates.dy[entry],
              placement.stretch,
              placement.lift,
              altitude,
              size);
      for (; doubtful != 0; doubtful &= doubtful - 1) {
        int lane = Long.numberOfTrailingZeros(doubtful);
        altitude[size + lane] = exactly(placement, at + lane, faces, x, y);
      }
      steps[size] = entry;
      steps[size + 1] = at;
      steps[size + 2] = faces;
      size += lanes;
    }
  }

  /**
   * The {@link FaceHits#name} of a crossing's {@link FacePack#TRIANGLE} or {@link FacePack#SHELL}.
   */
  long name(FaceKernels kernels, GroundIndex index, int crossing, int field) {
    int step = crossing & -kernels.lanes();
    int slot = candidates.slot[steps[step]];
    int face = steps[step + 1] + crossing - step;
    return FaceHits.name(slot, index.slots.get(slot).grid.intAt(face + field * steps[step + 2]));
  }

  /** Makes hits of the crossings {@code from} up to {@code to}. */
  void list(FaceKernels kernels, GroundIndex index, int from, int to, FaceHits hits) {
    hits.size = 0;
    for (int n = from; n < to; n++) {
      if (!Float.isNaN(altitude[n])) {
        hits.add(
            altitude[n],
            altitude[n],
            name(kernels, index, n, FacePack.TRIANGLE),
            name(kernels, index, n, FacePack.SHELL));
      }
    }
  }

  private float exactly(PlacedGrid placement, int face, int stride, double x, double y) {
    placement.placed.corners(placement.grid.intAt(face + FacePack.TRIANGLE * stride), corners, 0);
    double exact = LineTriangle.crossOnce(corners, x, y);
    // Rounded as the kernels' heights are, so that a level floor has no seam along an edge.
    return Float.isNaN(placement.grid.packs[face + FacePack.Z_0 * stride])
        ? (float) exact
        : placement.altitude(placement.gridHeight(exact));
  }
}
