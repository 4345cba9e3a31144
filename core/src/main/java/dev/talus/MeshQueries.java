package dev.talus;

import dev.talus.internal.detail.Mesher;
import dev.talus.internal.detail.Region;
import dev.talus.internal.detail.Span;
import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.page.GridSpec;
import dev.talus.internal.store.Revision;

/** A {@link Snapshot}'s meshes at a level of detail. */
abstract sealed class MeshQueries extends RayQueries permits Snapshot {
  MeshQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
  }

  /**
   * A mesh of the terrain between some samples, such as a page of a {@link PageWindow}. The town is
   * not part of it. Its vertices are samples, at their positions in the world, and its triangles
   * face up and share their vertices. Where there is no ground it has no triangles.
   *
   * @throws IndexOutOfBoundsException if the samples leave the grid
   * @throws IllegalArgumentException if the mesh would need over 8,388,608 vertices or more than
   *     one for every 200 bytes of the JVM's largest heap, or reach beyond the coordinates that a
   *     {@link Mesh} may have
   */
  public Mesh mesh(Area samples, Detail detail) {
    samples(samples.i(), samples.j(), samples.columns(), samples.rows());
    int left = samples.i() - grid().firstI();
    int bottom = samples.j() - grid().firstJ();
    return mesh(
        new Span(left, left + samples.columns() - 1),
        new Span(bottom, bottom + samples.rows() - 1),
        detail);
  }

  /**
   * As {@link #mesh(Area, Detail)}, for the grid's cells that lie wholly or partly between two
   * opposite corners, in metres.
   *
   * @throws IllegalArgumentException also if a corner is not finite
   */
  public Mesh mesh(double x0, double y0, double x1, double y1, Detail detail) {
    requirePosition(x0, y0);
    requirePosition(x1, y1);
    GridSpec grid = grid().spec;
    return mesh(Span.cellsBetween(grid.x(), x0, x1), Span.cellsBetween(grid.y(), y0, y1), detail);
  }

  /**
   * As {@link #mesh(Area, Detail)}, for the whole pages that reach within {@code distance} metres
   * of (x, y) along both axes. At distance 0 that is the page under the position. For an error that
   * grows from there, see {@link Detail#withViewpoint}.
   *
   * @throws IllegalArgumentException also if the position is not finite or the distance is negative
   */
  public Mesh meshAround(double x, double y, double distance, Detail detail) {
    requirePosition(x, y);
    requireDistance(distance);
    GridSpec grid = grid().spec;
    return mesh(
        Span.pagesAround(grid.x(), x, distance).cells(grid.x()),
        Span.pagesAround(grid.y(), y, distance).cells(grid.y()),
        detail);
  }

  private Mesh mesh(Span x, Span y, Detail detail) {
    ensureOpen();
    try {
      return new Mesh(
          Mesher.mesh(new Region(grid().spec, revision.directory(), pages(), x, y, detail.spec)));
    } finally {
      // Pages that changed under a closed snapshot may have caused any other failure.
      ensureOpen();
    }
  }

  static void requirePosition(double x, double y) {
    if (!Double.isFinite(x) || !Double.isFinite(y)) {
      throw new IllegalArgumentException("a position must be finite, not (" + x + ", " + y + ")");
    }
  }

  static void requireDistance(double distance) {
    if (!(distance >= 0)) {
      throw new IllegalArgumentException("a view distance must be 0 or more, not " + distance);
    }
  }
}
