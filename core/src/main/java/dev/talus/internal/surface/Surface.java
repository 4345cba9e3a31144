package dev.talus.internal.surface;

import dev.talus.internal.batch.Positions;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.HeightKernels;
import dev.talus.internal.kernel.ScalarPoint;
import dev.talus.internal.page.MappedPages;

/**
 * Heights, normals and materials of one revision, singly and in batches. A batch is the points
 * {@code from} up to but not including {@code to}, whose bounds the caller has checked.
 */
public final class Surface implements HeightSource {
  private final MappedPages pages;
  private final SingleHeight single;

  public Surface(MappedPages pages) {
    this.pages = pages;
    single = new SingleHeight(pages);
  }

  public float height(double x, double y) {
    return single.at(x, y);
  }

  public <P> void heights(Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    kernels().heights(pages, kind, xs, ys, from, to, out);
  }

  @Override
  public void heights(double[] xs, double[] ys, int count, float[] out) {
    heights(Positions.DOUBLES, xs, ys, 0, count, out);
  }

  /** A whole lattice, row by row. */
  public void heights(Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    kernels().heights(pages, xs, ys, out);
  }

  /** Writes x, y and z to the start of one array. */
  public void normal(double x, double y, float[] out) {
    ScalarPoint.normal(pages, x, y, out, out, out, 0, 1);
  }

  public <P> void normals(
      Positions<P> kind, P xs, P ys, int from, int to, float[] nx, float[] ny, float[] nz) {
    kernels().normals(pages, kind, xs, ys, from, to, nx, ny, nz);
  }

  public int material(double x, double y) {
    return ScalarPoint.material(pages, x, y);
  }

  public <P> void materials(Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    kernels().materials(pages, kind, xs, ys, from, to, out);
  }

  private static HeightKernels kernels() {
    return Dispatch.forBatch().heights();
  }
}
