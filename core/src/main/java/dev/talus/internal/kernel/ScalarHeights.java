package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Interpolation.sign;
import static dev.talus.internal.page.PageLayout.MASK;

import dev.talus.internal.kernel.LatticeColumns.Corners;
import dev.talus.internal.page.CellBatch;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;

/** The scalar twin of {@link VectorHeights}: {@link Interpolation}, for one point after another. */
final class ScalarHeights implements HeightKernels {
  static final ScalarHeights INSTANCE = new ScalarHeights();

  private static final int LANES = 4;

  private ScalarHeights() {}

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void locate(GridAxis axis, double[] positions, int from, int count, PointBlock.Axis out) {
    for (int k = 0; k < count; k++) {
      locate(axis.index(positions[from + k]), out, k);
    }
  }

  @Override
  public void locate(
      GridAxis axis,
      float[] positions,
      int from,
      int count,
      double[] scratch,
      PointBlock.Axis out) {
    for (int k = 0; k < count; k++) {
      locate(axis.index(positions[from + k]), out, k);
    }
  }

  private static void locate(double index, PointBlock.Axis out, int k) {
    out.rounded[k] = (float) (GridAxis.ROUNDER - (index + GridAxis.ROUNDER));
    out.fraction[k] = (float) GridAxis.fraction(index);
  }

  @Override
  public boolean address(PageGrid grid, PointBlock block, int count) {
    CellBatch cells = block.cells;
    int lastI = grid.x().cells() - 1;
    int lastJ = grid.y().cells() - 1;
    int anyStray = 0;
    for (int k = 0; k < count; k++) {
      int i = cell(grid.x(), block.x, k);
      int j = cell(grid.y(), block.y, k);
      int stray = (i | j | (lastI - i) | (lastJ - j)) >> 31;
      cells.page[k] = grid.page(i, j) & ~stray;
      cells.offset[k] = PageLayout.heightOffset(i & MASK, j & MASK);
      cells.patch[k] = PageLayout.patch(i & MASK, j & MASK) | stray;
      anyStray |= stray;
    }
    return anyStray != 0;
  }

  private static int cell(GridAxis axis, PointBlock.Axis points, int k) {
    int nearest = Float.floatToRawIntBits(GridAxis.FLOAT_ROUNDER - points.rounded[k]);
    return nearest - axis.firstAsRoundedFloat() - sign(points.fraction[k]);
  }

  @Override
  public void heights(PageGrid grid, PointBlock block, int count, float[] out, int from) {
    CellBatch cells = block.cells;
    for (int k = 0; k < count; k++) {
      float dx = block.x.fraction[k];
      float dy = block.y.fraction[k];
      int place = CellBatch.place(k);
      int anti = grid.antiAt(cells.offset[k]);
      out[from + k] =
          Interpolation.height(
              cells.lower[place], cells.upper[place], anti, sign(dx), sign(dy), dx, dy);
    }
  }

  @Override
  public void normals(
      PageGrid grid, PointBlock block, int count, float[] nx, float[] ny, float[] nz, int from) {
    float perMetreX = (float) grid.x().reciprocal();
    float perMetreY = (float) grid.y().reciprocal();
    for (int k = 0; k < count; k++) {
      float dx = block.x.fraction[k];
      float dy = block.y.fraction[k];
      long lower = block.cells.lower[CellBatch.place(k)];
      long upper = block.cells.upper[CellBatch.place(k)];
      int anti = grid.antiAt(block.cells.offset[k]);
      int row = Interpolation.upperTriangle(anti, dx + sign(dx), dy + sign(dy));
      float slopeX = Interpolation.riseX(lower, upper, row) * perMetreX;
      float slopeY = Interpolation.riseY(lower, upper, row ^ anti ^ 1) * perMetreY;
      Interpolation.normal(slopeX, slopeY, nx, ny, nz, from + k, 0);
    }
  }

  @Override
  public void pickCorners(LatticeColumns columns, int count, Corners out) {
    for (int k = 0; k < count; k++) {
      int first = columns.firstSample[k / LANES];
      out.near[k] = columns.samples[first + columns.nearSample[k]];
      out.far[k] = columns.samples[first + columns.farSample[k]];
    }
  }

  @Override
  public void latticeRow(
      LatticeColumns columns,
      int count,
      Corners near,
      Corners far,
      float distance,
      int flip,
      float[] out,
      int from) {
    for (int k = 0; k < count; k++) {
      out[from + k] =
          Interpolation.fromNearest(
              near.near[k],
              near.far[k],
              far.near[k],
              far.far[k],
              columns.onFold[k] ^ flip,
              columns.distance[k],
              distance);
    }
  }
}
