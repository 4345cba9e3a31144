package dev.talus.internal.kernel;

import dev.talus.Fold;
import dev.talus.internal.kernel.LatticeColumns.Corners;
import dev.talus.internal.kernel.jit.Stage;
import dev.talus.internal.kernel.jit.WarmUp;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import java.util.List;

/**
 * Chooses among the vector stages. All decisions are made here, so that no stage has a rare branch
 * that could throw away its compiled code.
 */
final class VectorHeights implements HeightKernels, WarmUp.Stages {
  @Override
  public int lanes() {
    return Species.LANES;
  }

  @Override
  public void locate(GridAxis axis, double[] positions, int from, int count, PointBlock.Axis out) {
    if (axis.powerOfTwo()) {
      LocateStage.multiply(axis, positions, from, count, out.rounded, out.fraction);
    } else {
      LocateStage.divide(axis, positions, from, count, out.rounded, out.fraction);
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
    if (axis.floatsSuffice()) {
      LocateStage.multiplyFloats(axis, positions, from, count, out.rounded, out.fraction);
    } else {
      LocateStage.widen(positions, from, count, scratch);
      locate(axis, scratch, 0, count, out);
    }
  }

  @Override
  public boolean address(PageGrid grid, PointBlock block, int count) {
    block.vectorPoints += count;
    return LocateStage.address(grid, block, count) != 0;
  }

  @Override
  public void heights(PageGrid grid, PointBlock block, int count, float[] out, int from) {
    TriangleStage.heights(grid, block, count, out, from);
  }

  @Override
  public void normals(
      PageGrid grid, PointBlock block, int count, float[] nx, float[] ny, float[] nz, int from) {
    TriangleStage.rises(grid, block, count);
    TriangleStage.normals(grid, block, count, nx, ny, nz, from);
  }

  @Override
  public void pickCorners(LatticeColumns columns, int count, Corners out) {
    TriangleStage.pickCorners(columns, count, out);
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
    columns.vectorPoints += count;
    TriangleStage.latticeRow(columns, count, near, far, distance, flip, out, from);
  }

  @Override
  public List<Stage> warmUpStages() {
    GridAxis axis = new GridAxis(0, 2, 0, 1);
    PageGrid grid = new PageGrid(axis, axis, Fold.MAIN, false, 0);
    PointBlock block = new PointBlock();
    double[] wide = block.positions;
    float[] rounded = block.x.rounded;
    float[] fraction = block.x.fraction;
    float[] out = new float[Stage.MOST];
    LatticeColumns columns = new LatticeColumns();
    Corners row = new Corners();
    Class<?> locate = LocateStage.class;
    Class<?> triangle = TriangleStage.class;
    return List.of(
        new Stage(locate, "widen", n -> List.of(out, 0, n, wide)),
        new Stage(locate, "divide", n -> List.of(axis, wide, 0, n, rounded, fraction)),
        new Stage(locate, "multiply", n -> List.of(axis, wide, 0, n, rounded, fraction)),
        new Stage(locate, "multiplyFloats", n -> List.of(axis, out, 0, n, rounded, fraction)),
        new Stage(locate, "address", n -> List.of(grid, block, n)),
        new Stage(triangle, "heights", n -> List.of(grid, block, n, out, 0)),
        new Stage(triangle, "rises", n -> List.of(grid, block, n)),
        new Stage(triangle, "normals", n -> List.of(grid, block, n, out, out, out, 0)),
        new Stage(triangle, "pickCorners", n -> List.of(columns, n, row)),
        new Stage(triangle, "latticeRow", n -> List.of(columns, n, row, row, 0f, 0, out, 0)));
  }
}
