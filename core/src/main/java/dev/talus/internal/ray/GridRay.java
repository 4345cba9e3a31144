package dev.talus.internal.ray;

import dev.talus.internal.index.HeightBounds;
import dev.talus.internal.index.RegionBounds;
import dev.talus.internal.kernel.RayPacket;
import dev.talus.internal.surface.Cells;

/**
 * A ray's way over the grid, in cells, and how far it has come. Its t is metres from where it
 * enters the grid.
 */
final class GridRay {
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

    private void set(double position, int count) {
      start = position;
      nudged = position + Math.signum(speed) * NUDGE;
      from = speed == 0 ? -1 : position;
      last = count - 1;
    }

    private void setSpeed(double cellsAMetre) {
      speed = Math.abs(cellsAMetre) < STILL ? 0 : cellsAMetre;
      per = speed == 0 ? 1 / (STILL * STILL) : 1 / speed;
      forward = ~(int) (Double.doubleToRawLongBits(speed) >> 63);
    }

    /** When a track from a position reaches the grid; infinite if it runs beside it. */
    private double arrival(double position, int count) {
      if (speed == 0) {
        return position >= 0 && position <= count ? 0 : Double.POSITIVE_INFINITY;
      }
      return ((count & ~forward) - position) * per;
    }

    private void board(double[] fields, int at) {
      fields[at + RayPacket.FROM] = from;
      fields[at + RayPacket.PER] = per;
      fields[at + RayPacket.FORWARD] = -forward;
      // A still track on a border must not be left to the rounding of a tie.
      fields[at + RayPacket.START] = speed == 0 ? (int) start : nudged - 0.5;
      fields[at + RayPacket.SPEED] = speed;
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

  /**
   * {@link HeightBounds#ABOVE} or {@link HeightBounds#BELOW}: a guess, on which only the speed
   * depends.
   */
  int side;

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
    end = Math.min(ray.range - skipped, Math.min(u.end(), v.end())) + 0.0;
    int length = Math.getExponent(end * (Math.abs(u.speed) + Math.abs(v.speed)));
    topLevel = length > RegionBounds.LEVEL ? RegionBounds.LEVEL : HeightBounds.PAGE;
    t = 0;
    level = Math.clamp(length, HeightBounds.FINEST, FIRST_LEVEL);
    side = HeightBounds.ABOVE;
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

  /** Puts the track into a lane, from where it has come to. */
  void board(RayPacket packet, int lane) {
    double[] fields = packet.fields;
    double sign = side == HeightBounds.ABOVE ? 1 : -1;
    u.board(fields, RayPacket.U + lane);
    v.board(fields, RayPacket.V + lane);
    // Below the ground, the track and the ground are both mirrored.
    fields[RayPacket.HEIGHT + lane] = sign * z - CLEARANCE;
    fields[RayPacket.CLIMB + lane] = sign * dz;
    fields[RayPacket.FALL + lane] = 1 / Math.max(-sign * dz, STILL);
    fields[RayPacket.TIME + lane] = t;
    fields[RayPacket.END + lane] = end;
    fields[RayPacket.SIZE + lane] = 1 << level;
    fields[RayPacket.LARGEST + lane] = 1 << topLevel;
    packet.locate(lane);
  }
}
