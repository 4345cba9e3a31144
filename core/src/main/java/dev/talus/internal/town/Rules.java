package dev.talus.internal.town;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;

/**
 * What each mode makes of the faces at one point, whose {@link Spots} are {@code from} up to but
 * not including {@code to}. A method returns the ground level, and leaves the face that is stood on
 * in {@link #standing}.
 */
final class Rules {
  /** In metres: by how much a rest may be blocked. */
  private static final double TOLERANCE = 1e-3;

  /** In metres: the two sides of a thin sheet may be this far apart the wrong way, by rounding. */
  private static final float SAME_HEIGHT = 1e-4f;

  long standing;

  private final Spots spots;
  private final Hits ups = new Hits();
  private final Hits downs = new Hits();
  private final Crossings crossings = new Crossings();

  private FaceKernels kernels = Dispatch.forBatch().faces();
  private ProbeSize size = ProbeSize.DEFAULT;
  private final Sweep sweep = new Sweep(kernels);

  Rules(Spots spots) {
    this.spots = spots;
  }

  void use(FaceKernels kernels, ProbeMode mode, ProbeSize size) {
    this.kernels = kernels;
    this.size = size;
    sweep.use(kernels, size, mode != ProbeMode.DOWN);
  }

  boolean usesVectors() {
    return kernels.isVector();
  }

  float down(TownIndex index, int from, int to, double x, double y, float terrain) {
    Hits hits = ups;
    if (size.width() > 0) {
      sweep.run(index, x, y);
      hits = sweep.ups;
    } else {
      cross(index, from, to, true, x, y, ups);
    }
    int best =
        hits.highestUpTo(
            Float.isNaN(terrain) ? Double.POSITIVE_INFINITY : terrain + size.heightMaximum());
    return best < 0 || hits.height[best] <= terrain ? on(terrain) : on(hits, best);
  }

  float near(TownIndex index, int from, int to, double x, double y, float z, float terrain) {
    double limit = z + size.step();
    cross(index, from, to, true, x, y, ups);
    int best = ups.highestUpTo(limit);
    return best < 0 || (terrain <= limit && terrain >= ups.height[best])
        ? on(terrain)
        : on(ups, best);
  }

  float up(TownIndex index, int from, int to, double x, double y, float terrain) {
    cross(index, from, to, true, x, y, ups);
    cross(index, from, to, false, x, y, downs);
    fillSolids();
    if (size.width() > 0) {
      sweep.run(index, x, y);
    }
    return lowestRest(terrain);
  }

  private void cross(TownIndex index, int from, int to, boolean up, double x, double y, Hits hits) {
    hits.size = 0;
    for (int n = from; n < to; n++) {
      int entry = spots.entry[n];
      crossings.add(kernels, index.slots.get(spots.slot[entry]), spots, entry, up, x, y, hits);
    }
  }

  /** Lets each up-facing crossing block as far down as the underside that it pairs with. */
  private void fillSolids() {
    ups.sort();
    downs.sort();
    int below = 0;
    for (int up = 0; up < ups.size; up++) {
      if (ups.shell[up] == Hits.NO_SOLID) {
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
        downs.shell[down] = Hits.NO_SOLID;
        ups.bottom[up] = downs.height[down] < ups.height[up] ? downs.height[down] : ups.height[up];
      }
    }
  }

  /** Climbs from the terrain, jumping over whatever blocks the probe. */
  private float lowestRest(float terrain) {
    boolean wide = size.width() > 0;
    Hits floors = wide ? sweep.ups : ups;
    int floor = Float.isNaN(terrain) ? floors.lowestFrom(Double.NEGATIVE_INFINITY) : -1;
    double z = floor < 0 ? terrain : floors.height[floor];
    while (true) {
      double head = z + size.headroom() - TOLERANCE;
      double top = downs.topBelow(head, ups.topBelow(head, z + TOLERANCE));
      if (wide) {
        top = sweep.downs.topBelow(head, sweep.ups.topBelow(head, top));
      }
      if (!(top > z + TOLERANCE)) {
        return floor < 0 ? on(terrain) : on(floors, floor);
      }
      floor = floors.lowestFrom(top - TOLERANCE);
      if (floor < 0) {
        return on(terrain);
      }
      z = floors.height[floor];
    }
  }

  private float on(float terrain) {
    standing = Hits.NO_FACE;
    return terrain;
  }

  private float on(Hits hits, int hit) {
    standing = hits.face[hit];
    return hits.height[hit];
  }
}
