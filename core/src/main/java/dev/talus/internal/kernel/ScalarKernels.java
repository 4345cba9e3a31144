package dev.talus.internal.kernel;

/** The scalar twin: the rules of {@link Point}, for one point after another. */
final class ScalarKernels implements Kernels {
  static final ScalarKernels INSTANCE = new ScalarKernels();

  private ScalarKernels() {}

  @Override
  public FaceKernels faces() {
    return ScalarFaces.INSTANCE;
  }

  @Override
  public String name() {
    return "scalar";
  }

  @Override
  public <P> void heights(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int to, float[] out) {
    if (to - from < ScalarBlock.FEWEST) {
      for (int k = from; k < to; k++) {
        out[k] = Point.height(surface, kind.at(xs, k), kind.at(ys, k));
      }
      return;
    }
    try (ScalarBlock block = ScalarBlock.POOL.borrow()) {
      for (int at = from, count; at < to; at += count) {
        count = Math.min(ScalarBlock.POINTS, to - at);
        block.locate(surface, kind, xs, ys, at, count);
        block.gather(surface.pages(), count);
        block.interpolate(surface.geometry(), count, out, at);
      }
    }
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
    for (int k = from; k < to; k++) {
      Point.normal(surface, kind.at(xs, k), kind.at(ys, k), nx, ny, nz, k, 0);
    }
  }

  @Override
  public <P> void materials(
      Surface surface, Positions<P> kind, P xs, P ys, int from, int to, int[] out) {
    for (int k = from; k < to; k++) {
      out[k] = Point.material(surface, kind.at(xs, k), kind.at(ys, k));
    }
  }
}
