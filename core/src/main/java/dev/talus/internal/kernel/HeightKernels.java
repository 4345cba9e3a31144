package dev.talus.internal.kernel;

import dev.talus.internal.batch.Positions;
import dev.talus.internal.page.MappedPages;

/**
 * Batch queries for the points {@code from} up to but not including {@code to}. The caller has
 * checked the bounds. An answer may overwrite its own position.
 */
public interface HeightKernels {

  <P> void heights(MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, float[] out);

  /** The heights of a whole lattice, row by row. */
  default void heights(MappedPages pages, Positions.Ticks xs, Positions.Ticks ys, float[] out) {
    heights(pages, Positions.LATTICE, xs, ys, 0, xs.ticks() * ys.ticks(), out);
  }

  <P> void normals(
      MappedPages pages,
      Positions<P> kind,
      P xs,
      P ys,
      int from,
      int to,
      float[] nx,
      float[] ny,
      float[] nz);

  <P> void materials(MappedPages pages, Positions<P> kind, P xs, P ys, int from, int to, int[] out);
}
