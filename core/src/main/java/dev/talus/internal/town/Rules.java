package dev.talus.internal.town;

import dev.talus.internal.kernel.Dispatch;
import dev.talus.internal.kernel.FaceKernels;
import org.jspecify.annotations.Nullable;

/**
 * What each mode makes of the faces at one point. A method returns the ground level, and leaves the
 * face that is stood on in {@link #standing}.
 *
 * <p>{@code tile} is null if no up-facing face is over the point, and {@code found} is its leaf.
 */
final class Rules {
  /** Stands for the terrain, and for no ground. No face is at place 0 of a tile. */
  static final long NO_FACE = 0;

  /** In metres: by how much a rest may be blocked. */
  private static final double TOLERANCE = 1e-3;

  /** In metres: the two sides of a thin sheet may be this far apart the wrong way, by rounding. */
  private static final float SAME_HEIGHT = 1e-4f;

  long standing;

  private final Contacts contacts = new Contacts();

  private FaceKernels kernels = Dispatch.forBatch().faces();
  private TileTable table = TownIndex.EMPTY.table;
  private ProbeSize size = ProbeSize.DEFAULT;

  void use(FaceKernels kernels, TileTable table, ProbeSize size) {
    this.kernels = kernels;
    this.table = table;
    this.size = size;
  }

  void forgetTown() {
    table = TownIndex.EMPTY.table;
  }

  boolean usesVectors() {
    return kernels.isVector();
  }

  float down(@Nullable Tile tile, long found, double x, double y, float terrain) {
    contacts.clear();
    if (size.width() > 0) {
      contacts.sweep(kernels, table, size, false, x, y);
    } else if (tile != null) {
      contacts.cross(kernels, tile, found, true, x, y, 0);
    }
    Hits hits = size.width() > 0 ? contacts.wideUps : contacts.ups;
    int best =
        hits.highestUpTo(
            Float.isNaN(terrain) ? Double.POSITIVE_INFINITY : terrain + size.heightMaximum());
    return best < 0 || hits.height[best] <= terrain ? on(terrain) : on(hits, best);
  }

  float near(@Nullable Tile tile, long found, double x, double y, float z, float terrain) {
    double limit = z + size.step();
    contacts.clear();
    if (tile != null) {
      contacts.cross(kernels, tile, found, true, x, y, 0);
    }
    int best = contacts.ups.highestUpTo(limit);
    return best < 0 || (terrain <= limit && terrain >= contacts.ups.height[best])
        ? on(terrain)
        : on(contacts.ups, best);
  }

  float up(@Nullable Tile tile, long found, double x, double y, float terrain) {
    contacts.clear();
    if (tile != null) {
      contacts.cross(kernels, tile, found, true, x, y, size.headroom());
    }
    if (tile != null && contacts.ups.size > 0) {
      contacts.cross(kernels, tile, found, false, x, y, size.headroom());
      fillSolids(contacts.ups, contacts.downs);
    }
    if (size.width() > 0) {
      contacts.sweep(kernels, table, size, true, x, y);
    }
    return lowestRest(size.width() > 0 ? contacts.wideUps : contacts.ups, terrain);
  }

  /** Lets each up-facing crossing block as far down as the underside that it pairs with. */
  private static void fillSolids(Hits ups, Hits downs) {
    int below = 0;
    for (int up = 0; up < ups.size; up++) {
      float top = ups.height[up] + Math.max(SAME_HEIGHT, Math.abs(ups.height[up]) * 0x1p-22f);
      while (below < downs.size && downs.height[below] <= top) {
        below++;
      }
      int down = below - 1;
      while (down >= 0 && (downs.face[down] == NO_FACE || downs.shell[down] != ups.shell[up])) {
        down--;
      }
      if (down >= 0) {
        downs.face[down] = NO_FACE;
        ups.low[up] = Math.min(ups.low[up], downs.low[down]);
      }
    }
  }

  /** Climbs from the terrain, jumping over whatever blocks the probe. */
  private float lowestRest(Hits floors, float terrain) {
    int floor = Float.isNaN(terrain) ? floors.lowestFrom(Double.NEGATIVE_INFINITY) : -1;
    double z = floor < 0 ? terrain : floors.height[floor];
    while (true) {
      double top = contacts.ups.topOfBlocks(z, TOLERANCE, z);
      top = contacts.downs.topOfBlocks(z, TOLERANCE, top);
      top = contacts.wideUps.topOfBlocks(z, TOLERANCE, top);
      top = contacts.wideDowns.topOfBlocks(z, TOLERANCE, top);
      if (!(top > z)) {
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
    standing = NO_FACE;
    return terrain;
  }

  private float on(Hits hits, int hit) {
    standing = hits.face[hit];
    return hits.height[hit];
  }
}
