package dev.talus.internal.ray;

import dev.talus.internal.kernel.Facets;
import dev.talus.internal.kernel.Flights;
import dev.talus.internal.kernel.Point;
import dev.talus.internal.page.PageLayout;
import java.util.Arrays;

/**
 * Casts a block of rays at the terrain. A ray skips the squares of {@link Bounds} that it clears,
 * goes down a level where it does not, and at the finest goes to {@link CellWalk}.
 *
 * <p>Each step depends on the one before and ends in a choice that no processor can predict. So the
 * rays take their steps together, as {@link Flights}.
 */
final class TerrainCaster {
  /** Enough for their cache misses to overlap. */
  private static final int WALKS_TOGETHER = 16;

  private final Track[] tracks = new Track[RayBlock.RAYS];
  private final Flights flights = new Flights();
  private final Regions regions = new Regions();

  /** The rays that are among the bounds, and those that wait for a walk. */
  private final int[] flying = new int[Flights.LANES];

  private final int[] landing = new int[Flights.LANES];

  /** For each ray that has landed, where the four rows of heights ahead of it begin. */
  private final long[] firstRows = new long[Flights.LANES];

  /** Each lane's side again, so that a step does not bring the tracks into the cache. */
  private final int[] sides = new int[Flights.LANES];

  private final int[] lanes = new int[Flights.LANES];
  private int flyingCount;
  private int landingCount;

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  TerrainCaster() {
    Arrays.setAll(tracks, _ -> new Track());
  }

  void cast(Bounds bounds, Ray[] rays, int count) {
    Facets facets = bounds.facets;
    flights.prepare(facets);
    flyingCount = 0;
    landingCount = 0;
    for (int next = 0; next < count || flyingCount > 0; ) {
      while (next < count && flyingCount + landingCount < Flights.LANES) {
        launch(facets, rays[next], next++);
      }
      lookDown(bounds);
      flights.step(flyingCount);
      land(facets);
      if (landingCount >= Math.min(WALKS_TOGETHER, flyingCount)) {
        prefetch(facets);
        walkAll(facets, rays);
      }
    }
  }

  private void launch(Facets facets, Ray ray, int k) {
    if (ray.range >= 0 && !ray.hit && tracks[k].start(facets, ray)) {
      if (tracks[k].isUpright()) {
        castUpright(facets, ray);
      } else {
        takeOff(k);
      }
    }
  }

  /** By the height query, so that the two agree on every border and in every bit. */
  private static void castUpright(Facets facets, Ray ray) {
    double distance = (Point.height(facets.surface, ray.x, ray.y) - ray.z) * ray.dz + 0.0;
    if (distance >= 0 && distance <= ray.range && facets.covers(ray.x, ray.y)) {
      ray.hitGround(distance, ray.x, ray.y);
    }
  }

  private void takeOff(int k) {
    tracks[k].board(flights, flyingCount);
    sides[flyingCount] = tracks[k].side;
    flying[flyingCount++] = k;
  }

  /** Takes out the rays that have ended or landed. */
  private void land(Facets facets) {
    double[] fields = flights.fields;
    int leaving = 0;
    // Backwards, so that the ray that fills a gap is one that stays.
    for (int lane = flyingCount - 1; lane >= 0; lane--) {
      lanes[leaving] = lane;
      leaving += (flights.level(lane) - Bounds.FINEST) >>> 31;
    }
    for (int n = 0; n < leaving; n++) {
      int lane = lanes[n];
      Track track = tracks[flying[lane]];
      track.t = fields[Flights.TIME + lane];
      track.exit = fields[Flights.EXIT + lane];
      long cell = facets.cell(flights.cell(Flights.U, lane), flights.cell(Flights.V, lane));
      firstRows[landingCount] = Math.max(0, cell - ((2 * PageLayout.ROW_BYTES) & ~track.v.forward));
      landing[landingCount] = flying[lane];
      landingCount += ~flights.level(lane) >>> 31;
      flights.copy(--flyingCount, lane);
      flying[lane] = flying[flyingCount];
      sides[lane] = sides[flyingCount];
    }
  }

  /** Looks up the bound of each ray's square. */
  private void lookDown(Bounds bounds) {
    for (int lane = lookDownAtKnown(bounds, 0); lane < flyingCount; ) {
      flights.fields[Flights.BOUND + lane] = anyBound(bounds, lane);
      lane = lookDownAtKnown(bounds, lane + 1);
    }
  }

  /**
   * Returns the first lane whose bound is not at hand. With no call in it, this loop keeps its
   * arrays in registers.
   */
  private int lookDownAtKnown(Bounds bounds, int from) {
    double[] fields = flights.fields;
    for (int lane = from, count = flyingCount; lane < count; lane++) {
      int level = flights.level(lane);
      int i = flights.cell(Flights.U, lane);
      int j = flights.cell(Flights.V, lane);
      float[] page = bounds.ofPageIfKnown(i, j);
      if (page == null || level > Bounds.PAGE) {
        return lane;
      }
      fields[Flights.BOUND + lane] = Bounds.within(page, i, j, level, sides[lane]);
    }
    return flyingCount;
  }

  private float anyBound(Bounds bounds, int lane) {
    int i = flights.cell(Flights.U, lane);
    int j = flights.cell(Flights.V, lane);
    if (flights.level(lane) == Regions.LEVEL) {
      return regions.at(bounds, i, j, sides[lane]);
    }
    int level = Math.min(flights.level(lane), Bounds.PAGE);
    flights.fields[Flights.SIZE + lane] = 1 << level;
    return bounds.at(i, j, level, sides[lane]);
  }

  /** Touches the heights that the walks will want, so that their cache misses overlap. */
  private void prefetch(Facets facets) {
    long sum = 0;
    for (int n = 0; n < landingCount; n++) {
      long first = firstRows[n];
      sum += facets.row(first, 0) + facets.row(first, 1);
      sum += facets.row(first, 2) + facets.row(first, 3);
    }
    prefetched = sum;
  }

  private void walkAll(Facets facets, Ray[] rays) {
    for (int n = 0; n < landingCount; n++) {
      int k = landing[n];
      if (CellWalk.run(facets, tracks[k], rays[k])) {
        takeOff(k);
      }
    }
    landingCount = 0;
  }
}
