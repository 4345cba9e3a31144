package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.LANES;

import dev.talus.Fold;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageGrid;
import java.util.List;

/**
 * Runs the three stages over blocks of points, and leaves what does not fill a vector to the scalar
 * twin. All decisions are made here, so that no stage has a rare branch that could throw away its
 * compiled code.
 */
final class VectorHeights implements HeightKernels, WarmUp.Stages {
  private static final HeightKernels TAIL = ScalarHeights.INSTANCE;

  @Override
  public <P> void heights(
      MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (PointBlock block = PointBlock.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(pages, kind, xs, ys, at, end, block);
          TriangleStage.heights(pages.grid(), block, count, out, at);
          for (int n = 0; n < block.strays; n++) {
            out[block.strayIndex[n]] = ScalarPoint.height(pages, block.strayX[n], block.strayY[n]);
          }
        }
      }
    }
    TAIL.heights(pages, kind, xs, ys, end, to, out);
  }

  @Override
  public void heights(MappedPages pages, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    if (!LatticeStrip.suits(pages.grid(), xs, ys) || !heightsInStrips(pages, xs, ys, out)) {
      HeightKernels.super.heights(pages, xs, ys, out);
    }
  }

  private static boolean heightsInStrips(
      MappedPages pages, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    try (LatticeStrip strip = LatticeStrip.POOL.borrow()) {
      for (int column = 0, count; column < xs.ticks(); column += count) {
        count = Math.min(LatticeStrip.COLUMNS, xs.ticks() - column);
        if (!strip.locate(pages.grid(), xs, column, count)) {
          return false;
        }
        for (int row = 0; row < ys.ticks(); row++) {
          strip.row(pages, ys.value(row), out, row * xs.ticks() + column);
        }
        strip.answered += (long) count * ys.ticks();
      }
    }
    return true;
  }

  @Override
  public <P> void normals(
      MappedPages pages,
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
      try (PointBlock block = PointBlock.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(pages, kind, xs, ys, at, end, block);
          TriangleStage.rises(pages.grid(), block, count);
          TriangleStage.normals(pages.grid(), block, count, nx, ny, nz, at);
          for (int n = 0; n < block.strays; n++) {
            ScalarPoint.normal(
                pages, block.strayX[n], block.strayY[n], nx, ny, nz, block.strayIndex[n], 0);
          }
        }
      }
    }
    TAIL.normals(pages, kind, xs, ys, end, to, nx, ny, nz);
  }

  @Override
  public <P> void materials(
      MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    int end = endOfWholeVectors(from, to);
    if (end > from) {
      try (PointBlock block = PointBlock.POOL.borrow()) {
        for (int at = from, count; at < end; at += count) {
          count = loadCells(pages, kind, xs, ys, at, end, block);
          TriangleStage.heights(pages.grid(), block, count, block.heights, 0);
          GatherStage.materials(pages, block, count, out, at);
          for (int n = 0; n < block.strays; n++) {
            out[block.strayIndex[n]] =
                ScalarPoint.material(pages, block.strayX[n], block.strayY[n]);
          }
        }
      }
    }
    TAIL.materials(pages, kind, xs, ys, end, to, out);
  }

  private static int endOfWholeVectors(int from, int to) {
    return to - (to - from) % LANES;
  }

  /** Fills the block with the cells of the next points, and returns how many it took. */
  private static <P> int loadCells(
      MappedPages pages, Positions<P> kind, P xs, P ys, int from, int end, PointBlock block) {
    int count = Math.min(PointBlock.POINTS, end - from);
    PageGrid grid = pages.grid();
    locate(grid.x(), xs, from, count, block.positions, block.roundedX, block.fractionX);
    locate(grid.y(), ys, from, count, block.positions, block.roundedY, block.fractionY);
    block.strays = 0;
    if (LocateStage.addresses(grid, block, count) != 0) {
      listStrays(kind, xs, ys, from, count, block);
    }
    GatherStage.corners(pages, block, count);
    block.answered += count - block.strays;
    return count;
  }

  private static void locate(
      GridAxis axis,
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
      Positions<P> kind, P xs, P ys, int from, int count, PointBlock block) {
    for (int vector = 0; vector < count / LANES; vector++) {
      for (long lanes = block.strayLanes[vector]; lanes != 0; lanes &= lanes - 1) {
        int index = from + vector * LANES + Long.numberOfTrailingZeros(lanes);
        block.strayIndex[block.strays] = index;
        block.strayX[block.strays] = kind.at(xs, index);
        block.strayY[block.strays++] = kind.at(ys, index);
      }
    }
  }

  @Override
  public List<WarmUp.Stage> warmUpStages() {
    GridAxis side = new GridAxis(0, 2, 0, 1);
    PageGrid grid = new PageGrid(side, side, Fold.MAIN, false, 0);
    PointBlock b = new PointBlock();
    LatticeStrip strip = new LatticeStrip();
    float[] out = b.heights;
    return List.of(
        new WarmUp.Stage("heights.widen", n -> LocateStage.widen(out, 0, n, b.positions)),
        new WarmUp.Stage(
            "heights.divide",
            n -> LocateStage.divide(side, b.positions, 0, n, b.roundedX, b.fractionX)),
        new WarmUp.Stage(
            "heights.multiply",
            n -> LocateStage.multiply(side, b.positions, 0, n, b.roundedX, b.fractionX)),
        new WarmUp.Stage(
            "heights.multiplyFloats",
            n -> LocateStage.multiply(side, out, 0, n, b.roundedY, b.fractionY)),
        new WarmUp.Stage("heights.addresses", n -> LocateStage.addresses(grid, b, n)),
        new WarmUp.Stage("heights.heights", n -> TriangleStage.heights(grid, b, n, out, 0)),
        new WarmUp.Stage("heights.lattice", n -> LatticeStage.heights(strip, n, 0, 0, 0, out, 0)),
        new WarmUp.Stage("heights.rises", n -> TriangleStage.rises(grid, b, n)),
        new WarmUp.Stage(
            "heights.normals", n -> TriangleStage.normals(grid, b, n, out, out, out, 0)));
  }
}
