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
  private final Track[] tracks = new Track[RayBlock.RAYS];
  private final Flights flights = new Flights();
  private final Regions regions = new Regions();

  /** The rays that are among the bounds, and those that wait for a walk. */
  private final int[] flying = new int[RayBlock.RAYS];

  private final int[] landing = new int[RayBlock.RAYS];

  /** For each ray that has landed, where the four rows of heights ahead of it begin. */
  private final long[] firstRows = new long[RayBlock.RAYS];

  /** Each track's side again, so that a step does not bring the tracks into the cache. */
  private final int[] sides = new int[RayBlock.RAYS];

  private final int[] lanes = new int[RayBlock.RAYS];
  private int flyingCount;
  private int landingCount;

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  long prefetched;

  TerrainCaster() {
    Arrays.setAll(tracks, _ -> new Track());
  }

  void cast(Bounds bounds, Ray[] rays, int count) {
    launch(bounds.facets, rays, count);
    while (flyingCount > 0) {
      landingCount = 0;
      while (flyingCount > 0) {
        lookDown(bounds);
        flights.step(flyingCount);
        land(bounds.facets);
      }
      prefetch(bounds.facets);
      walkAll(bounds.facets, rays);
    }
  }

  private void launch(Facets facets, Ray[] rays, int count) {
    flights.prepare(facets);
    flyingCount = 0;
    for (int k = 0; k < count; k++) {
      if (rays[k].range >= 0 && tracks[k].start(facets, rays[k])) {
        if (tracks[k].isUpright()) {
          castUpright(facets, rays[k]);
        } else {
          takeOff(k);
        }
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
    sides[k] = tracks[k].side;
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
    }
  }

  /** Looks up the bound of each ray's square. */
  private void lookDown(Bounds bounds) {
    double[] fields = flights.fields;
    for (int lane = 0, count = flyingCount; lane < count; lane++) {
      int level = flights.level(lane);
      int i = flights.cell(Flights.U, lane);
      int j = flights.cell(Flights.V, lane);
      int side = sides[flying[lane]];
      if (level <= Bounds.PAGE) {
        fields[Flights.BOUND + lane] = bounds.at(i, j, level, side);
      } else if (level == Regions.LEVEL) {
        fields[Flights.BOUND + lane] = regions.at(bounds, i, j, side);
      } else {
        fields[Flights.SIZE + lane] = 1 << Bounds.PAGE;
        fields[Flights.BOUND + lane] = bounds.at(i, j, Bounds.PAGE, side);
      }
    }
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
  }
}
