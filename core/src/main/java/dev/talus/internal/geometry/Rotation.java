package dev.talus.internal.geometry;

/**
 * How a mesh is rotated: by a turn about z, or by any unit quaternion. A turn is kept as it was
 * given, since no quaternion makes a quarter turn exactly.
 *
 * @param turn degrees anticlockwise, or NaN if the quaternion was given
 */
public record Rotation(double turn, double x, double y, double z, double w) {
  public static final Rotation NONE = ofTurn(0);

  /** A quaternion this near to unit length is left alone, so that a stored one keeps its bits. */
  private static final double UNIT = 1e-14;

  public static Rotation ofTurn(double degrees) {
    if (!Double.isFinite(degrees)) {
      throw new IllegalArgumentException("a mesh cannot be turned by " + degrees);
    }
    double half = degrees % 720 / 2;
    return new Rotation(degrees, 0, 0, sine(half), cosine(half));
  }

  public static Rotation ofQuaternion(double x, double y, double z, double w) {
    double length = length(x, y, z, w);
    return new Rotation(Double.NaN, x / length, y / length, z / length, w / length);
  }

  /** What a quaternion must be divided by to have unit length. */
  public static double length(double x, double y, double z, double w) {
    double square = x * x + y * y + z * z + w * w;
    if (!(square > 1e-200 && square < 1e200)) {
      throw new IllegalArgumentException(
          "the quaternion (%s, %s, %s, %s) is no rotation: it needs a finite length above 0"
              .formatted(x, y, z, w));
    }
    return Math.abs(square - 1) <= UNIT ? 1 : Math.sqrt(square);
  }

  public boolean isTurn() {
    return !Double.isNaN(turn);
  }

  /** The turn, or for a quaternion where it points the x axis, seen from above. */
  public double heading() {
    return isTurn()
        ? turn
        : StrictMath.toDegrees(StrictMath.atan2(2 * (x * y + z * w), 1 - 2 * (y * y + z * z)));
  }

  public static double cosine(double degrees) {
    return exactSine(degrees % 360 + 90);
  }

  public static double sine(double degrees) {
    return exactSine(degrees % 360);
  }

  /** Exact at quarter turns, so that tiles laid edge to edge meet. */
  private static double exactSine(double degrees) {
    double sine = StrictMath.sin(StrictMath.toRadians(degrees));
    return degrees % 90 == 0 ? Math.rint(sine) + 0.0 : sine;
  }

  @Override
  public String toString() {
    return isTurn() ? "turn " + turn : "rotation (%s, %s, %s, %s)".formatted(x, y, z, w);
  }
}
