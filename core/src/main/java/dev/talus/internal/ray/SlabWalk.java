package dev.talus.internal.ray;

import static dev.talus.internal.index.terrain.SlopingBounds.COARSE;
import static dev.talus.internal.index.terrain.SlopingBounds.FINE;
import static dev.talus.internal.index.terrain.SlopingBounds.GROUP;
import static dev.talus.internal.index.terrain.SlopingBounds.POINT;
import static dev.talus.internal.page.PageLayout.CELLS;

import dev.talus.internal.index.terrain.HeightBounds;
import dev.talus.internal.index.terrain.PlaneFitter;
import dev.talus.internal.index.terrain.SlopingBounds;

/**
 * Takes a track through the slabs of one page's {@link SlopingBounds}, to a stretch where it is
 * under a fine plane.
 *
 * <p>The track is a line over the axis along which it moves faster, and slabs count in the order in
 * which it meets them. Its numbers are in fixed point, so that a step is a few integer operations
 * that do not wait for the step before.
 */
final class SlabWalk {
  private static final double ONE = 1L << POINT;
  private static final long FRACTION = (1L << POINT) - 1;
  private static final long HALF = 1L << (POINT - 1);

  /** In units a cell: a steeper track would overflow. */
  private static final double STEEPEST = (1 << 18) * ONE;

  private static final int GROUP_BITS = COARSE - FINE;

  private int axis;

  /** All ones if the track runs against its axis. */
  private int backward;

  /** Where the track starts along its axis, counted in the direction in which it runs. */
  private double start;

  private double startAside;

  /** Cells along the axis in a metre, and the reciprocal. */
  private double speed;

  private double pace;

  /** Cells to the side, and metres up, for each cell along the axis. */
  private double veer;

  private double rise;

  /** The first of those in fixed point. */
  private long drift;

  /** The first fine slab of this page that is still to test. */
  private int next;

  /** The plane at which a search stopped because it is not fitted yet. Level 0 if there is none. */
  private int missingLevel;

  private int missingSlab;
  private int missingWindow;

  void aim(GridRay track) {
    double lead = Math.abs(track.u.speed) - Math.abs(track.v.speed);
    axis = (int) (Double.doubleToRawLongBits(lead) >>> 63);
    GridRay.Course major = track.courses[axis];
    GridRay.Course minor = track.courses[axis ^ 1];
    backward = ~major.forward;
    start = major.start * (backward | 1);
    startAside = minor.start;
    speed = Math.abs(major.speed);
    pace = Math.abs(major.per);
    veer = minor.speed * pace;
    rise = track.dz * pace;
    drift = (long) (veer * ONE);
    newPage();
  }

  void newPage() {
    next = 0;
    missingLevel = 0;
  }

  /**
   * Sets the track's time and exit to the next stretch to walk, if its page has one. If not, call
   * {@link #fitMissingPlane}.
   */
  boolean search(GridRay track, SlopingBounds bounds) {
    double steepness = track.side * rise * bounds.scale;
    if (!(Math.abs(steepness) < STEEPEST)) {
      track.exit = track.leave;
      return true;
    }
    int swap = (track.u.page ^ track.v.page) & -axis;
    // Cells along the axis to the page's near edge, where the line has this aside and height.
    double edge = (((track.u.page ^ swap) ^ backward) & -CELLS) - start;
    long aside = (long) ((startAside - (track.v.page ^ swap) + veer * edge) * ONE);
    double above = track.side * (track.z + rise * edge) - track.clearance - bounds.base;
    long height = (long) (above * bounds.scale);
    long climb = (long) steepness;
    int last = slabAt(track.leave, edge);
    int slab = Math.max(next, slabAt(track.t, edge));
    int[] planes = bounds.planes;
    while (slab <= last) {
      int coarse =
          firstCoarse(planes, aside, height, climb, slab >> GROUP_BITS, last >> GROUP_BITS);
      if (coarse < 0) {
        return false;
      }
      slab = Math.max(slab, coarse << GROUP_BITS);
      int end = Math.min(slab | (GROUP - 1), last);
      int way = backward | 1;
      int inPage = (slab ^ backward) & ((CELLS >> FINE) - 1);
      int place = SlopingBounds.fine(axis, inPage >> GROUP_BITS, inPage & (GROUP - 1));
      long squares = squares(aside, slab, FINE);
      long z = height + climb * middle(slab, FINE);
      for (; slab <= end; slab++, place += way, squares += drift, z += climb << FINE) {
        int plane = planes[place + window(squares) * GROUP];
        long gap = gap(plane, squares, z);
        long opening = halfOpening(plane, (climb * way) << (FINE - 1), (drift * way) >> 1);
        if (((gap - opening) | (gap + opening)) < 0) {
          if (plane == SlopingBounds.UNFITTED) {
            miss(FINE, slab, squares);
            return false;
          }
          next = slab + 1;
          stretch(track, edge + (slab << FINE), gap, opening * way, slab == last);
          return true;
        }
      }
    }
    return false;
  }

