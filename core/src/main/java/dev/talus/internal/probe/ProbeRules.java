package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;

/**
 * What each mode makes of the faces at one point, whose {@link Candidates} are {@code from} up to
 * but not including {@code to}. A method returns the ground level, and leaves the face that is
 * stood on in {@link #standing}.
 */
final class ProbeRules {
  /** In metres: by how much a rest may be blocked. */
  private static final float TOLERANCE = 1e-3f;

  /** In metres: the two sides of a thin sheet may be this far apart the wrong way, by rounding. */
  private static final float SAME_HEIGHT = 1e-4f;

  /** In headrooms above the terrain: how far up a probe looks at first. */
  private static final float LOW_REST = 1.25f;

  /** What {@link #lowestRest} gives if it finds none. */
  private static final int NO_REST = -2;

  /** Stands for any face, where it does not matter which. */
  private static final long SOME_FACE = -1;

  private static final float ABOVE_ALL = Float.POSITIVE_INFINITY;
  private static final float BELOW_ALL = Float.NEGATIVE_INFINITY;

  long standing;

  private final FaceHits ups = new FaceHits();
  private final FaceHits downs = new FaceHits();
  private final Crossings crossings;

  private FaceKernels kernels = Dispatch.forBatch().faces();
  private Probe probe = Probe.primary();
  private final WideProbe wide;

  /**
   * Whether {@link #standing} must name the triangle, which takes a look-up, or only say that there
   * is one.
   */
  private boolean named;

  ProbeRules(Candidates candidates) {
    crossings = new Crossings(candidates);
    wide = new WideProbe(candidates);
  }

  void use(FaceKernels kernels, Probe probe, boolean named) {
    this.named = named;
    crossings.use(kernels);
    this.kernels = kernels;
    this.probe = probe;
    wide.use(kernels, probe, probe.mode() != Probe.Mode.DOWN);
  }

  void forget() {
    crossings.forget();
    wide.forget();
  }

  boolean usesVectors() {
    return kernels.isVector();
  }

  /** The highest up-facing contact between two altitudes; with none, the terrain. */
  float highest(
      TownIndex town, int first, double x, double y, float low, float high, float terrain) {
    if (probe.width() > 0 && probe.mode() == Probe.Mode.DOWN) {
      wide.run(town, first, x, y);
      FaceHits hits = wide.ups;
      return on(hits, kernels.highest(hits.height, hits.height, hits.size, low, high), terrain);
    }
    crossings.start(x, y);
    return onCrossing(town, crossings.highestFloor(town, first, low, high), terrain);
  }

  float up(TownIndex town, int first, double x, double y, float terrain) {
    float headroom = (float) probe.headroom();
    // Most probes come to rest on the lowest floor or the next, and need no look at the storeys
    // above.
    float top =
        probe.width() == 0 && !Float.isNaN(terrain) ? terrain + LOW_REST * headroom : ABOVE_ALL;
    int floors = cross(town, first, x, y, top);
    while (probe.width() == 0) {
      float[] altitude = crossings.altitude;
      int rest = lowestRest(altitude, altitude, floors, crossings.size, terrain);
      float level = rest < 0 ? terrain : altitude[rest];
      if (crossings.lowestLeftOut < ABOVE_ALL
          && (rest == NO_REST
              || level + headroom >= crossings.lowestLeftOut
              || level + TOLERANCE >= crossings.lowestUnderside)) {
        floors = cross(town, first, x, y, ABOVE_ALL);
      } else if (level + TOLERANCE < crossings.lowestUnderside) {
        // Solids only block more, and one that starts above a rest blocks no more than its
        // underside.
        return onCrossing(town, rest, terrain);
      } else {
        break;
      }
    }
    return upAmongSolids(town, first, floors, x, y, terrain);
  }

  /** Finds the crossings up to at least an altitude, and returns how many of them are up-facing. */
  private int cross(TownIndex town, int first, double x, double y, float top) {
    crossings.start(x, y);
    crossings.add(town, first, 1, top);
    int floors = crossings.size;
    crossings.add(town, first, -1, top);
    return floors;
  }

  private float upAmongSolids(
      TownIndex town, int first, int upCrossings, double x, double y, float terrain) {
    crossings.list(town, 0, upCrossings, ups);
    crossings.list(town, upCrossings, crossings.size, downs);
    fillSolids();
    FaceHits all = ups;
    int floors = ups.size;
    if (probe.width() > 0) {
      wide.run(town, first, x, y);
      all = wide.ups;
      floors = all.size;
      all.addAll(wide.downs);
      all.addAll(ups);
    }
    all.addAll(downs);
    return on(all, lowestRest(all.height, all.bottom, floors, all.size, terrain), terrain);
  }

  /** Lets each up-facing crossing block as far down as the underside that it pairs with. */
  private void fillSolids() {
    ups.sort();
    downs.sort();
    int below = 0;
    for (int up = 0; up < ups.size; up++) {
      if (ups.shell[up] == FaceHits.NO_SOLID) {
        continue;
      }
      float rounding = Math.abs(ups.height[up]) * 0x1p-22f;
      float top = ups.height[up] + (rounding > SAME_HEIGHT ? rounding : SAME_HEIGHT);
      while (below < downs.size && downs.height[below] <= top) {
        below++;
      }
      int down = below - 1;
      while (down >= 0 && downs.shell[down] != ups.shell[up]) {
        down--;
      }
      if (down >= 0) {
        downs.shell[down] = FaceHits.NO_SOLID;
        ups.bottom[up] = downs.height[down] < ups.height[up] ? downs.height[down] : ups.height[up];
      }
    }
  }

  /**
   * Climbs from the terrain, jumping over whatever blocks the probe. Of {@code count} faces, the
   * first {@code floors} can be stood on. Returns which is, -1 for the terrain, or {@link
   * #NO_REST}.
   */
  private int lowestRest(float[] heights, float[] bottoms, int floors, int count, float terrain) {
    float room = (float) probe.headroom() - TOLERANCE;
    int floor = Float.isNaN(terrain) ? kernels.lowest(heights, floors, BELOW_ALL) : -1;
    float z = floor < 0 ? terrain : heights[floor];
    while (true) {
      int blocker = kernels.highest(heights, bottoms, count, z + TOLERANCE, z + room);
      if (blocker < 0) {
        return floor;
      }
      float free = Math.nextDown(heights[blocker] - TOLERANCE);
      floor = kernels.lowest(heights, floors, free > z ? free : z);
      if (floor < 0) {
        return NO_REST;
      }
      z = heights[floor];
    }
  }

  private float onCrossing(TownIndex town, int crossing, float terrain) {
    standing =
        crossing < 0 ? TownIndex.NO_FACE : named ? crossings.face(town, crossing) : SOME_FACE;
    return crossing < 0 ? terrain : crossings.altitude[crossing];
  }

  private float on(FaceHits hits, int hit, float terrain) {
    standing = hit < 0 ? TownIndex.NO_FACE : hits.face[hit];
    return hit < 0 ? terrain : hits.height[hit];
  }
}
