package dev.talus.internal.index.terrain;

import org.jspecify.annotations.Nullable;

/**
 * What is known of one page's ground. Each finer bound is null until a query needs it. Threads may
 * race to set one, and all set equal ones.
 */
public final class PageBounds {
  private static final float EARTHLY = 20_000;

  /** In metres. Without ground, the lowest is infinity and the highest minus infinity. */
  public final float lowest;

  public final float highest;

  /** Whether all of the page has ground, within {@link #EARTHLY} metres of zero. */
  public final boolean unbroken;

  @Nullable SlopingBounds above;

  /** Of the mirrored ground, so that a ray under the ground is a ray above that. */
  @Nullable SlopingBounds below;

  float @Nullable [] squares;

  PageBounds(float lowest, float highest, boolean whole) {
    this.lowest = lowest;
    this.highest = highest;
    unbroken = whole && lowest > -EARTHLY && highest < EARTHLY;
  }
}
