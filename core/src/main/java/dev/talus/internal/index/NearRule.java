package dev.talus.internal.index;

/**
 * Which level something stands on: of the terrain and the floors, the highest at or below a limit;
 * with none, the terrain, which also wins a tie. The {@code near} probe and walkers share this.
 */
public final class NearRule {
  private NearRule() {}

  /** A floor counts if it is above this altitude. */
  public static float above(float terrain, float limit) {
    return terrain <= limit ? terrain : Float.NEGATIVE_INFINITY;
  }

  /** And if it is below this one. */
  public static float below(float limit) {
    return Math.nextUp(limit);
  }
}
