package dev.talus.internal.kernel;

import dev.talus.internal.kernel.LatticeColumns.Corners;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;

/**
 * The arithmetic of batched heights and normals, on arrays. A block of points is located in both
 * directions and addressed; the caller gathers its corners; then it is interpolated.
 */
public interface HeightKernels {
  /** Every count is a multiple of this, which is 4 or more. */
  int lanes();

  void locate(GridAxis axis, double[] positions, int from, int count, PointBlock.Axis out);

  /** May overwrite {@code scratch}. */
  void locate(
      GridAxis axis, float[] positions, int from, int count, double[] scratch, PointBlock.Axis out);

  /**
   * Finds each point's cell. The far border, the outside and NaN would double the work, so such a
   * point is marked as a {@linkplain PointBlock#isStray stray} and given a cell of the first page.
   *
   * @return whether there is a stray
   */
  boolean address(PageGrid grid, PointBlock block, int count);

  void heights(PageGrid grid, PointBlock block, int count, float[] out, int from);

  void normals(
      PageGrid grid, PointBlock block, int count, float[] nx, float[] ny, float[] nz, int from);

  /** Gives each column its corners from {@link LatticeColumns#samples}. */
  void pickCorners(LatticeColumns columns, int count, Corners out);

  /**
   * The heights of one row of a lattice.
   *
   * @param near the corners in the grid's nearest row
   * @param distance cells from that row, without a sign
   * @param flip -1 if {@link LatticeColumns#onFold} is the other way round in that row, otherwise 0
   */
  void latticeRow(
      LatticeColumns columns,
      int count,
      Corners near,
      Corners far,
      float distance,
      int flip,
      float[] out,
      int from);
}
