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
  public FaceKernels faces() {
    return VectorFaces.INSTANCE;
  }

  @Override
  public String name() {
    return "vector-" + Species.FLOATS.vectorBitSize();
  }

  @Override
  public <P> void heights(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (Block block = Block.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, kind, xs, ys, at, end, block);
          TriangleStage.heights(surface.geometry(), block, count, out, at);
          for (int n = 0; n < block.strays; n++) {
            out[block.strayIndex[n]] = Point.height(surface, block.strayX[n], block.strayY[n]);
          }
        }
      }
    }
    TAIL.heights(surface, kind, xs, ys, end, to, out);
  }

  @Override
  public void heights(Surface surface, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    if (!Strip.suits(surface.geometry(), xs, ys) || !heightsInStrips(surface, xs, ys, out)) {
      Kernels.super.heights(surface, xs, ys, out);
    }
  }

  private static boolean heightsInStrips(
      Surface surface, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    try (Strip strip = Strip.POOL.borrow()) {
      for (int column = 0, count; column < xs.ticks(); column += count) {
        count = Math.min(Strip.COLUMNS, xs.ticks() - column);
        if (!strip.locate(surface.geometry(), xs, column, count)) {
          return false;
        }
        for (int row = 0; row < ys.ticks(); row++) {
          strip.row(surface, ys.value(row), out, row * xs.ticks() + column);
        }
        strip.answered += (long) count * ys.ticks();
      }
    }
    return true;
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
      try (Block block = Block.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, kind, xs, ys, at, end, block);
          TriangleStage.rises(surface.geometry(), block, count);
          TriangleStage.normals(surface.geometry(), block, count, nx, ny, nz, at);
          for (int n = 0; n < block.strays; n++) {
            Point.normal(
                surface, block.strayX[n], block.strayY[n], nx, ny, nz, block.strayIndex[n], 0);
          }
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
      try (Block block = Block.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(surface, kind, xs, ys, at, end, block);
          TriangleStage.heights(surface.geometry(), block, count, block.heights, 0);
          GatherStage.materials(surface, block, count, out, at);
          for (int n = 0; n < block.strays; n++) {
            out[block.strayIndex[n]] = Point.material(surface, block.strayX[n], block.strayY[n]);
          }
        }
      }
    }
    TAIL.materials(surface, kind, xs, ys, end, to, out);
  }

  private static int endOfWholeVectors(int from, int to) {
    return to - (to - from) % LANES;
  }

  /** Fills the block with the cells of the next points, and returns how many it took. */
  private static <P> int loadCells(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int end, Block block) {
    int count = Math.min(Block.POINTS, end - from);
    Geometry grid = surface.geometry();
    locate(grid.x, xs, from, count, block.positions, block.roundedX, block.fractionX);
    locate(grid.y, ys, from, count, block.positions, block.roundedY, block.fractionY);
    block.strays = 0;
    if (LocateStage.addresses(grid, block, count) != 0) {
      listStrays(kind, xs, ys, from, count, block);
    }
    GatherStage.corners(surface, block, count);
    block.answered += count - block.strays;
    return count;
  }

  private static void locate(
      Axis axis,
      Object coordinates,
      int from,
      int count,
      double[] scratch,
      float[] rounded,
      float[] fractions) {
    double[] positions = scratch;
    int start = 0;
    if (coordinates instanceof double[] doubles) {
      positions = doubles;
      start = from;
    } else if (coordinates instanceof float[] floats) {
      if (axis.floatsSuffice()) {
        LocateStage.multiply(axis, floats, from, count, rounded, fractions);
        return;
      }
      LocateStage.widen(floats, from, count, scratch);
    } else {
      ((Positions.Ticks) coordinates).fill(from, count, scratch);
    }
    if (axis.powerOfTwo()) {
      LocateStage.multiply(axis, positions, start, count, rounded, fractions);
    } else {
      LocateStage.divide(axis, positions, start, count, rounded, fractions);
    }
  }

  private static <P> void listStrays(
      Positions<P> kind, P xs, P ys, int from, int count, Block block) {
    for (int vector = 0; vector < count / LANES; vector++) {
      for (long lanes = block.strayLanes[vector]; lanes != 0; lanes &= lanes - 1) {
        int index = from + vector * LANES + Long.numberOfTrailingZeros(lanes);
        block.strayIndex[block.strays] = index;
        block.strayX[block.strays] = kind.at(xs, index);
        block.strayY[block.strays++] = kind.at(ys, index);
      }
    }
  }
}
