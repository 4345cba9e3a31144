package dev.talus.recast;

/** What is left of a face after cuts by planes, measured from an upright axis. Reusable. */
final class FacePart {
  /** Each of four cuts can add a corner. The rest is room for rounding. */
  private static final int MAX_CORNERS = 16;

  private double[] corners = new double[3 * MAX_CORNERS];
  private double[] spare = new double[3 * MAX_CORNERS];
  private int size;

  /** Starts with a whole face, and the axis at (x, y). */
  FacePart of(NavFace face, double x, double y) {
    size = face.corners.length;
    for (int at = 0; at < size; at += 3) {
      corners[at] = face.corners[at] - x;
      corners[at + 1] = face.corners[at + 1] - y;
      corners[at + 2] = face.corners[at + 2];
    }
    return this;
  }

  /** Keeps what is above a plane, given by its altitude at the axis and its rise a metre. */
  FacePart above(double z, double eastRise, double northRise) {
    return keep(-eastRise, -northRise, 1, -z);
  }

  FacePart below(double z) {
    return keep(0, 0, -1, z);
  }

  private FacePart keep(double a, double b, double c, double d) {
    int kept = 0;
    for (int to = 0, from = size - 3; to < size; from = to, to += 3) {
      double before = a * corners[from] + b * corners[from + 1] + c * corners[from + 2] + d;
      double after = a * corners[to] + b * corners[to + 1] + c * corners[to + 2] + d;
      if ((before > 0) != (after > 0)) {
        double share = before / (before - after);
        for (int axis = 0; axis < 3; axis++) {
          spare[kept++] =
              corners[from + axis] + share * (corners[to + axis] - corners[from + axis]);
        }
      }
      if (after > 0) {
        System.arraycopy(corners, to, spare, kept, 3);
        kept += 3;
      }
    }
    double[] old = corners;
    corners = spare;
    spare = old;
    size = kept;
    return this;
  }

  /** Whether any of it is nearer to the axis than some distance. */
  boolean isWithin(double distance) {
    boolean surrounds = false;
    for (int to = 0, from = size - 3; to < size; from = to, to += 3) {
      double x = corners[from];
      double y = corners[from + 1];
      double dx = corners[to] - x;
      double dy = corners[to + 1] - y;
      double share = Math.clamp(-(x * dx + y * dy) / (dx * dx + dy * dy + Double.MIN_NORMAL), 0, 1);
      double nearX = x + share * dx;
      double nearY = y + share * dy;
      if (nearX * nearX + nearY * nearY < distance * distance) {
        return true;
      }
      surrounds ^= (y > 0) != (corners[to + 1] > 0) && x - y * dx / dy > 0;
    }
    return surrounds;
  }
}
