package dev.talus;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.kernel.Positions;
import dev.talus.internal.kernel.Surface;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Range;
import dev.talus.internal.page.Survey;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.StoreException;
import dev.talus.internal.town.Ground;
import dev.talus.internal.town.Levels;
import dev.talus.internal.town.Placed;
import dev.talus.internal.town.TownIndex;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One revision of a world, unchanged by anyone's edits while it is open. Take one for each tick of
 * a simulation and close it, since the file keeps old copies of pages for as long as they are seen.
 *
 * <p>Positions and heights are metres. There is <em>no ground</em> in a hole, in a cell with a
 * corner that has no data, outside a grid that does not clamp, and at a NaN or infinite position.
 *
 * <p>Batches take parallel arrays. Those without a range need arrays of one length; those with one
 * read and write {@code offset} to {@code offset + count - 1} of every array, and throw {@link
 * IndexOutOfBoundsException} if one is too short. Float, double, lattice and single queries at the
 * same position return the same bits, on any machine. Batches allocate nothing once warm.
 *
 * <p>Many threads may query at once. A query throws {@link IllegalStateException} if the snapshot
 * or its world is closed before it ends, and {@link WorldException} if it meets a damaged page; its
 * output is then undefined.
 */
public final class Snapshot extends Terrain implements AutoCloseable {
  /** The material where there is no ground. */
  public static final int NO_MATERIAL = Point.NO_MATERIAL;

  private final Revision revision;
  private final Surface surface;
  private final Ground ground;

  Snapshot(Grid grid, Geometry geometry, Revision revision) {
    super(grid);
    this.revision = revision;
    this.surface = new Surface(geometry, revision.pages(), revision.directory(), this::check);
    this.ground = new Ground(surface, this::townIndex);
  }

  /** The number of this revision: 0 for a new world, and one more for each edit. */
  public long revision() {
    ensureOpen();
    return revision.number();
  }

