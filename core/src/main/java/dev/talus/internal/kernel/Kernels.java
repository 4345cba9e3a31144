package dev.talus.internal.kernel;

/**
 * Batch queries for the points {@code from} up to but not including {@code to}. The caller has
 * checked the bounds. An answer may overwrite its own position.
 */
public interface Kernels {
  String name();

  /** The kernels of the same kind for the faces of meshes. */
  FaceKernels faces();

  <P> void heights(Surface surface, Positions<P> kind, P xs, P ys, int from, int to, float[] out);

  /** The heights of a whole lattice, row by row. */
  default void heights(Surface surface, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    heights(surface, Positions.LATTICE, xs, ys, 0, xs.ticks() * ys.ticks(), out);
  }

  <P> void normals(
      Surface surface,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      float[] nx,
      float[] ny,
      float[] nz);

  <P> void materials(Surface surface, Positions<P> kind, P xs, P ys, int from, int to, int[] out);
}
