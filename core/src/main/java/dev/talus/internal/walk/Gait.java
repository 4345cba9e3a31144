package dev.talus.internal.walk;

/** A walker's measures, in metres and degrees: as they were given, and as a walk applies them. */
public final class Gait {
  /** In metres: a ledge or a door of exactly the walker's measure passes, despite rounding. */
  private static final double TOLERANCE = 1e-3;

  /** In metres. With less, every ramp would be a ledge. */
  private static final double LEAST_STEP = 0.01;

  public final double radius;
  public final double height;
  public final double step;
  public final double slope;
  public final double drop;

  /** What is between these two above the feet is in the way. */
  final double knee;

  final double head;

  /** The most that the feet go down at once. */
  final double fall;

  /** Ground is steep if its unit normal has less than this for its z. */
  final double flatness;

  public Gait(double radius, double height, double step, double slope, double drop) {
    this.radius = within("radius", radius, 0.01, 100);
    this.height = within("height", height, 0.1, 1000);
    this.step = within("step", step, 0, 1000);
    this.slope = within("steepest slope", slope, 0, 90);
    this.drop = within("deepest drop", drop, 0, Double.POSITIVE_INFINITY);
    knee = Math.clamp(step, LEAST_STEP, 0.9 * height) + TOLERANCE;
    head = height - TOLERANCE;
    fall = Math.max(knee, drop + TOLERANCE);
    flatness = StrictMath.cos(StrictMath.toRadians(slope)) - 1e-6;
  }

  private static double within(String name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          "a walker's %s must be from %s to %s, not %s".formatted(name, least, most, value));
    }
    return value + 0.0;
  }
}
