package dev.talus.internal.town;

/**
 * Where a mesh is: scaled, then turned, then moved.
 *
 * @param turn degrees anticlockwise
 */
public record Pose(double x, double y, double z, double turn, double scale) {
  public Pose {
    if (!(Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) <= Shape.MAX_COORDINATE)) {
      throw new IllegalArgumentException(
          "a mesh cannot be placed at (" + x + ", " + y + ", " + z + ")");
    }
    if (!Double.isFinite(turn)) {
      throw new IllegalArgumentException("a mesh cannot be turned by " + turn);
    }
    if (!(scale >= 1e-9 && scale <= 1e9)) {
      throw new IllegalArgumentException("a mesh's scale must be from 1e-9 to 1e9, not " + scale);
    }
  }

  double cosine() {
    return sineOf(turn % 360 + 90);
  }

  double sine() {
    return sineOf(turn % 360);
  }

  /** Exact at quarter turns, so that tiles laid edge to edge meet. */
  private static double sineOf(double degrees) {
    double sine = StrictMath.sin(StrictMath.toRadians(degrees));
    return degrees % 90 == 0 ? Math.rint(sine) + 0.0 : sine;
  }
}
