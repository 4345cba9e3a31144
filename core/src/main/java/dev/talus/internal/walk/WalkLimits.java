package dev.talus.internal.walk;

import dev.talus.Walker;

/** A walker's measures as a walk applies them, in metres. */
public final class WalkLimits {
  /** A ledge or a door of exactly the walker's measure passes, despite rounding. */
  private static final double TOLERANCE = 1e-3;

  /** With less, every ramp would be a ledge. */
  private static final double LEAST_STEP = 0.01;

  double radius;

  /** What is between these two above the feet is in the way. */
  double knee;

  double head;

  /** The most that the feet go down at once. */
  double fall;

  /** Ground is steep if its unit normal has less than this for its z. */
  double flatness;

  void set(Walker walker) {
    radius = walker.radius();
    knee = Math.clamp(walker.step(), LEAST_STEP, 0.9 * walker.height()) + TOLERANCE;
    head = walker.height() - TOLERANCE;
    fall = Math.max(knee, walker.deepestDrop() + TOLERANCE);
    flatness = StrictMath.cos(StrictMath.toRadians(walker.steepestSlope())) - 1e-6;
  }
}
