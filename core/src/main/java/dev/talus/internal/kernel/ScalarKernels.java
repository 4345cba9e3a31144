package dev.talus.internal.kernel;

/** The scalar twin: one {@link Point} query after another. */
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
    for (int k = from; k < to; k++) {
      out[k] = Point.height(surface, kind.at(xs, k), kind.at(ys, k));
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
