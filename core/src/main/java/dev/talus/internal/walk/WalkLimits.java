package dev.talus.internal.walk;

import dev.talus.Walker;

/** A walker's measures as the controller applies them, in metres. */
final class WalkLimits {
  /** A ledge or a door of exactly the walker's measure passes, despite rounding. */
  static final double TOLERANCE = 1e-3;

  /** How far a face may reach into a body that counts as touching it. */
  static final double SKIN = 5e-5;

  /** With less, every ramp would be a ledge. */
  private static final double LEAST_STEP = 0.01;

  double radius;
  double height;

  /** What is between these two above the feet is in the way. */
  double knee;

  double head;

  /** The most that the feet go down at once. */
  double fall;

  /** Ground is steep if its unit normal has less than this for its z. */
  double flatness;

  /** The longest piece of a path that is tried at once. */
  double stride;

  /** Whether bodies leave the ground, as in {@code move}, or keep to it, as in {@code walk}. */
  boolean flies;

  void set(Walker walker, double cell, boolean mayFly) {
    flies = mayFly;
    radius = walker.radius();
    height = walker.height();
    knee = Math.clamp(walker.step(), LEAST_STEP, 0.9 * height) + TOLERANCE;
    head = height - TOLERANCE;
    fall = Math.max(knee, walker.deepestDrop() + TOLERANCE);
    flatness = walker.slopeCosine() - 1e-6;
    stride = Math.min(radius, cell) / 2;
  }
}
