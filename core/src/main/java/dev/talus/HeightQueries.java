package dev.talus;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.kernel.OneHeight;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Positions;
import dev.talus.internal.kernel.Surface;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.StoreException;
import java.util.Objects;

/**
 * The first of the classes that make up {@link Snapshot}, one for each kind of query. Users see
 * their methods as the snapshot's own.
 */
abstract sealed class HeightQueries extends Terrain permits ProbeQueries {
  final Revision revision;
  final Surface surface;
  private final OneHeight oneHeight;

  HeightQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid);
    this.revision = revision;
    this.surface = new Surface(geometry, revision.pages(), revision.directory(), this::check);
    this.oneHeight = new OneHeight(surface);
  }

  /**
   * The height of the ground, or NaN where there is none. It is exact at samples and on the level.
   */
  public float height(double x, double y) {
    // Checking afterwards is what counts, and this call is too short to afford two checks.
    float height = oneHeight.at(x, y);
    ensureOpen();
    return height;
  }

  /** The {@link #height} at each position. */
  public void heights(float[] xs, float[] ys, float[] out) {
    heights(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #height} at each position of a range. */
  public void heights(float[] xs, float[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Dispatch.forBatch().heights(surface, Positions.FLOATS, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #height} at each position. */
  public void heights(double[] xs, double[] ys, float[] out) {
    heights(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #height} at each position of a range. */
  public void heights(double[] xs, double[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Dispatch.forBatch().heights(surface, Positions.DOUBLES, xs, ys, offset, end, out);
    ensureOpen();
  }

  /**
   * The {@link #height} at each point of a lattice, row by row. It is fastest where the columns are
   * at most two cells apart.
   */
  public void heights(Lattice lattice, float[] out) {
    begin(0, lattice.size(), lattice.size(), out.length);
    Dispatch.forBatch().heights(surface, lattice.xs, lattice.ys, out);
    ensureOpen();
  }

  /**
   * Writes x, y and z of the ground's unit normal to {@code out[0]} to {@code out[2]}, or three
   * NaNs where there is no ground. It is the normal of the flat triangle, and points up. On a fold
   * it is that of the triangle with the cell's edge of lesser j. Beyond a clamped border, the
   * ground has no slope away from the grid.
   */
  public void normal(double x, double y, float[] out) {
    ensureOpen();
    Objects.checkIndex(2, out.length);
    Point.normal(surface, x, y, out, out, out, 0, 1);
    ensureOpen();
  }

  /** The {@link #normal} at each position. */
  public void normals(float[] xs, float[] ys, float[] nx, float[] ny, float[] nz) {
    normals(
        xs,
        ys,
        nx,
        ny,
        nz,
        0,
        same(same(xs.length, ys.length), same(nx.length, same(ny.length, nz.length))));
  }

  /** The {@link #normal} at each position of a range. */
  public void normals(
      float[] xs, float[] ys, float[] nx, float[] ny, float[] nz, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(nx, ny, nz));
    Dispatch.forBatch().normals(surface, Positions.FLOATS, xs, ys, offset, end, nx, ny, nz);
    ensureOpen();
  }

  /** The {@link #normal} at each position. */
  public void normals(double[] xs, double[] ys, float[] nx, float[] ny, float[] nz) {
    normals(
        xs,
        ys,
        nx,
        ny,
        nz,
        0,
        same(same(xs.length, ys.length), same(nx.length, same(ny.length, nz.length))));
  }

  /** The {@link #normal} at each position of a range. */
  public void normals(
      double[] xs, double[] ys, float[] nx, float[] ny, float[] nz, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(nx, ny, nz));
    Dispatch.forBatch().normals(surface, Positions.DOUBLES, xs, ys, offset, end, nx, ny, nz);
    ensureOpen();
  }

  /** The {@link #normal} at each point of a lattice, row by row. */
  public void normals(Lattice lattice, float[] nx, float[] ny, float[] nz) {
    int end = begin(0, lattice.size(), lattice.size(), shortest(nx, ny, nz));
    Dispatch.forBatch()
        .normals(surface, Positions.LATTICE, lattice.xs, lattice.ys, 0, end, nx, ny, nz);
    ensureOpen();
  }

  /**
   * The material of the ground, 0 to 65,535, or {@link Snapshot#NO_MATERIAL} where there is no
   * ground.
   */
  public int material(double x, double y) {
    ensureOpen();
    int material = Point.material(surface, x, y);
    ensureOpen();
    return material;
  }

  /** The {@link #material} at each position. */
  public void materials(float[] xs, float[] ys, int[] out) {
    materials(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #material} at each position of a range. */
  public void materials(float[] xs, float[] ys, int[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Dispatch.forBatch().materials(surface, Positions.FLOATS, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #material} at each position. */
  public void materials(double[] xs, double[] ys, int[] out) {
    materials(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #material} at each position of a range. */
  public void materials(double[] xs, double[] ys, int[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Dispatch.forBatch().materials(surface, Positions.DOUBLES, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #material} at each point of a lattice, row by row. */
  public void materials(Lattice lattice, int[] out) {
    int end = begin(0, lattice.size(), lattice.size(), out.length);
    Dispatch.forBatch().materials(surface, Positions.LATTICE, lattice.xs, lattice.ys, 0, end, out);
    ensureOpen();
  }

  /** Checks a batch, and returns its end. */
  final int begin(int offset, int count, int positions, int answers) {
    ensureOpen();
    return Objects.checkFromIndexSize(offset, count, Math.min(positions, answers)) + count;
  }

  static int same(int length, int other) {
    if (length != other) {
      throw new IllegalArgumentException(
          "the arrays have lengths " + length + " and " + other + ": give an offset and a count");
    }
    return length;
  }

  private static int shortest(float[] a, float[] b, float[] c) {
    return Math.min(a.length, Math.min(b.length, c.length));
  }

  private void check(int page) {
    ensureOpen();
    // Not through a lambda: the first batch after an edit comes here, and must not allocate.
    try {
      revision.check(page);
    } catch (StoreException e) {
      throw WorldException.of(e);
    }
  }

  @Override
  PageSource pages() {
    return page -> WorldException.calling(() -> revision.page(page));
  }

  @Override
  void ensureOpen() {
    revision.ensureOpen();
  }
}
