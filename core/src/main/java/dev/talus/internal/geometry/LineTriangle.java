package dev.talus.internal.geometry;

/**
 * Where a line crosses a triangle. Probes, rays and walkers all ask this class.
 *
 * <p>The triangle is seen along the line, which is then the point (0, 0): each corner has two
 * coordinates p and q across the line, and a depth along it. Faces that share an edge work out the
 * same number for that edge, so no line passes between them.
 */
public final class LineTriangle {
  /**
   * In metres: a line this near to a face touches it, which closes the seams between placements.
   */
  public static final double SEAM = 1e-7;

  private static final double SPLITTER = 0x1p27 + 1;

  private LineTriangle() {}

  /** The height at which the vertical line through (x, y) touches a triangle, or NaN. */
  public static double touchUpright(double[] t, int at, double x, double y) {
    return touch(
        t[at] - x,
        t[at + 1] - y,
        t[at + 2],
        t[at + 3] - x,
        t[at + 4] - y,
        t[at + 5],
        t[at + 6] - x,
        t[at + 7] - y,
        t[at + 8]);
  }

  /** The depth at which the line touches a triangle, or NaN. */
  public static double touch(
      double ap,
      double aq,
      double depthA,
      double bp,
      double bq,
      double depthB,
      double cp,
      double cq,
      double depthC) {
    double weightA = bp * cq - bq * cp;
    double weightB = cp * aq - cq * ap;
    double weightC = ap * bq - aq * bp;
    double area = weightA + weightB + weightC;
    double turn = Math.copySign(1, area);
    double allowedA = SEAM * (Math.abs(bp - cp) + Math.abs(bq - cq));
    double allowedB = SEAM * (Math.abs(cp - ap) + Math.abs(cq - aq));
    double allowedC = SEAM * (Math.abs(ap - bp) + Math.abs(aq - bq));
    long outside =
        Double.doubleToRawLongBits(turn * weightA + allowedA)
            | Double.doubleToRawLongBits(turn * weightB + allowedB)
            | Double.doubleToRawLongBits(turn * weightC + allowedC);
    // A face that is seen edge on has only rounding for an area. Its neighbours' seams cover it.
    if (outside < 0
        || turn * area <= 1e-3 * (allowedA + allowedB + allowedC)
        || isBeside(ap, bp, cp)
        || isBeside(aq, bq, cq)) {
      return Double.NaN;
    }
    return blend(
        positive(turn * weightA),
        depthA,
        positive(turn * weightB),
        depthB,
        positive(turn * weightC),
        depthC);
  }

  /** Quicker than {@code Math.max}, since only a line within the seam has a negative weight. */
  private static double positive(double weight) {
    return weight < 0 ? 0 : weight;
  }

  /** Widened edges meet far beyond a sharp corner, and this cuts that tip off. */
  private static boolean isBeside(double a, double b, double c) {
    return (a > SEAM && b > SEAM && c > SEAM) || (a < -SEAM && b < -SEAM && c < -SEAM);
  }

  private static double blend(
      double weightA, double a, double weightB, double b, double weightC, double c) {
    return a + (weightB * (b - a) + weightC * (c - a)) / (weightA + weightB + weightC);
  }

  /**
   * As {@link #touchUpright}, for counting crossings, where a seam would count two faces for one.
   *
   * <p>The test is exact, and a line through an edge or a corner counts as if it were a hair to the
   * east and much less to the north. So of faces that share them, it crosses exactly one.
   */
  public static double crossOnce(double[] t, double x, double y) {
    double ax = t[0] - x;
    double ay = t[1] - y;
    double bx = t[3] - x;
    double by = t[4] - y;
    double cx = t[6] - x;
    double cy = t[7] - y;
    double weightA = cross(bx, by, cx, cy);
    double weightB = cross(cx, cy, ax, ay);
    double weightC = cross(ax, ay, bx, by);
    if (Math.abs(
            side(weightA, bx, by, cx, cy)
                + side(weightB, cx, cy, ax, ay)
                + side(weightC, ax, ay, bx, by))
        != 3) {
      return Double.NaN;
    }
    return blend(weightA, t[2], weightB, t[5], weightC, t[8]);
  }

  private static int side(double cross, double ax, double ay, double bx, double by) {
    return (int) Math.signum(cross != 0 ? cross : ay != by ? ay - by : bx - ax);
  }

  /** Has the exact sign, since products that round alike are told apart by what rounding lost. */
  private static double cross(double ax, double ay, double bx, double by) {
    double left = ax * by;
    double right = ay * bx;
    return left != right ? left - right : lostInProduct(ax, by) - lostInProduct(ay, bx);
  }

  /** Dekker's method, which needs no FMA. */
  private static double lostInProduct(double a, double b) {
    double highA = SPLITTER * a - (SPLITTER * a - a);
    double highB = SPLITTER * b - (SPLITTER * b - b);
    double lowA = a - highA;
    double lowB = b - highB;
    return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
  }
}
