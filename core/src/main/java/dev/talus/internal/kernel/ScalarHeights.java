package dev.talus.internal.kernel;

import dev.talus.internal.batch.Positions;
import dev.talus.internal.page.MappedPages;

/** The scalar twin: the rules of {@link ScalarPoint}, for one point after another. */
final class ScalarHeights implements HeightKernels {
  static final ScalarHeights INSTANCE = new ScalarHeights();

  private ScalarHeights() {}

  @Override
  public <P> void heights(
      MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    if (to - from < ScalarBlock.FEWEST) {
      for (int k = from; k < to; k++) {
        out[k] = ScalarPoint.height(pages, kind.at(xs, k), kind.at(ys, k));
      }
      return;
    }
    try (ScalarBlock block = ScalarBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = Math.min(ScalarBlock.POINTS, to - at);
        block.locate(pages, kind, xs, ys, at, count);
        block.gather(pages.bytes(), count);
        block.interpolate(pages.grid(), count, out, at);
      }
    }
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
    for (int k = from; k < to; k++) {
      ScalarPoint.normal(pages, kind.at(xs, k), kind.at(ys, k), nx, ny, nz, k, 0);
    }
  }

  @Override
  public <P> void materials(
      MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    for (int k = from; k < to; k++) {
      out[k] = ScalarPoint.material(pages, kind.at(xs, k), kind.at(ys, k));
    }
  }
}
