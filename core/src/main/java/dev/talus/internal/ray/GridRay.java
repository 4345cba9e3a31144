package dev.talus.internal.ray;

import dev.talus.internal.page.PageLayout;
import dev.talus.internal.surface.Cells;

/**
 * A ray's track over the grid, in cells, and how far it has come. A time is metres from where it
 * enters the grid.
 */
final class GridRay {
  /** In cells: well above the rounding of a position on the largest grid. */
  static final double NUDGE = 0x1p-27;

  /**
   * In metres: kept clear of every bound. It covers the nudge on slopes of 100 km a cell, and makes
   * a ray that starts in touch with the ground begin with a walk.
   */
  private static final double CLEARANCE = 1e-2;

  /** In cells a metre: anything slower does not move. Its reciprocal stands for infinity. */
  private static final double STILL = 1e-100;

  /** One direction of the grid. */
  static final class Course {
    double start;
    double speed;

    /** The track reaches a border at {@code (border - from) * per}. */
    double from;

    double per;

    /** All ones unless the index falls. */
    int forward;

    /** 1 unless it falls, and then -1. */
    int way;

    int last;

    /** The first cell of the page that the track is over. */
    int page;

    /** The cell at which a walk begins. */
    int cell;

    private double behind;

    private void set(double position, int count) {
      start = position;
      behind = speed == 0 ? position : position - Math.copySign(NUDGE, speed);
      from = speed == 0 ? -1 : position;
      last = count - 1;
      page = cellBefore(0) & -PageLayout.CELLS;
    }

    private void setSpeed(double cellsAMetre) {
      speed = Math.abs(cellsAMetre) < STILL ? 0 : cellsAMetre;
      per = speed == 0 ? 1 / (STILL * STILL) : 1 / speed;
      forward = ~(int) (Double.doubleToRawLongBits(speed) >> 63);
      way = ~forward | 1;
    }

    /** When a track from a position reaches the grid; infinite if it runs beside it. */
    private double arrival(double position, int count) {
      if (speed == 0) {
        return position >= 0 && position <= count ? 0 : Double.POSITIVE_INFINITY;
      }
      return ((count & ~forward) - position) * per;
    }

    /**
     * The cell that the track has just left if it is on a border, or else the one that it is in.
     */
    int cellBefore(double t) {
      return Math.max(0, Math.min((int) (behind + speed * t), last));
    }

    /** Finds that cell, or the nearest in the track's page. */
    void locate(double t) {
      cell =
          Math.max(
              page, Math.min((int) (behind + speed * t), Math.min(page + PageLayout.MASK, last)));
    }

    /** When the track leaves a cell. */
    double exit(int cell) {
      return (cell - forward - from) * per;
    }

    double exitOfPage() {
      return (page + (PageLayout.CELLS & forward) - from) * per;
    }

    /** When it leaves the aligned square of some size, a power of two, that holds its page. */
    double exitOfSquare(int size) {
      return ((page & -size) + (size & forward) - from) * per;
    }

    /** Goes to the first page beyond that square. */
    void leaveSquare(int size) {
      page = (page & -size) + (size & forward) - (PageLayout.CELLS & ~forward);
    }

    /** Goes to the page of that square that it is over at some time. */
    void moveInSquare(int size, double t) {
      int first = page & -size;
      page = Math.clamp(cellBefore(t), first, first + size - 1) & -PageLayout.CELLS;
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
  final Course[] courses = {u, v};
  final SlabWalk slabs = new SlabWalk();
  double z;
  double dz;

  /** In metres: how far from a bound the track must stay to have cleared it. */
  double clearance;

  /** Metres from the ray's origin to t = 0. */
  double skipped;

  double end;

  /** There is no hit before this time. */
  double t;

  /** The end of the stretch to walk. */
  double exit;

  /** When the track leaves its page, or ends. */
  double leave;

  /** Whether that page has ground in every cell. */
  boolean unbroken;

  /** When it left the last cell that was walked. */
  double walked;

  /** 1 or -1 by the gap at the end of that cell, and 0 if it had no ground. */
  double sign;

  /** 1 above the ground and -1 below: a guess, on which only the speed depends. */
  double side;

  /** Whether a ray has any way to go over the grid. */
  boolean start(Cells cells, Ray ray) {
    double fromU = cells.u(ray.x);
    double fromV = cells.v(ray.y);
    u.setSpeed(ray.dx * cells.perX);
    v.setSpeed(ray.dy * cells.perY);
    skipped = 0;
    if (!(fromU >= 0 && fromU <= cells.columns && fromV >= 0 && fromV <= cells.rows)) {
      skipped =
          Math.max(0, Math.max(u.arrival(fromU, cells.columns), v.arrival(fromV, cells.rows)));
      double slack = NUDGE + (Math.abs(fromU) + Math.abs(fromV)) * 0x1p-50;
      fromU = arrived(fromU + u.speed * skipped, cells.columns, slack);
      fromV = arrived(fromV + v.speed * skipped, cells.rows, slack);
      if (!(skipped <= ray.range) || Double.isNaN(fromU + fromV)) {
        return false;
      }
    }
    u.set(fromU, cells.columns);
    v.set(fromV, cells.rows);
    z = ray.z + ray.dz * skipped;
    dz = ray.dz;
    clearance = CLEARANCE + Math.abs(z) * 0x1p-48;
    end = Math.min(ray.range - skipped, Math.min(u.end(), v.end())) + 0.0;
    t = 0;
    walked = Double.NEGATIVE_INFINITY;
    side = 1;
    slabs.aim(this);
    return true;
  }

  private static double arrived(double position, int count, double slack) {
    return position >= -slack && position <= count + slack
        ? Math.clamp(position, 0, count)
        : Double.NaN;
  }

  boolean isUpright() {
    return u.speed == 0 && v.speed == 0;
  }

  double height(double time) {
    return z + dz * time;
  }
}