  private void miss(int level, int slab, long squares) {
    missingLevel = level;
    missingSlab = (slab ^ backward) & ((CELLS >> level) - 1);
    missingWindow = window(squares);
    next = Math.max(next, slab << (level - FINE));
  }

  /** Whether the search stopped for want of a plane, and can now be repeated. */
  boolean fitMissingPlane(
      PlaneFitter fitter, HeightBounds bounds, GridRay track, SlopingBounds sloping) {
    if (missingLevel == 0) {
      return false;
    }
    fitter.fit(
        bounds,
        track.u.page,
        track.v.page,
        sloping,
        axis,
        missingLevel,
        missingSlab,
        missingWindow);
    missingLevel = 0;
    return true;
  }

  private int slabAt(double time, double edge) {
    return Math.min((int) (time * speed - edge), CELLS - 1) >> FINE;
  }

  /**
   * The first of some coarse slabs where the track is under the plane, or the one after them.
   * Negative if a plane is missing.
   */
  private int firstCoarse(int[] planes, long aside, long height, long climb, int from, int to) {
    int way = backward | 1;
    int place = SlopingBounds.coarse(axis, (from ^ backward) & ((CELLS >> COARSE) - 1));
    long squares = squares(aside, from, COARSE);
    long z = height + climb * middle(from, COARSE);
    int slab = from;
    for (; slab <= to; slab++, place += way, squares += drift, z += climb << COARSE) {
      int plane = planes[place + window(squares) * SlopingBounds.COARSE_STRIDE];
      long gap = gap(plane, squares, z);
      long opening = halfOpening(plane, (climb * way) << (COARSE - 1), (drift * way) >> 1);
      if (((gap - opening) | (gap + opening)) < 0) {
        if (plane == SlopingBounds.UNFITTED) {
          miss(COARSE, slab, squares);
          return -1;
        }
        break;
      }
    }
    return slab;
  }

  /**
   * From where the track comes down to a fine slab's plane to where it leaves the slab, whose near
   * border is some cells from its start.
   */
  private void stretch(GridRay track, double near, long gap, long halfOpening, boolean last) {
    long entering = gap - halfOpening;
    long room = entering & ~(entering >> 63);
    double cells = (double) (room << (FINE - 1)) / (Math.abs(halfOpening) + 1);
    // The nudges keep a walk between the slab's borders out of the cells beyond them.
    double from = (near + 2 * GridRay.NUDGE + cells) * pace;
    track.exit = last ? track.leave : (near + ((1 << FINE) - GridRay.NUDGE)) * pace;
    track.t = Math.max(track.t, from < track.leave ? from : track.leave);
  }

  /** Squares to the side in a slab's middle, and a half more: the whole part is the window. */
  private long squares(long aside, int slab, int level) {
    return ((aside + drift * middle(slab, level)) >> level) + HALF;
  }

  private static int middle(int slab, int level) {
    return (slab << level) + (1 << level) / 2;
  }

  private static int window(long squares) {
    return (int) (squares >> POINT);
  }

  /** The track's height above a plane in the slab's middle. */
  private static long gap(int plane, long squares, long z) {
    return z - SlopingBounds.height(plane) - SlopingBounds.across(plane) * (squares & FRACTION);
  }

  /** How much that gap grows over half the slab, in the direction of the axis. */
  private static long halfOpening(int plane, long halfStep, long halfDrift) {
    return halfStep - SlopingBounds.across(plane) * halfDrift - SlopingBounds.halfAlong(plane);
  }
}
