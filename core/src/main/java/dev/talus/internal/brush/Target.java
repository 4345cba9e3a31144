package dev.talus.internal.brush;

import dev.talus.internal.page.Rectangle;

/** The heights that one stroke would give at full weight. */
@FunctionalInterface
interface Target {
  /** Is asked once for each tile, before that tile changes. */
  InTile in(Rectangle tile);

  @FunctionalInterface
  interface InTile {
    /** NaN leaves the sample alone. */
    double height(int i, int j, float old);
  }
}
