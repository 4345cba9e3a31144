package dev.talus;

import static dev.talus.Arguments.requireDistance;
import static dev.talus.Arguments.requirePosition;
import static dev.talus.Arguments.same;

import dev.talus.internal.batch.Positions;
import dev.talus.internal.batch.RayInputs;
import dev.talus.internal.batch.SurfaceOutputs;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.detail.RevisionMeshes;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.page.MappedPages;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Range;
import dev.talus.internal.page.Survey;
import dev.talus.internal.probe.GroundProbes;
import dev.talus.internal.ray.Raycaster;
import dev.talus.internal.store.Creation;
import dev.talus.internal.store.Revision;
import dev.talus.internal.store.file.Disk;
import dev.talus.internal.surface.Cells;
import dev.talus.internal.surface.HeightSource;
import dev.talus.internal.surface.SingleHeight;
import dev.talus.internal.surface.Surface;
import dev.talus.internal.sweep.Sweeper;
import dev.talus.internal.town.Town;
import dev.talus.internal.town.TriangleMesh;
import dev.talus.internal.walk.Footprint;
import dev.talus.internal.walk.Walk;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One revision of a world, unchanged by anyone's edits while it is open. Take one for each tick of
 * a simulation and close it, since the file keeps old copies of pages for as long as they are seen.
 *
 * <p>Positions and heights are metres. There is <em>no ground</em> in a hole, in a cell with a
 * corner that has no data, outside a grid that does not clamp, and at a NaN or infinite position.
 *
 * <p>Batches take parallel arrays, or {@link Vectors} in the layout and the axes of an engine.
 * Those without a range need arrays of one length; those with one read and write {@code offset} to
 * {@code offset + count - 1} of every array, and throw {@link IndexOutOfBoundsException} if one is
 * too short. Float, double, lattice and single queries at the same position return the same bits,
 * on any machine. Batches allocate nothing once warm.
 *
 * <p>Many threads may query at once. A query throws {@link IllegalStateException} if the snapshot
 * or its world is closed before it ends, and {@link WorldException} if it meets a damaged page; its
 * output is then undefined, but bodies are where they were before the call.
 */
public final class Snapshot extends Terrain implements AutoCloseable {
  /** The material where there is no ground. */
  public static final int NO_MATERIAL = Surface.NO_MATERIAL;

  final Revision revision;
  private final Surface surface;
  private final SingleHeight single;
  private final GroundProbes probes;
  private final Runnable proof;
  private final HeightBounds bounds;
  private final Raycaster raycaster;
  private final Sweeper sweeper;

  private final @Nullable TableIndex movers;

  /** Threads may race to set this, and each sets a whole immutable object. */
  private @Nullable TownIndex townIndex;

  Snapshot(Grid grid, Revision revision, @Nullable TableIndex movers) {
    super(grid);
    this.movers = movers;
    this.revision = revision;
    Cells cells =
        new Cells(
            new MappedPages(grid.paged, revision.segments(), revision.directory(), this::check));
    surface = cells.surface;
    single = surface.single;
    probes = new GroundProbes(surface, this::townIndex);
    proof = revision::ensureOpen;
    bounds = new HeightBounds(cells, proof);
    raycaster = new Raycaster(bounds, this::townIndex);
    sweeper = new Sweeper(bounds, this::townIndex);
  }

