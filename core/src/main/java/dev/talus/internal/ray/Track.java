package dev.talus.internal.ray;

import dev.talus.internal.kernel.Facets;

/**
 * A ray's way over the grid, in cells, and how far it has come. Its t is metres from where it
 * enters the grid.
 */
final class Track {
  /**
   * In cells: a track counts as being this far ahead, so that on a border it is in the square that
   * comes next. It is well above the rounding of a position on the largest grid.
   */
  static final double NUDGE = 0x1p-27;

  /** In metres: kept clear of every bound, which covers the nudge on slopes of 100 km a cell. */
  private static final double CLEARANCE = 1e-3;

  /** In cells a metre: anything slower does not move. Its reciprocal stands for infinity. */
  private static final double STILL = 1e-100;

  private static final int FIRST_LEVEL = 5;

  /** One direction of the grid. */
  static final class Course {
    double start;
    double speed;
    double nudged;

    /** The track reaches a border at {@code (border - from) * per}. */
    double from;

    double per;

    /** All ones unless the index falls. */
    int forward;

    int last;

    private void set(double position, int cells) {
      start = position;
      nudged = position + Math.signum(speed) * NUDGE;
      from = speed == 0 ? -1 : position;
      last = cells - 1;
    }

    private void setSpeed(double cellsAMetre) {
      speed = Math.abs(cellsAMetre) < STILL ? 0 : cellsAMetre;
      per = speed == 0 ? 1 / (STILL * STILL) : 1 / speed;
      forward = ~(int) (Double.doubleToRawLongBits(speed) >> 63);
    }

    /** When a track from a position reaches the grid; infinite if it runs beside it. */
    private double arrival(double position, int cells) {
      if (speed == 0) {
        return position >= 0 && position <= cells ? 0 : Double.POSITIVE_INFINITY;
      }
      return ((cells & ~forward) - position) * per;
    }

    int cellAt(double t) {
      return onGrid((int) (nudged + speed * t));
    }

    /**
     * The cell that the track has just left if it is on a border, or else the one that it is in.
     */
    int cellBefore(double t) {
      return onGrid((int) (start - (nudged - start) + speed * t));
    }

    private int onGrid(int cell) {
      return Math.max(0, Math.min(cell, last));
    }

    /** When the track leaves the square of some size that holds a cell. */
    double exit(int cell, int size) {
      return ((cell & -size) + (size & forward) - from) * per;
    }

    double entry(int cell) {
      return speed == 0 ? 0 : (cell + 1 + forward - from) * per;
    }

    private double end() {
      return (((last + 1) & forward) - from) * per;
    }
  }

  final Course u = new Course();
  final Course v = new Course();
  double z;
  double dz;

  /** Metres from the ray's origin to t = 0. */
  double skipped;

  double end;
  double t;

  /** When the track leaves the square that it was last tested against. */
  double exit;

  int i;
  int j;
  int level;
  int topLevel;

  /** {@link Bounds#ABOVE} or {@link Bounds#BELOW}: a guess, on which only the speed depends. */
  int side;

  /** The height, less the clearance, and its slope; both mirrored for a track below the ground. */
  double sideZ;

  double sideDz;

  /** The metres that it takes to come one metre nearer to the side's bounds. */
  double fall;

  /** Whether a ray has any way to go over the grid. */
  boolean start(Facets facets, Ray ray) {
    double fromU = facets.u(ray.x);
    double fromV = facets.v(ray.y);
    u.setSpeed(ray.dx * facets.perX);
    v.setSpeed(ray.dy * facets.perY);
    skipped = 0;
    if (!(fromU >= 0 && fromU <= facets.columns && fromV >= 0 && fromV <= facets.rows)) {
      skipped =
          Math.max(0, Math.max(u.arrival(fromU, facets.columns), v.arrival(fromV, facets.rows)));
      double slack = NUDGE + (Math.abs(fromU) + Math.abs(fromV)) * 0x1p-50;
      fromU = arrived(fromU + u.speed * skipped, facets.columns, slack);
      fromV = arrived(fromV + v.speed * skipped, facets.rows, slack);
      if (!(skipped <= ray.range) || Double.isNaN(fromU + fromV)) {
        return false;
      }
    }
    u.set(fromU, facets.columns);
    v.set(fromV, facets.rows);
    z = ray.z + ray.dz * skipped;
    dz = ray.dz;
    end = Math.min(ray.range - skipped, Math.min(u.end(), v.end())) + 0.0;
    int length = Math.getExponent(end * (Math.abs(u.speed) + Math.abs(v.speed)));
    topLevel = length > Regions.LEVEL ? Regions.LEVEL : Bounds.PAGE;
    resume(0, Math.clamp(length, Bounds.FINEST, FIRST_LEVEL));
    takeSide(1);
    return true;
  }

  private static double arrived(double position, int cells, double slack) {
    return position >= -slack && position <= cells + slack
        ? Math.clamp(position, 0, cells)
        : Double.NaN;
  }

  boolean isUpright() {
    return u.speed == 0 && v.speed == 0;
  }

  void resume(double at, int atLevel) {
    t = at;
    i = u.cellAt(at);
    j = v.cellAt(at);
    level = atLevel;
  }

  /** 1 for above the ground, and -1 for below. */
  void takeSide(double sign) {
    side = sign > 0 ? Bounds.ABOVE : Bounds.BELOW;
    sideZ = sign * z - CLEARANCE;
    sideDz = sign * dz;
    fall = 1 / Math.max(-sideDz, STILL);
  }
}
