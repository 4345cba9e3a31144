package dev.talus.internal.sweep;

import dev.talus.Placement;
import dev.talus.internal.batch.HitOutputs;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.surface.Cells;

/**
 * Names any triangle in a long: the town's as {@link TownIndex#face} does, and the terrain's by
 * negative numbers.
 */
final class FaceIds {
  private static final int COLUMN_BITS = 24;

  private FaceIds() {}

  static long ofTerrain(int i, int j, int half) {
    return Long.MIN_VALUE | ((long) j << COLUMN_BITS | i) << 1 | half;
  }

  static int material(Cells cells, TownIndex town, long face) {
    if (face > 0) {
      return town.material(face);
    }
    int i = (int) (face >> 1) & ((1 << COLUMN_BITS) - 1);
    int j = (int) (face >> (COLUMN_BITS + 1));
    return cells.surface.material(cells.x(i + 0.5), cells.y(j + 0.5));
  }

  static long placement(TownIndex town, long face) {
    return face > 0 ? town.id(face) : Placement.NONE;
  }

  static int triangle(TownIndex town, long face) {
    return face > 0 ? town.triangle(face) : HitOutputs.NO_TRIANGLE;
  }

  /** As for rays, the terrain wins a tie. */
  static boolean precedes(TownIndex town, long face, long other) {
    return (face < 0 || other < 0) ? face < other : town.precedes(face, other);
  }
}
