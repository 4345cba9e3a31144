package dev.talus;

import dev.talus.internal.kernel.Facets;
import dev.talus.internal.kernel.Geometry;
import dev.talus.internal.kernel.Positions;
import dev.talus.internal.ray.Bounds;
import dev.talus.internal.ray.RayBlock;
import dev.talus.internal.store.Revision;
import dev.talus.internal.town.Solids;
import dev.talus.internal.walk.Footprint;
import dev.talus.internal.walk.Walk;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A {@link Snapshot}'s rays, sight lines and walking. */
abstract sealed class RayQueries extends ProbeQueries permits MeshQueries {
  private final Bounds bounds;

  /** Threads may race to set this, and all set the same immutable object. */
  private @Nullable Solids solids;

  RayQueries(Grid grid, Geometry geometry, Revision revision) {
    super(grid, geometry, revision);
    bounds = new Bounds(new Facets(surface), revision::ensureOpen);
  }

  /**
   * The metres to the first hit of one ray on the terrain or the town, or NaN for a miss. {@link
   * Rays} has the rules. A batch is much faster for each ray.
   */
  public float cast(double x, double y, double z, double dx, double dy, double dz, double range) {
    Solids town = solids();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      return distance(block.aim(x, y, z, dx, dy, dz, range, false), town, false);
    }
  }

  /**
   * The first hit of each ray. The first ray to cross a changed page, or to see a changed town,
   * indexes it on the heap.
   */
  public void cast(Rays rays, Rays.Hits out) {
    cast(rays, out, 0, same(same(rays.spec.shortest(), rays.spec.longest()), out.arrays.length()));
  }

  /** The first hit of each ray of a range. */
  public void cast(Rays rays, Rays.Hits out, int offset, int count) {
    int end = begin(offset, count, rays.spec.shortest(), out.arrays.length());
    Solids town = solids(rays);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      block.cast(bounds, town, rays.spec, offset, end, out.arrays);
    }
    ensureOpen();
  }

  /**
   * Whether the terrain or the town is in the way between two points. The first and the last
   * millimetre do not count, nor does the rounding of a float altitude, so a point on the ground, a
   * floor or a ceiling can see and be seen. A line that {@link Rays} says misses everything is not
   * blocked.
   */
  public boolean blocked(double x, double y, double z, double toX, double toY, double toZ) {
    Solids town = solids();
    try (RayBlock block = RayBlock.POOL.borrow()) {
      block.aim(x, y, z, toX - x, toY - y, toZ - z, Double.POSITIVE_INFINITY, true);
      return !Float.isNaN(distance(block, town, true));
    }
  }

  /** Whether each line is {@link #blocked(double, double, double, double, double, double)}. */
  public void blocked(Rays lines, boolean[] out) {
    blocked(lines, out, 0, same(same(lines.spec.shortest(), lines.spec.longest()), out.length));
  }

  /** Whether each line of a range is blocked. */
  public void blocked(Rays lines, boolean[] out, int offset, int count) {
    int end = begin(offset, count, lines.spec.shortest(), out.length);
    Solids town = solids(lines);
    try (RayBlock block = RayBlock.POOL.borrow()) {
      block.blocked(bounds, town, lines.spec, offset, end, out);
    }
    ensureOpen();
  }

  private float distance(RayBlock block, Solids town, boolean sight) {
    ensureOpen();
    float distance = block.distance(bounds, town, sight);
    ensureOpen();
    return distance;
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
    Footprint.checkRadius(radius);
    try (Footprint footprint = Footprint.POOL.borrow()) {
      float height = footprint.highest(bounds, x, y, radius);
      ensureOpen();
      return height;
    }
  }

  /** Where a footprint would {@link #land(double, double, double) land} at each position. */
  public void land(float[] xs, float[] ys, double radius, float[] out) {
    land(xs, ys, radius, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** Where a footprint would land at each position of a range. */
  public void land(float[] xs, float[] ys, double radius, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    land(Positions.FLOATS, xs, ys, radius, out, offset, end);
  }

  /** Where a footprint would {@link #land(double, double, double) land} at each position. */
  public void land(double[] xs, double[] ys, double radius, float[] out) {
    land(xs, ys, radius, out, 0, same(xs.length, same(ys.length, out.length)));
  }

  /** Where a footprint would land at each position of a range. */
  public void land(double[] xs, double[] ys, double radius, float[] out, int offset, int count) {
    int end = begin(offset, count, Math.min(xs.length, ys.length), out.length);
    land(Positions.DOUBLES, xs, ys, radius, out, offset, end);
  }

  private <P> void land(
      Positions<P> kind, P xs, P ys, double radius, float[] out, int from, int to) {
    Footprint.checkRadius(radius);
    try (Footprint footprint = Footprint.POOL.borrow()) {
      for (int k = from; k < to; k++) {
        out[k] = footprint.highest(bounds, kind.at(xs, k), kind.at(ys, k), radius);
      }
    }
    ensureOpen();
  }

  /**
   * Moves each body by a level displacement in metres, as far as it can go. It is first put on the
   * ground, however far below that is. Then it follows the ground, climbs stairs, slides along
   * walls, and stops at steep slopes, deep drops and holes. However long the displacement, it
   * passes through no wall and no floor. Bodies do not see each other.
   */
  public void walk(Walker walker, Walker.Bodies bodies, double[] dxs, double[] dys) {
    int count = same(same(bodies.xs.length, bodies.length()), same(dxs.length, dys.length));
    walk(walker, bodies, dxs, dys, 0, count);
  }

  /** Moves each body of a range. */
  public void walk(
      Walker walker, Walker.Bodies bodies, double[] dxs, double[] dys, int offset, int count) {
    int end = begin(offset, count, Math.min(dxs.length, dys.length), bodies.length());
    Solids town = solids();
    try (Walk walk = Walk.POOL.borrow()) {
      walk.use(bounds.facets, town, walker.gait);
      for (int k = offset; k < end; k++) {
        walk.move(bodies.xs, bodies.ys, bodies.zs, k, dxs[k], dys[k]);
        if (bodies.stops != null) {
          bodies.stops[k] = Walker.Stop.of(walk.halt());
        }
        if (bodies.obstacles != null) {
          bodies.obstacles[k] = walk.obstacle();
        }
      }
    }
    ensureOpen();
  }

  private Solids solids(Rays rays) {
    return rays.spec.town ? solids() : Solids.NONE;
  }

  /** This may wait for another thread, so it comes before any scratch is borrowed. */
  private Solids solids() {
    Solids known = solids;
    if (known == null) {
      try {
        known = revision.town().solids();
      } catch (IOException e) {
        throw WorldException.of(e);
      }
      solids = known;
    }
    return known;
  }
}
