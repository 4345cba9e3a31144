package dev.talus.internal.geometry;

/** Which origins and directions make a ray or a sweep. */
public final class Heading {
  /** In metres: beyond this, doubles can no longer tell where a query is. */
  public static final double FARTHEST_ORIGIN = 1e15;

  private Heading() {}

  public static boolean isOrigin(double x, double y, double z) {
    return Math.abs(x) + Math.abs(y) + Math.abs(z) <= FARTHEST_ORIGIN;
  }

  /** The length of a direction, or NaN if it is zero or not finite. */
  public static double length(double dx, double dy, double dz) {
    double square = dx * dx + dy * dy + dz * dz;
    return square > 1e-200 && square < 1e200 ? Math.sqrt(square) : extreme(dx, dy, dz);
  }

  /** For a direction whose square would overflow or vanish. */
  private static double extreme(double dx, double dy, double dz) {
    double longest = Math.max(Math.abs(dx), Math.max(Math.abs(dy), Math.abs(dz)));
    double a = dx / longest;
    double b = dy / longest;
    double c = dz / longest;
    double length = longest * Math.sqrt(a * a + b * b + c * c);
    return length < Double.POSITIVE_INFINITY ? length : Double.NaN;
  }
}
