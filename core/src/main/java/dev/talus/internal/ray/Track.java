package dev.talus.internal.ray;

import dev.talus.internal.kernel.Facets;
import dev.talus.internal.kernel.Flights;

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

    private void board(double[] fields, int at) {
      fields[at + Flights.FROM] = from;
      fields[at + Flights.PER] = per;
      fields[at + Flights.FORWARD] = -forward;
      // A still track on a border must not be left to the rounding of a tie.
      fields[at + Flights.START] = speed == 0 ? (int) start : nudged - 0.5;
      fields[at + Flights.SPEED] = speed;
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

    /** When the track leaves a cell. */
    double exit(int cell) {
      return (cell - forward - from) * per;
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

  /** The level at which it boards, and the highest that it climbs to. */
  int level;

  private int topLevel;

  /** {@link Bounds#ABOVE} or {@link Bounds#BELOW}: a guess, on which only the speed depends. */
  int side;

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
    t = 0;
    level = Math.clamp(length, Bounds.FINEST, FIRST_LEVEL);
    side = Bounds.ABOVE;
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

  /** Puts the track into a lane, from where it has come to. */
  void board(Flights flights, int lane) {
    double[] fields = flights.fields;
    double sign = side == Bounds.ABOVE ? 1 : -1;
    u.board(fields, Flights.U + lane);
    v.board(fields, Flights.V + lane);
    // Below the ground, the track and the ground are both mirrored.
    fields[Flights.HEIGHT + lane] = sign * z - CLEARANCE;
    fields[Flights.CLIMB + lane] = sign * dz;
    fields[Flights.FALL + lane] = 1 / Math.max(-sign * dz, STILL);
    fields[Flights.TIME + lane] = t;
    fields[Flights.END + lane] = end;
    fields[Flights.SIZE + lane] = 1 << level;
    fields[Flights.LARGEST + lane] = 1 << topLevel;
    flights.locate(lane);
  }
}
