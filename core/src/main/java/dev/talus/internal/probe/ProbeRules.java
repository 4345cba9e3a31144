package dev.talus.internal.probe;

import dev.talus.Probe;
import dev.talus.internal.index.GroundIndex;
import dev.talus.internal.index.NearRule;
import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import dev.talus.internal.kernel.FacePack;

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

  private static final float BELOW_ALL = Float.NEGATIVE_INFINITY;

  long standing;

  private final FaceHits ups = new FaceHits();
  private final FaceHits downs = new FaceHits();
  private final Crossings crossings;

  private FaceKernels kernels = Dispatch.forBatch().faces();
  private Probe probe = Probe.primary();
  private final WideProbe wide = new WideProbe(kernels);

  ProbeRules(Candidates candidates) {
    crossings = new Crossings(candidates);
  }

  void use(FaceKernels kernels, Probe probe) {
    this.kernels = kernels;
    this.probe = probe;
    wide.use(kernels, probe, probe.mode() != Probe.Mode.DOWN);
  }

  boolean usesVectors() {
    return kernels.isVector();
  }

  float down(GroundIndex index, int from, int to, double x, double y, float terrain) {
    boolean none = Float.isNaN(terrain);
    float low = none ? BELOW_ALL : terrain;
    float high =
        none ? Float.POSITIVE_INFINITY : Math.nextUp((float) (terrain + probe.heightMaximum()));
    if (probe.width() > 0) {
      wide.run(index, x, y);
      FaceHits hits = wide.ups;
      return on(hits, kernels.highest(hits.height, hits.height, hits.size, low, high), terrain);
    }
    crossings.findUps(kernels, index, from, to, x, y);
    return onCrossing(
        index,
        kernels.highest(crossings.altitude, crossings.altitude, crossings.size, low, high),
        terrain);
  }

  float near(GroundIndex index, int from, int to, double x, double y, float z, float terrain) {
    float limit = (float) (z + probe.step());
    crossings.findUps(kernels, index, from, to, x, y);
    return onCrossing(
        index,
        NearRule.floor(kernels, crossings.altitude, crossings.size, terrain, limit),
        terrain);
  }

  float up(GroundIndex index, int from, int to, double x, double y, float terrain) {
    crossings.findUps(kernels, index, from, to, x, y);
    int floors = crossings.size;
    crossings.addDowns(kernels, index, from, to, x, y);
    if (probe.width() == 0) {
      // Solids only block more, and one that starts above a rest blocks no more than its underside.
      float[] altitude = crossings.altitude;
      float rest =
          onCrossing(
              index, lowestRest(altitude, altitude, floors, crossings.size, terrain), terrain);
      if (rest + TOLERANCE < crossings.lowestUnderside) {
        return rest;
      }
    }
    return upAmongSolids(index, floors, x, y, terrain);
  }

  private float upAmongSolids(
      GroundIndex index, int upCrossings, double x, double y, float terrain) {
    crossings.list(kernels, index, 0, upCrossings, ups);
    crossings.list(kernels, index, upCrossings, crossings.size, downs);
    fillSolids();
    FaceHits all = ups;
    int floors = ups.size;
    if (probe.width() > 0) {
      wide.run(index, x, y);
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
   * first {@code floors} can be stood on. Returns which is, or -1 for the terrain.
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
        return floor;
      }
      z = heights[floor];
    }
  }

  private float onCrossing(GroundIndex index, int crossing, float terrain) {
    standing =
        crossing < 0
            ? FaceHits.NO_FACE
            : crossings.name(kernels, index, crossing, FacePack.TRIANGLE);
    return crossing < 0 ? terrain : crossings.altitude[crossing];
  }

  private float on(FaceHits hits, int hit, float terrain) {
    standing = hit < 0 ? FaceHits.NO_FACE : hits.face[hit];
    return hit < 0 ? terrain : hits.height[hit];
  }
}