  /**
   * The height of the ground, or NaN where there is none. It is exact at samples and on the level.
   */
  public float height(double x, double y) {
    // Checking afterwards is what counts, and this call is too short to afford two checks.
    float height = single.at(x, y);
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
    surface.heights(Positions.FLOATS, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #height} at each position. */
  public void heights(double[] xs, double[] ys, float[] out) {
    heights(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #height} at each position of a range. */
  public void heights(double[] xs, double[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    surface.heights(Positions.DOUBLES, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #height} at each position, whose own altitude does not count. */
  public void heights(Vectors positions, float[] out) {
    heights(positions, out, 0, same(out.length, positions));
  }

  /** The {@link #height} at each position of a range. */
  public void heights(Vectors positions, float[] out, int offset, int count) {
    surface.heights(
        positions.view, offset, begin(offset, count, positions.size(), out.length), out);
    ensureOpen();
  }

  /**
   * The {@link #height} at each point of a lattice, row by row. It is fastest where the columns are
   * at most two cells apart.
   */
  public void heights(Lattice lattice, float[] out) {
    begin(0, lattice.size(), lattice.size(), out.length);
    surface.heights(lattice.xs, lattice.ys, out);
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
    surface.normal(x, y, out);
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
    surface.normals(Positions.FLOATS, xs, ys, offset, end, nx, ny, nz);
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
    surface.normals(Positions.DOUBLES, xs, ys, offset, end, nx, ny, nz);
    ensureOpen();
  }

  /** The {@link #normal} at each position. */
  public void normals(Vectors positions, Vectors out) {
    normals(positions, out, 0, same(same(out.size(), out), positions));
  }

  /** The {@link #normal} at each position of a range. */
  public void normals(Vectors positions, Vectors out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.size());
    surface.normals(positions.view, offset, end, out.view);
    ensureOpen();
  }

  /** The {@link #normal} at each point of a lattice, row by row. */
  public void normals(Lattice lattice, float[] nx, float[] ny, float[] nz) {
    int end = begin(0, lattice.size(), lattice.size(), shortest(nx, ny, nz));
    surface.normals(Positions.LATTICE, lattice.xs, lattice.ys, 0, end, nx, ny, nz);
    ensureOpen();
  }

  /**
   * The material of the ground, 0 to 65,535, or {@link Snapshot#NO_MATERIAL} where there is no
   * ground.
   */
  public int material(double x, double y) {
    ensureOpen();
    int material = surface.material(x, y);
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
    surface.materials(Positions.FLOATS, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #material} at each position. */
  public void materials(double[] xs, double[] ys, int[] out) {
    materials(xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The {@link #material} at each position of a range. */
  public void materials(double[] xs, double[] ys, int[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    surface.materials(Positions.DOUBLES, xs, ys, offset, end, out);
    ensureOpen();
  }

  /** The {@link #material} at each position. */
  public void materials(Vectors positions, int[] out) {
    materials(positions, out, 0, same(out.length, positions));
  }

  /** The {@link #material} at each position of a range. */
  public void materials(Vectors positions, int[] out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.length);
    surface.materials(positions.view, offset, end, out);
    ensureOpen();
  }

  /** The {@link #material} at each point of a lattice, row by row. */
  public void materials(Lattice lattice, int[] out) {
    int end = begin(0, lattice.size(), lattice.size(), out.length);
    surface.materials(Positions.LATTICE, lattice.xs, lattice.ys, 0, end, out);
    ensureOpen();
  }

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, float[] xs, float[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground(probe, Positions.FLOATS, xs, ys, null, offset, end, out, null);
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
    ground(probe, Positions.FLOATS, xs, ys, zs, 0, end, out, null);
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
    ground(probe, Positions.FLOATS, xs, ys, zs, offset, end, out.outputs.heights, out.outputs);
  }

  /** The {@link #ground(Probe, double, double) ground level} at each position. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out) {
    ground(probe, xs, ys, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, double[] xs, double[] ys, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    ground(probe, Positions.DOUBLES, xs, ys, null, offset, end, out, null);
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
    ground(probe, Positions.DOUBLES, xs, ys, zs, 0, end, out, null);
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
    ground(probe, Positions.DOUBLES, xs, ys, zs, offset, end, out.outputs.heights, out.outputs);
  }

  /** The ground level at each position. Only {@link Probe.Mode#NEAR} looks at its altitude. */
  public void ground(Probe probe, Vectors positions, float[] out) {
    ground(probe, positions, out, 0, same(out.length, positions));
  }

  /** The ground level at each position of a range. */
  public void ground(Probe probe, Vectors positions, float[] out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.length);
    try {
      probes.ground(probe, positions.view, offset, end, out, null);
    } finally {
      ensureOpen();
    }
  }

  /** The ground level and what is stood on, for a range. */
  public void ground(Probe probe, Vectors positions, Footing out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.outputs.length());
    try {
      probes.ground(probe, positions.view, offset, end, out.outputs.heights, out.outputs);
    } finally {
      ensureOpen();
    }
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
    try {
      probes.altitudes(probe, Positions.FLOATS, xs, ys, zs, offset, end, out);
    } finally {
      ensureOpen();
    }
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
    try {
      probes.altitudes(probe, Positions.DOUBLES, xs, ys, zs, offset, end, out);
    } finally {
      ensureOpen();
    }
  }

  /** The altitude of each position, whose upward coordinate is a height above the ground. */
  public void altitudes(Probe probe, Vectors positions, float[] out) {
    altitudes(probe, positions, out, 0, same(out.length, positions));
  }

  /** The altitude of each position of a range. */
  public void altitudes(Probe probe, Vectors positions, float[] out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.length);
    try {
      probes.altitudes(probe, positions.view, offset, end, out);
    } finally {
      ensureOpen();
    }
  }

  /**
   * The metres to the first hit of one ray on the terrain or the town, or NaN for a miss. {@link
   * Rays} has the rules. A batch is much faster for each ray.
   */
  public float cast(double x, double y, double z, double dx, double dy, double dz, double range) {
    ensureOpen();
    try {
      return raycaster.cast(x, y, z, dx, dy, dz, range);
    } finally {
      ensureOpen();
    }
  }

  /**
   * The first hit of each ray. The first ray to cross a changed page, or to see a changed town,
   * indexes it on the heap.
   */
  public void cast(Rays rays, Rays.Hits out) {
    cast(rays, out, 0, same(out.arrays.length(), rays));
  }

  /** The first hit of each ray of a range. */
  public void cast(Rays rays, Rays.Hits out, int offset, int count) {
    int end = begin(offset, count, rays.inputs.shortest(), out.arrays.length());
    try {
      raycaster.cast(rays.inputs, rays.target, offset, end, out.arrays);
    } finally {
      ensureOpen();
    }
  }

  /** Casts one ray, fills a hit, and says whether there is one. */
  public boolean cast(
      double x, double y, double z, double dx, double dy, double dz, double range, Hit hit) {
    cast(hit.aim(x, y, z, dx, dy, dz, range), hit.hits, 0, 1);
    return hit.found();
  }

  /** Probes from one position, fills a hit with what is stood on, and says if there is ground. */
  public boolean ground(Probe probe, double x, double y, double z, Hit hit) {
    hit.probe(this, probe, x, y, z);
    return hit.found();
  }

  /**
   * Moves a shape's centre along each ray, and finds what it meets first. A shape that starts
   * within 1 mm of a surface hits it, at distance 0, only if it moves into it. One that starts
   * deeper has distance 0 and {@link Rays.Hits#withStartedInside started inside}.
   */
  public void sweep(Shape shape, Rays rays, Rays.Hits out) {
    sweep(shape, rays, out, 0, same(out.arrays.length(), rays));
  }

  /** Sweeps a shape along each ray of a range. */
  public void sweep(Shape shape, Rays rays, Rays.Hits out, int offset, int count) {
    int paths = Math.min(rays.inputs.shortest(), shape.inputs.length());
    int end = begin(offset, count, paths, out.arrays.length());
    try {
      if (shape.inputs.isPoint()) {
        raycaster.cast(rays.inputs, rays.target, offset, end, out.arrays);
      } else {
        sweeper.sweep(shape.inputs, rays.inputs, rays.target, offset, end, out.arrays);
      }
    } finally {
      ensureOpen();
    }
  }

  /** Sweeps a shape along one ray, fills a hit, and says whether there is one. */
  public boolean sweep(
      Shape shape,
      double x,
      double y,
      double z,
      double dx,
      double dy,
      double dz,
      double range,
      Hit hit) {
    sweep(shape, hit.aim(x, y, z, dx, dy, dz, range), hit.hits, 0, 1);
    return hit.found();
  }

  /** What a shape touches or overlaps with its centre at each position. */
  public void contacts(Shape shape, double[] xs, double[] ys, double[] zs, Contacts out) {
    contacts(shape, xs, ys, zs, out, 0, same(xs.length, same(ys.length, zs.length)));
  }

  /** The contacts at each position of a range. */
  public void contacts(
      Shape shape, double[] xs, double[] ys, double[] zs, Contacts out, int offset, int count) {
    int positions = Math.min(xs.length, Math.min(ys.length, zs.length));
    int end = begin(offset, count, Math.min(positions, shape.inputs.length()), out.arrays.length());
    try {
      sweeper.contacts(shape.inputs, Positions.DOUBLES, xs, ys, zs, offset, end, out.arrays);
    } finally {
      ensureOpen();
    }
  }

  /** What a shape touches or overlaps with its centre at each position. */
  public void contacts(Shape shape, Vectors centres, Contacts out) {
    contacts(shape, centres, out, 0, same(centres.size(), centres));
  }

  /** The contacts at each position of a range. */
  public void contacts(Shape shape, Vectors centres, Contacts out, int offset, int count) {
    int end =
        begin(offset, count, Math.min(centres.size(), shape.inputs.length()), out.arrays.length());
    VectorView at = centres.accessible();
    try {
      sweeper.contacts(shape.inputs, Positions.COLUMNS, at.x, at.y, at.z, offset, end, out.arrays);
    } finally {
      ensureOpen();
    }
  }

  /**
   * The nearest point of any surface to each ray's origin, within the ray's range. Directions do
   * not count: see {@link Rays#around}.
   */
  public void nearest(Rays around, Rays.Hits out) {
    nearest(around, out, 0, same(out.arrays.length(), around));
  }

  /** The nearest surface to each origin of a range. */
  public void nearest(Rays around, Rays.Hits out, int offset, int count) {
    int end = begin(offset, count, around.inputs.shortest(), out.arrays.length());
    try {
      sweeper.nearest(around.inputs, around.target, offset, end, out.arrays);
    } finally {
      ensureOpen();
    }
  }

  /** Fills a hit with the nearest surface within some metres, and says whether there is one. */
  public boolean nearest(double x, double y, double z, double range, Hit hit) {
    nearest(hit.aim(x, y, z, 0, 0, 0, range), hit.hits, 0, 1);
    return hit.found();
  }

  /**
   * Whether the terrain or the town is in the way between two points. The first and the last
   * millimetre do not count, nor does the rounding of a float altitude, so a point on the ground, a
   * floor or a ceiling can see and be seen. A line that {@link Rays} says misses everything is not
   * blocked.
   */
  public boolean blocked(double x, double y, double z, double toX, double toY, double toZ) {
    ensureOpen();
    try {
      return raycaster.blocked(x, y, z, toX, toY, toZ);
    } finally {
      ensureOpen();
    }
  }

  /** Whether each line is {@link #blocked(double, double, double, double, double, double)}. */
  public void blocked(Rays lines, boolean[] out) {
    blocked(lines, out, 0, same(out.length, lines));
  }

  /** Whether each line of a range is blocked. */
  public void blocked(Rays lines, boolean[] out, int offset, int count) {
    int end = begin(offset, count, lines.inputs.shortest(), out.length);
    try {
      raycaster.blocked(lines.inputs, lines.target, offset, end, out);
    } finally {
      ensureOpen();
    }
  }

  /**
   * The highest terrain within a radius of a position, where a flat footprint would land; NaN if
   * there is no ground under any of it. At radius 0 it is the {@link #height}, where a point would
   * touch.
   *
   * @throws IllegalArgumentException unless the radius is from 0 to 10,000
   */
  public float land(double x, double y, double radius) {
    ensureOpen();
    float height = Footprint.land(bounds, x, y, radius);
    ensureOpen();
    return height;
  }

  /** Where a footprint would {@link #land(double, double, double) land} at each position. */
  public void land(float[] xs, float[] ys, double radius, float[] out) {
    land(xs, ys, radius, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** Where a footprint would land at each position of a range. */
  public void land(float[] xs, float[] ys, double radius, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Footprint.land(bounds, Positions.FLOATS, xs, ys, radius, offset, end, out);
    ensureOpen();
  }

  /** Where a footprint would {@link #land(double, double, double) land} at each position. */
  public void land(double[] xs, double[] ys, double radius, float[] out) {
    land(xs, ys, radius, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** Where a footprint would land at each position of a range. */
  public void land(double[] xs, double[] ys, double radius, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    Footprint.land(bounds, Positions.DOUBLES, xs, ys, radius, offset, end, out);
    ensureOpen();
  }

  /** Where a footprint would {@link #land(double, double, double) land} at each position. */
  public void land(Vectors positions, double radius, float[] out) {
    land(positions, radius, out, 0, same(out.length, positions));
  }

  /** Where a footprint would land at each position of a range. */
  public void land(Vectors positions, double radius, float[] out, int offset, int count) {
    int end = begin(offset, count, positions.size(), out.length);
    VectorView at = positions.accessible();
    Footprint.land(bounds, Positions.COLUMNS, at.x, at.y, radius, offset, end, out);
    ensureOpen();
  }

  /**
   * Moves each body by a level displacement in metres, as far as it can go. It is first put on the
   * ground, however far below that is. Then it follows the ground, climbs stairs, and slides along
   * walls, steep slopes, deep drops and holes. However long the displacement, it passes through no
   * wall and no floor. Bodies do not see each other.
   */
  public void walk(Walker walker, Walker.Bodies bodies, double[] dxs, double[] dys) {
    walk(walker, bodies, dxs, dys, 0, same(same(dxs.length, dys.length), bodies));
  }

  /** Moves each body of a range. */
  public void walk(
      Walker walker, Walker.Bodies bodies, double[] dxs, double[] dys, int offset, int count) {
    int end = begin(offset, count, Math.min(dxs.length, dys.length), bodies.arrays.length());
    travel(walker, bodies, Positions.DOUBLES, dxs, dys, null, offset, end);
  }

  /** Walks each body by the level part of a displacement. */
  public void walk(Walker walker, Walker.Bodies bodies, Vectors displacements) {
    walk(walker, bodies, displacements, 0, same(same(displacements.size(), bodies), displacements));
  }

  /** Walks each body of a range. */
  public void walk(
      Walker walker, Walker.Bodies bodies, Vectors displacements, int offset, int count) {
    int end = begin(offset, count, displacements.size(), bodies.arrays.length());
    VectorView by = displacements.accessible();
    travel(walker, bodies, Positions.COLUMNS, by.x, by.y, null, offset, end);
  }

  /**
   * Moves each body by a displacement in metres, which may be a jump or a fall. The caller owns
   * gravity. A body is first carried by what it stands on, and pushed out of what has come to
   * overlap it. On the ground it goes as in a {@link #walk}, but over any edge. Unless it rises, it
   * sticks to ground within its step; past that it is airborne, and falls only by its {@code dzs}.
   */
  public void move(Walker walker, Walker.Bodies bodies, double[] dxs, double[] dys, double[] dzs) {
    move(
        walker,
        bodies,
        dxs,
        dys,
        dzs,
        0,
        same(same(dxs.length, same(dys.length, dzs.length)), bodies));
  }

  /** Moves each body of a range. */
  public void move(
      Walker walker,
      Walker.Bodies bodies,
      double[] dxs,
      double[] dys,
      double[] dzs,
      int offset,
      int count) {
    int shortest = Math.min(Math.min(dxs.length, dys.length), dzs.length);
    int end = begin(offset, count, shortest, bodies.arrays.length());
    travel(walker, bodies, Positions.DOUBLES, dxs, dys, dzs, offset, end);
  }

  /** Moves each body by a displacement, which may be a jump or a fall. */
  public void move(Walker walker, Walker.Bodies bodies, Vectors displacements) {
    move(walker, bodies, displacements, 0, same(same(displacements.size(), bodies), displacements));
  }

  /** Moves each body of a range. */
  public void move(
      Walker walker, Walker.Bodies bodies, Vectors displacements, int offset, int count) {
    int end = begin(offset, count, displacements.size(), bodies.arrays.length());
    VectorView by = displacements.accessible();
    travel(walker, bodies, Positions.COLUMNS, by.x, by.y, by.z, offset, end);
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
    return mesh(detail, meshes -> meshes.ofSamples(samples));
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
    return mesh(detail, meshes -> meshes.between(x0, y0, x1, y1));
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
    return mesh(detail, meshes -> meshes.around(x, y, distance));
  }

  /**
   * The triangles of the terrain, the town and the movers that reach into a box, in the world's
   * coordinates and anticlockwise from their fronts. Triangles are not cut, and one that passes
   * just by the box may be among them if its own box reaches in. It is for feeding a physics engine
   * or a navigation mesh.
   *
   * @throws IllegalArgumentException if there are more than {@link #mesh(Area, Detail)} allows
   */
  public Mesh triangles(Box box) {
    return triangles(box, RayInputs.ALL_LAYERS);
  }

  /** The same, of what is on any of some {@link Placement#withLayers layers}. */
  public Mesh triangles(Box box, int layers) {
    return mesh(Detail.within(0), meshes -> meshes.in(box, townIndex(), layers));
  }

  /**
   * The ids, in order, of the movers that reach into a box: all that have a triangle there, and
   * perhaps some that come near. Unlike {@link #placementsIn}, it costs nothing for the town.
   */
  public long[] moversIn(Box box) {
    ensureOpen();
    return movers == null ? new long[0] : TownIndex.EMPTY.withMovers(movers).idsNear(box);
  }

  /**
   * A box that holds each placement and mover, by id, in a new map. Unlike {@link #placements} it
   * reads no triangles, so it suits choosing what to load from a large town.
   */
  public SortedMap<Long, Box> placementBounds() {
    ensureOpen();
    try {
      return townIndex().placementBounds();
    } finally {
      ensureOpen();
    }
  }

  /**
   * Does now what a query would otherwise do when it first comes to a place: it reads and indexes
   * the town and its meshes, and checks each stored page and derives its bounds. Later snapshots of
   * the same {@link World} take over whatever has not changed, so call it once at the start, and
   * again after a large edit. It takes heap for all the meshes.
   */
  public void prepare() {
    ensureOpen();
    try {
      townIndex().prepare();
      bounds.prepare();
    } finally {
      ensureOpen();
    }
  }

  /** The number of this revision: 0 for a new world, and one more for each edit. */
  public long revision() {
    ensureOpen();
    return revision.number();
  }

  /** The world's identity and this revision, for a later {@link #changedSince}. */
  public Cursor cursor() {
    return new Cursor(revision.identity(), revision());
  }

  /**
   * Names the copy of the world's folder that made this revision. A copy gets a number of its own
   * when it is first edited. Unlike {@link World#identity}, it also tells apart the copies of a
   * world from version 0.1.0.
   */
  public long copyId() {
    ensureOpen();
    return revision.editor();
  }

  /** As {@link #descendsFrom(Cursor)}, for a revision of the copy with a {@link #copyId}. */
  public boolean descendsFrom(long copyId, long number) {
    ensureOpen();
    return revision.descendsFrom(copyId, number);
  }

  /**
   * What edits have changed after a cursor's revision, up to and including this one. Any number of
   * consumers may each keep a cursor, for any length of time. A cursor of another world or of a
   * later revision gives everything: see {@link Changes#startsAfresh}. Only changed pages are read.
   */
  public Changes changedSince(Cursor cursor) {
    return new Changes(this, cursor);
  }

  /**
   * Whether a cursor names this revision or one that led to it, so that the changes since it do not
   * {@linkplain Changes#startsAfresh start afresh}. Unlike those, this reads no page.
   */
  public boolean descendsFrom(Cursor cursor) {
    ensureOpen();
    return revision.descendsFrom(cursor);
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

  /**
   * Writes this revision as a new, compact world, while others go on editing. The copy keeps the
   * revision's number, but has an identity of its own, since its history parts from here. It is on
   * disk when this returns; if this fails, no world is left. Read permission on the original is
   * enough, but the JVM must be able to write worlds.
   *
   * @param directory empty or not yet there, as for {@link World#create(Path, Grid)}
   * @return the copy's identity and revision, with which a consumer that has seen this snapshot can
   *     go on in the copy
   */
  public Cursor backup(Path directory) {
    return backup(directory, Disk.LOCAL);
  }

  Cursor backup(Path directory, Disk disk) {
    long number = revision();
    return new Cursor(Creation.backup(revision, directory, disk), number);
  }

  /** Lets writers reuse this revision's pages. Closing again does nothing. */
  @Override
  public void close() {
    revision.close();
  }

  private Survey survey() {
    ensureOpen();
    return new Survey(grid().paged, revision.directory(), pages());
  }

  /** Checks a batch, and returns its end. */
  private int begin(int offset, int count, int positions, int answers) {
    ensureOpen();
    return Objects.checkFromIndexSize(offset, count, Math.min(positions, answers)) + count;
  }

  private static int shortest(float[] a, float[] b, float[] c) {
    return Math.min(a.length, Math.min(b.length, c.length));
  }

  private void check(int page) {
    ensureOpen();
    revision.check(page);
  }

  @Override
  PageSource pages() {
    return page -> revision.page(page);
  }

  @Override
  void ensureOpen() {
    revision.ensureOpen();
  }

  private <P> void ground(
      Probe probe,
      Positions<P> kind,
      P xs,
      P ys,
      float @Nullable [] zs,
      int from,
      int to,
      float[] out,
      @Nullable SurfaceOutputs details) {
    try {
      probes.ground(probe, kind, xs, ys, zs, from, to, out, details);
    } finally {
      // Without the pin, a mesh's missing file is no damage.
      ensureOpen();
    }
  }

  private static int shortest(float @Nullable [] zs, Footing out) {
    return Math.min(out.outputs.length(), zs == null ? Integer.MAX_VALUE : zs.length);
  }

  private <P> void travel(
      Walker walker,
      Walker.Bodies bodies,
      Positions<P> kind,
      P dxs,
      P dys,
      @Nullable P dzs,
      int from,
      int to) {
    try {
      Walk.all(
          bounds.cells,
          townIndex(),
          revision.number(),
          proof,
          walker,
          bodies.arrays,
          kind,
          dxs,
          dys,
          dzs,
          from,
          to);
    } catch (WorldException e) {
      // Without the pin, a mesh's missing file is no damage.
      ensureOpen();
      throw e;
    }
  }

  @Override
  HeightSource heightSource() {
    return surface;
  }

  @Override
  Town town() {
    return movers == null ? revision.town() : revision.town().withMovers(movers.table);
  }

  @Override
  TownIndex townIndex() {
    TownIndex known = townIndex;
    if (known == null) {
      known =
          movers == null || movers.table.rows() == 0
              ? revision.townIndex()
              : revision.townIndex().withMovers(movers);
      townIndex = known;
    }
    return known;
  }

  private Mesh mesh(Detail detail, Function<RevisionMeshes, TriangleMesh> part) {
    ensureOpen();
    try {
      return new Mesh(
          part.apply(
              new RevisionMeshes(grid().paged, revision.directory(), pages(), detail.tolerance)));
    } finally {
      // Pages that changed under a closed snapshot may have caused any other failure.
      ensureOpen();
    }
  }
}
