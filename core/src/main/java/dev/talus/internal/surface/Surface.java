package dev.talus.internal.surface;

import dev.talus.internal.batch.Positions;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.HeightKernels;
import dev.talus.internal.page.MappedPages;

/**
 * Heights, normals and materials of one revision, singly and in batches. A batch is the points
 * {@code from} up to but not including {@code to}, whose bounds the caller has checked. Those that
 * do not fill a vector are answered singly.
 */
public final class Surface implements HeightSource {
  public static final int NO_MATERIAL = -1;

  /** For a caller to whom one dependent load less is worth a field. */
  public final SingleHeight single;

  private final MappedPages pages;

  public Surface(MappedPages pages) {
    this.pages = pages;
    single = new SingleHeight(pages);
  }

  /** How many points the vector kernels have taken, by which a test can tell that they ran. */
  public static long vectorPoints() {
    return PointBatch.POOL.sum(batch -> batch.block.vectorPoints)
        + LatticeStrip.POOL.sum(strip -> strip.columns.vectorPoints);
  }

  public float height(double x, double y) {
    return single.at(x, y);
  }

  public <P> void heights(Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    HeightKernels kernels = kernels();
    int end = endOfWholeVectors(kernels, from, to);
    if (end > from) {
      try (PointBatch batch = PointBatch.POOL.borrow()) {
        batch.heights(kernels, pages, kind, xs, ys, from, end, out);
      }
    }
    for (int k = end; k < to; k++) {
      out[k] = height(kind.at(xs, k), kind.at(ys, k));
    }
  }

  @Override
  public void heights(double[] xs, double[] ys, int count, float[] out) {
    heights(Positions.DOUBLES, xs, ys, 0, count, out);
  }

  public void heights(VectorView positions, int from, int to, float[] out) {
    VectorView.requireAccess(positions);
    HeightKernels kernels = kernels();
    int end = endOfWholeVectors(kernels, from, to);
    if (end > from) {
      try (PointBatch batch = PointBatch.POOL.borrow()) {
        batch.heights(kernels, pages, positions, from, end, out);
      }
    }
    for (int k = end; k < to; k++) {
      out[k] = height(positions.x.get(k), positions.y.get(k));
    }
  }

  /** A whole lattice, row by row. */
  public void heights(Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    if (!LatticeStrip.heights(kernels(), pages, xs, ys, out)) {
      heights(Positions.LATTICE, xs, ys, 0, xs.ticks() * ys.ticks(), out);
    }
  }

  /** Writes x, y and z to the start of one array. */
  public void normal(double x, double y, float[] out) {
    PointQueries.normal(pages, x, y, out, out, out, 0, 1);
  }

  public <P> void normals(
      Positions<P> kind, P xs, P ys, int from, int to, float[] nx, float[] ny, float[] nz) {
    HeightKernels kernels = kernels();
    int end = endOfWholeVectors(kernels, from, to);
    if (end > from) {
      try (PointBatch batch = PointBatch.POOL.borrow()) {
        batch.normals(kernels, pages, kind, xs, ys, from, end, nx, ny, nz);
      }
    }
    for (int k = end; k < to; k++) {
      PointQueries.normal(pages, kind.at(xs, k), kind.at(ys, k), nx, ny, nz, k, 0);
    }
  }

  public void normals(VectorView positions, int from, int to, VectorView out) {
    VectorView.requireAccess(out.writable());
    VectorView.requireAccess(positions);
    try (PointBatch batch = PointBatch.POOL.borrow()) {
      HeightKernels kernels = kernels();
      int end = endOfWholeVectors(kernels, from, to);
      batch.normals(kernels, pages, positions, from, end, out);
      for (int k = end; k < to; k++) {
        normal(positions.x.get(k), positions.y.get(k), batch.normal);
        out.set(k, batch.normal[0], batch.normal[1], batch.normal[2]);
      }
    }
  }

  public int material(double x, double y) {
    return PointQueries.material(pages, x, y);
  }

  public <P> void materials(Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    HeightKernels kernels = kernels();
    int end = endOfWholeVectors(kernels, from, to);
    if (end > from) {
      try (PointBatch batch = PointBatch.POOL.borrow()) {
        batch.materials(kernels, pages, kind, xs, ys, from, end, out);
      }
    }
    for (int k = end; k < to; k++) {
      out[k] = material(kind.at(xs, k), kind.at(ys, k));
    }
  }

  public void materials(VectorView positions, int from, int to, int[] out) {
    VectorView.requireAccess(positions);
    HeightKernels kernels = kernels();
    int end = endOfWholeVectors(kernels, from, to);
    if (end > from) {
      try (PointBatch batch = PointBatch.POOL.borrow()) {
        batch.materials(kernels, pages, positions, from, end, out);
      }
    }
    for (int k = end; k < to; k++) {
      out[k] = material(positions.x.get(k), positions.y.get(k));
    }
  }

  private static int endOfWholeVectors(HeightKernels kernels, int from, int to) {
    return from + ((to - from) & -kernels.lanes());
  }

  private static HeightKernels kernels() {
    return Dispatch.forBatch().heights();
  }
}
