package dev.talus.internal.ray;

import dev.talus.internal.kernel.Facets;
import dev.talus.internal.kernel.Point;
import java.util.Arrays;

/**
 * Casts a block of rays at the terrain. A ray skips the squares of {@link Bounds} that it clears,
 * goes down a level where it does not, and at the finest goes to {@link CellWalk}.
 *
 * <p>Each step depends on the one before and ends in a choice that no processor can predict. So the
 * rays take one step each in turn and choose by arithmetic, which lets their steps overlap.
 */
final class TerrainCaster {
  private final Track[] tracks = new Track[RayBlock.RAYS];
  private final Regions regions = new Regions();

  /** The rays that are among the bounds, and those that wait for a walk. */
  private final int[] flying = new int[RayBlock.RAYS];

  private final int[] landing = new int[RayBlock.RAYS];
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
        stepAll(bounds);
      }
      prefetch(bounds.facets);
      walkAll(bounds.facets, rays);
    }
  }

  private void launch(Facets facets, Ray[] rays, int count) {
    flyingCount = 0;
    for (int k = 0; k < count; k++) {
      if (rays[k].range >= 0 && tracks[k].start(facets, rays[k])) {
        if (tracks[k].isUpright()) {
          castUpright(facets, rays[k]);
        } else {
          flying[flyingCount++] = k;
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

  private void stepAll(Bounds bounds) {
    int kept = 0;
    int landed = landingCount;
    for (int n = 0, count = flyingCount; n < count; n++) {
      int k = flying[n];
      Track track = tracks[k];
      int goesOn = step(bounds, track);
      int lands = (track.level - Bounds.FINEST) >>> 31;
      flying[kept] = k;
      kept += goesOn & ~lands;
      landing[landed] = k;
      landed += lands;
    }
    flyingCount = kept;
    landingCount = landed;
  }

  /** Times are compared by their bits, which sort as they do. Returns 0 at the end, or else 1. */
  private int step(Bounds bounds, Track track) {
    int i = track.i;
    int j = track.j;
    int level = track.level;
    float bound =
        level > Bounds.PAGE
            ? regions.at(bounds, i, j, track.side)
            : bounds.at(i, j, level, track.side);
    long end = bits(track.end);
    long exit =
        least(end, least(bits(track.u.exit(i, 1 << level)), bits(track.v.exit(j, 1 << level))));
    double room = track.sideZ + track.sideDz * track.t - bound;
    long roomBits = bits(room);
    long reach = bits(track.t + Double.longBitsToDouble(roomBits & ~(roomBits >> 63)) * track.fall);
    // A track that only just reaches its exit is stopped too, so that one of no length is tested.
    int stopped = (int) ((reach - exit - 1) >> 63);
    long next = least(reach, exit);
    track.exit = Double.longBitsToDouble(exit);
    track.resume(Double.longBitsToDouble(next), level);
    // Up to the largest square that the track has just entered.
    int entered = 31 - Integer.numberOfLeadingZeros((i ^ track.i) | (j ^ track.j) | 1 << level);
    int nextLevel = (Math.min(entered, track.topLevel) & ~stopped) | ((level - 1) & stopped);
    track.level = nextLevel > Bounds.PAGE && nextLevel < Regions.LEVEL ? Bounds.PAGE : nextLevel;
    return (int) ((next - end) >>> 63) | (stopped & 1);
  }

  private static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  private static long least(long a, long b) {
    return b + ((a - b) & ((a - b) >> 63));
  }

  /** Touches the heights that the walks will want, so that their cache misses overlap. */
  private void prefetch(Facets facets) {
    long sum = 0;
    for (int n = 0; n < landingCount; n++) {
      Track track = tracks[landing[n]];
      long cell = Math.max(0, facets.cell(track.i, track.j));
      sum += facets.row(cell, 0) + facets.row(cell, 1);
    }
    prefetched = sum;
  }

  private void walkAll(Facets facets, Ray[] rays) {
    for (int n = 0; n < landingCount; n++) {
      int k = landing[n];
      if (CellWalk.run(facets, tracks[k], rays[k])) {
        flying[flyingCount++] = k;
      }
    }
  }
}
