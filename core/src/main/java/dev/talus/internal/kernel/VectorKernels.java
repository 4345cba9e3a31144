package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.LANES;

/**
 * Runs the three stages over blocks of points, and leaves what does not fill a vector to the scalar
 * twin. All decisions are made here, so that no stage has a rare branch that could throw away its
 * compiled code.
 */
final class VectorKernels implements Kernels {
  private static final Kernels TAIL = ScalarKernels.INSTANCE;

  @Override
  public String name() {
    return "vector-" + Species.FLOATS.vectorBitSize();
  }

  @Override
  public <P> void heights(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (Block block = Block.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, xs, ys, at, end, block);
          TriangleStage.heights(block, count, out, at);
        }
      }
    }
    TAIL.heights(surface, kind, xs, ys, end, to, out);
  }

  @Override
  public <P> void normals(
      Surface surface,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      float[] nx,
      float[] ny,
      float[] nz) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (Block block = Block.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, xs, ys, at, end, block);
          TriangleStage.rises(block, count);
          TriangleStage.normals(surface.geometry(), block, count, nx, ny, nz, at);
        }
      }
    }
    TAIL.normals(surface, kind, xs, ys, end, to, nx, ny, nz);
  }

  @Override
  public <P> void materials(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (Block block = Block.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, xs, ys, at, end, block);
          TriangleStage.heights(block, count, block.heights, 0);
          GatherStage.materials(surface, block, count, out, at);
        }
      }
    }
    TAIL.materials(surface, kind, xs, ys, end, to, out);
  }

  private static int endOfWholeVectors(int from, int to) {
    return to - (to - from) % LANES;
  }

  /** Fills the block with the cells of the next points, and returns how many it took. */
  private static int loadCells(
      Surface surface, Object xs, Object ys, int from, int end, Block block) {
    int count = Math.min(Block.POINTS, end - from);
    Geometry geometry = surface.geometry();
    locate(geometry.x, xs, from, count, block.positions, block.cellX, block.fractionX);
    locate(geometry.y, ys, from, count, block.positions, block.cellY, block.fractionY);
    LocateStage.addresses(geometry, block, count);
    GatherStage.corners(surface, block, count);
    TriangleStage.split(block.lower, count, block.lowerLeft, block.lowerRight);
    TriangleStage.split(block.upper, count, block.upperLeft, block.upperRight);
    block.answered += count;
    return count;
  }

  private static void locate(
      Axis axis,
      Object coordinates,
      int from,
      int count,
      double[] scratch,
      float[] cells,
      float[] fractions) {
    switch (coordinates) {
      case double[] doubles -> LocateStage.doubles(axis, doubles, from, count, cells, fractions);
      case float[] floats when axis.floatsSuffice() ->
          LocateStage.floats(axis, floats, from, count, cells, fractions);
      case float[] floats -> {
        for (int k = 0; k < count; k++) {
          scratch[k] = floats[from + k];
        }
        LocateStage.doubles(axis, scratch, 0, count, cells, fractions);
      }
      default -> {
        ((Positions.Ticks) coordinates).fill(from, count, scratch);
        LocateStage.doubles(axis, scratch, 0, count, cells, fractions);
      }
    }
  }
}
