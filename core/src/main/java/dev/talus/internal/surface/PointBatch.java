package dev.talus.internal.surface;

import static dev.talus.internal.kernel.PointBlock.POINTS;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.batch.Positions;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.kernel.HeightKernels;
import dev.talus.internal.kernel.PointBlock;
import dev.talus.internal.page.CellBatch;
import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.MappedPages;

/**
 * Takes scattered points through the kernels, a block at a time, and answers their strays singly. A
 * range holds whole vectors. An answer may overwrite its own position.
 */
final class PointBatch extends Pool.Item {
  static final Pool<PointBatch> POOL = new Pool<>(PointBatch::new);

  final PointBlock block = new PointBlock();
  final float[] normal = new float[3];
  private final float[] heights = new float[POINTS];

  /** The strays' indices in the block, and their positions. */
  private final int[] strayIndex = new int[POINTS];

  private final double[] strayX = new double[POINTS];
  private final double[] strayY = new double[POINTS];
  private int strays;

  private final Staging staging = new Staging(POINTS);

  <P> void heights(
      HeightKernels kernels,
      MappedPages pages,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      float[] out) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, kind, xs, ys, at, to);
      heights(kernels, pages, count, out, at);
    }
  }

  void heights(
      HeightKernels kernels,
      MappedPages pages,
      VectorView positions,
      int from,
      int to,
      float[] out) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, positions, at, to);
      heights(kernels, pages, count, out, at);
    }
  }

  private void heights(HeightKernels kernels, MappedPages pages, int count, float[] out, int at) {
    kernels.heights(pages.grid(), block, count, out, at);
    for (int n = 0; n < strays; n++) {
      out[at + strayIndex[n]] = PointQueries.height(pages, strayX[n], strayY[n]);
    }
  }

  <P> void normals(
      HeightKernels kernels,
      MappedPages pages,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      float[] nx,
      float[] ny,
      float[] nz) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, kind, xs, ys, at, to);
      normals(kernels, pages, count, nx, ny, nz, at);
    }
  }

  void normals(
      HeightKernels kernels,
      MappedPages pages,
      VectorView positions,
      int from,
      int to,
      VectorView out) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, positions, at, to);
      normals(kernels, pages, count, staging.nx, staging.ny, staging.zs, 0);
      staging.storeNormals(out, at, count);
    }
  }

  private void normals(
      HeightKernels kernels,
      MappedPages pages,
      int count,
      float[] nx,
      float[] ny,
      float[] nz,
      int at) {
    kernels.normals(pages.grid(), block, count, nx, ny, nz, at);
    for (int n = 0; n < strays; n++) {
      PointQueries.normal(pages, strayX[n], strayY[n], nx, ny, nz, at + strayIndex[n], 0);
    }
  }

  <P> void materials(
      HeightKernels kernels,
      MappedPages pages,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      int[] out) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, kind, xs, ys, at, to);
      materials(kernels, pages, count, out, at);
    }
  }

  void materials(
      HeightKernels kernels, MappedPages pages, VectorView positions, int from, int to, int[] out) {
    for (int at = from, count; at < to; at += count) {
      count = load(kernels, pages, positions, at, to);
      materials(kernels, pages, count, out, at);
    }
  }

  private void materials(HeightKernels kernels, MappedPages pages, int count, int[] out, int at) {
    kernels.heights(pages.grid(), block, count, heights, 0);
    materialsOfGround(pages, count, out, at);
    for (int n = 0; n < strays; n++) {
      out[at + strayIndex[n]] = PointQueries.material(pages, strayX[n], strayY[n]);
    }
  }

  private void materialsOfGround(MappedPages pages, int count, int[] out, int from) {
    CellBatch cells = block.cells;
    for (int k = 0; k < count; k++) {
      out[from + k] =
          Float.isNaN(heights[k])
              ? Surface.NO_MATERIAL
              : pages.material(cells.page[k], cells.offset[k]);
    }
  }

  /** Fills the block with the cells of the next points, and returns how many it took. */
  private <P> int load(
      HeightKernels kernels, MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to) {
    int count = Math.min(POINTS, to - from);
    locate(kernels, pages.grid().x(), xs, from, count, block.x);
    locate(kernels, pages.grid().y(), ys, from, count, block.y);
    strays = 0;
    if (kernels.address(pages.grid(), block, count)) {
      listStrays(kind, xs, ys, from, count);
    }
    pages.gather(block.cells, count);
    return count;
  }

  private int load(
      HeightKernels kernels, MappedPages pages, VectorView positions, int from, int to) {
    int count = staging.load(positions, from, to);
    return positions.x.wide
        ? load(kernels, pages, Positions.DOUBLES, staging.doubleXs, staging.doubleYs, 0, count)
        : load(kernels, pages, Positions.FLOATS, staging.floatXs, staging.floatYs, 0, count);
  }

  private void locate(
      HeightKernels kernels,
      GridAxis axis,
      Object coordinates,
      int from,
      int count,
      PointBlock.Axis out) {
    if (coordinates instanceof float[] floats) {
      kernels.locate(axis, floats, from, count, block.positions, out);
    } else if (coordinates instanceof double[] doubles) {
      kernels.locate(axis, doubles, from, count, out);
    } else {
      ((Positions.Ticks) coordinates).fill(from, count, block.positions);
      kernels.locate(axis, block.positions, 0, count, out);
    }
  }

  private <P> void listStrays(Positions<P> kind, P xs, P ys, int from, int count) {
    for (int k = 0; k < count; k++) {
      if (block.isStray(k)) {
        strayIndex[strays] = k;
        strayX[strays] = kind.at(xs, from + k);
        strayY[strays++] = kind.at(ys, from + k);
      }
    }
  }
}