  /**
   * The height of the ground, or NaN where there is none. It is exact at samples and on the level.
   */
  public float height(double x, double y) {
    ensureOpen();
    float height = Point.height(surface, x, y);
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

  /** The {@link #height} at each point of a lattice, row by row. */
  public void heights(Lattice lattice, float[] out) {
    int end = begin(0, lattice.size(), lattice.size(), out.length);
    Dispatch.forBatch().heights(surface, Positions.LATTICE, lattice.xs, lattice.ys, 0, end, out);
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

  /** The material of the ground, 0 to 65,535, or {@link #NO_MATERIAL} where there is no ground. */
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

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground.probe(probe.withoutZ(), Positions.FLOATS, xs, ys, null, offset, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level from each altitude in {@code zs}, which may be the same array as {@code out}.
   */
  public void ground(Probe probe, float[] xs, float[] ys, float[] zs, float[] out) {
    int end =
        begin(
            0,
            same(same(xs.length, ys.length), same(zs.length, out.length)),
            xs.length,
            out.length);
    ground.probe(probe.spec, Positions.FLOATS, xs, ys, zsFor(probe, zs), 0, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level and what is stood on, for a range. Only {@link Probe.Mode#NEAR} needs {@code
   * zs}.
   */
  public void ground(
      Probe probe,
      float[] xs,
      float[] ys,
      float @Nullable [] zs,
      Footing out,
      int offset,
      int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(zs, out));
    ground.probe(
        zs == null ? probe.withoutZ() : probe.spec,
        Positions.FLOATS,
        xs,
        ys,
        zsFor(probe, zs),
        offset,
        end,
        out.outputs.heights,
        out.outputs);
    ensureOpen();
  }

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground.probe(probe.withoutZ(), Positions.DOUBLES, xs, ys, null, offset, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level from each altitude in {@code zs}, which may be the same array as {@code out}.
   */
  public void ground(Probe probe, double[] xs, double[] ys, float[] zs, float[] out) {
    int end =
        begin(
            0,
            same(same(xs.length, ys.length), same(zs.length, out.length)),
            xs.length,
            out.length);
    ground.probe(probe.spec, Positions.DOUBLES, xs, ys, zsFor(probe, zs), 0, end, out, null);
    ensureOpen();
  }

  /**
   * The ground level and what is stood on, for a range. Only {@link Probe.Mode#NEAR} needs {@code
   * zs}.
   */
  public void ground(
      Probe probe,
      double[] xs,
      double[] ys,
      float @Nullable [] zs,
      Footing out,
      int offset,
      int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), shortest(zs, out));
    ground.probe(
        zs == null ? probe.withoutZ() : probe.spec,
        Positions.DOUBLES,
        xs,
        ys,
        zsFor(probe, zs),
        offset,
        end,
        out.outputs.heights,
        out.outputs);
    ensureOpen();
  }

  /**
   * Turns heights above the ground into altitudes; NaN where there is no ground.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs an altitude to start
   *     from
   */
  public void altitudes(Probe probe, float[] xs, float[] ys, float[] zs, float[] out) {
    altitudes(
        probe, xs, ys, zs, out, 0, same(same(xs.length, ys.length), same(zs.length, out.length)));
  }

  /** Turns a range of heights above the ground into altitudes. */
  public void altitudes(
      Probe probe, float[] xs, float[] ys, float[] zs, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), Math.min(zs.length, out.length));
    ground.probe(probe.withoutZ(), Positions.FLOATS, xs, ys, zs, offset, end, out, null);
    ensureOpen();
  }

  /**
   * Turns heights above the ground into altitudes; NaN where there is no ground.
   *
   * @throws IllegalArgumentException for {@link Probe.Mode#NEAR}, which needs an altitude to start
   *     from
   */
  public void altitudes(Probe probe, double[] xs, double[] ys, float[] zs, float[] out) {
    altitudes(
        probe, xs, ys, zs, out, 0, same(same(xs.length, ys.length), same(zs.length, out.length)));
  }

  /** Turns a range of heights above the ground into altitudes. */
  public void altitudes(
      Probe probe, double[] xs, double[] ys, float[] zs, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), Math.min(zs.length, out.length));
    ground.probe(probe.withoutZ(), Positions.DOUBLES, xs, ys, zs, offset, end, out, null);
    ensureOpen();
  }

  /** The lowest and highest sample of the world. This reads every stored page. */
  public HeightRange heightRange() {
    Range range = survey().heightRange();
    ensureOpen();
    return new HeightRange(range.lowest(), range.highest());
  }

  /**
   * The samples of the smallest rectangle of pages outside which the world is as it was created, or
   * nothing if all of it is. This reads every stored page.
   */
  public Optional<Area> writtenArea() {
    Optional<Area> area =
        survey().writtenSamples().map(r -> new Area(r.i(), r.j(), r.columns(), r.rows()));
    ensureOpen();
    return area;
  }

  /** How many pages edits have changed. The others take no space. */
  public int storedPages() {
    ensureOpen();
    return revision.directory().storedCount();
  }

  @Override
  public SortedMap<String, String> properties() {
    ensureOpen();
    return revision.properties();
  }

  /** Lets writers reuse this revision's pages. Closing again does nothing. */
  @Override
  public void close() {
    WorldException.running(revision::close);
  }

  /** Checks a batch, and returns its end. */
  private int begin(int offset, int count, int positions, int answers) {
    ensureOpen();
    return Objects.checkFromIndexSize(offset, count, Math.min(positions, answers)) + count;
  }

  private static int same(int length, int other) {
    if (length != other) {
      throw new IllegalArgumentException(
          "the arrays have lengths " + length + " and " + other + ": give an offset and a count");
    }
    return length;
  }

  private static int shortest(float[] a, float[] b, float[] c) {
    return Math.min(a.length, Math.min(b.length, c.length));
  }

  private static int shortest(float @Nullable [] zs, Footing out) {
    return Math.min(out.outputs.length(), zs == null ? Integer.MAX_VALUE : zs.length);
  }

  private static float @Nullable [] zsFor(Probe probe, float @Nullable [] zs) {
    return probe.mode() == Probe.Mode.NEAR ? zs : null;
  }

  @Override
  Levels levels() {
    return ground;
  }

  @Override
  SortedMap<Long, Placed> placed() {
    return WorldException.calling(revision::town).placements();
  }

  @Override
  TownIndex townIndex() {
    // Not through a lambda, which every batch of probes would allocate.
    try {
      return revision.townIndex();
    } catch (IOException e) {
      throw WorldException.of(e);
    }
  }

  private Survey survey() {
    ensureOpen();
    return new Survey(grid().spec, revision.directory(), pages());
  }

  private void check(int page) {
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
