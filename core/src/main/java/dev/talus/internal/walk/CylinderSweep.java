package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.DOUBLES;

import java.util.Arrays;

/**
 * Sweeps an upright cylinder through the faces nearby. They are cut to the cylinder's heights and
 * seen from above, which leaves a circle moving among segments. The sweep is exact, so its length
 * does not matter.
 *
 * <p>A cylinder that already overlaps a segment may do anything but come nearer to it.
 */
final class CylinderSweep {
  /** A share of the radius. Sliding along a wall grazes its seams, and must not catch on them. */
  private static final double GRAZE = 1e-6;

  /** In metres: an axis this near to a segment is on neither side, and may leave by both. */
  private static final double ON = 1e-9;

  /** In metres: the rounding of a position anywhere in a town. */
  private static final double ROUNDING = 2e-7;

  /** A segment is two ends, the unit vector towards its nearest point, and the distance to that. */
  private static final int SEGMENT = 7;

  /** How far the cylinder gets. The rest describes what it meets, if that is short of the end. */
  double free;

  /** The level unit vector from the axis to the contact, and the distance between them. */
  double towardsX;

  double towardsY;
  double distance;
  int face;

  /** How far the cylinder's upper rim gets, which may be beyond the end. */
  double freeAtTop;

  private double[] segments = new double[64 * SEGMENT];

  /** Twice each segment's face, plus one if it lies in the cylinder's top. */
  private int[] owners = new int[64];

  private int count;
  private int nearest;

  /** Where a face's edges cross the bottom, and then the top: x and y twice each. */
  private final double[] cuts = new double[8];

  // The sweep at hand. Segments are measured from its start.
  private double x;
  private double y;
  private double ux;
  private double uy;
  private double radius;
  private double length;

  /** Sets the start, the unit direction and the length of the sweeps to come. */
  void aim(NearbyFaces nearby, double x, double y, double ux, double uy, double length) {
    this.x = x - nearby.originX;
    this.y = y - nearby.originY;
    this.ux = ux;
    this.uy = uy;
    this.length = length;
  }

  /**
   * Leaves out those faces of the placement {@code excused} that are no {@link NearbyFaces#LEANING}
   * walls.
   */
  void sweep(NearbyFaces nearby, double radius, double bottom, double top, long excused) {
    this.radius = radius;
    count = 0;
    nearest = 0;
    double[] f = nearby.faces;
    for (int n = 0, at = 0; n < nearby.count; n++, at += DOUBLES) {
      if ((f[at + 2] > bottom || f[at + 5] > bottom || f[at + 8] > bottom)
          && (f[at + 2] < top || f[at + 5] < top || f[at + 8] < top)
          && (nearby.ids[n] != excused || Math.abs(nearby.normal(n, 2)) < NearbyFaces.LEANING)) {
        cut(f, n, bottom, top);
      }
    }
    free = length;
    freeAtTop = Double.POSITIVE_INFINITY;
    for (int n = 0; n < count; n++) {
      meet(n);
    }
  }

  /** Adds the outline of the part of a face between two heights. */
  private void cut(double[] f, int face, double bottom, double top) {
    int lows = 0;
    int highs = 4;
    int first = face * DOUBLES;
    for (int a = first, b = first + 6; a < first + 9; b = a, a += 3) {
      int low = f[a + 2] <= f[b + 2] ? a : b;
      int high = a + b - low;
      if (f[high + 2] > bottom && f[low + 2] < top) {
        double x0 = f[low] - x;
        double y0 = f[low + 1] - y;
        double x1 = f[high] - x;
        double y1 = f[high + 1] - y;
        double perRise = 1 / (f[high + 2] - f[low + 2]);
        double runX = (x1 - x0) * perRise;
        double runY = (y1 - y0) * perRise;
        if (f[low + 2] <= bottom) {
          x0 += runX * (bottom - f[low + 2]);
          y0 += runY * (bottom - f[low + 2]);
          cuts[lows++] = x0;
          cuts[lows++] = y0;
        }
        if (f[high + 2] >= top) {
          x1 -= runX * (f[high + 2] - top);
          y1 -= runY * (f[high + 2] - top);
          cuts[highs++] = x1;
          cuts[highs++] = y1;
        }
        add(x0, y0, x1, y1, 2 * face);
      }
    }
    if (lows == 4) {
      add(cuts[0], cuts[1], cuts[2], cuts[3], 2 * face);
    }
    if (highs == 8) {
      add(cuts[4], cuts[5], cuts[6], cuts[7], 2 * face + 1);
    }
  }

  private void add(double x0, double y0, double x1, double y1, int owner) {
    double ex = x1 - x0;
    double ey = y1 - y0;
    boolean beforeStart = x0 * ex + y0 * ey >= 0;
    double px = beforeStart ? x0 : x1;
    double py = beforeStart ? y0 : y1;
    if (!beforeStart && x1 * ex + y1 * ey > 0) {
      // Square to the segment by construction, however near it is.
      double across = (x0 * ey - y0 * ex) / (ex * ex + ey * ey);
      px = across * ey;
      py = -across * ex;
    }
    double square = px * px + py * py;
    if (square > (radius + length) * (radius + length) || square < ON * ON) {
      return;
    }
    if (count == owners.length) {
      segments = Arrays.copyOf(segments, 2 * segments.length);
      owners = Arrays.copyOf(owners, 2 * count);
    }
    double away = Math.sqrt(square);
    int at = count * SEGMENT;
    segments[at] = x0;
    segments[at + 1] = y0;
    segments[at + 2] = x1;
    segments[at + 3] = y1;
    segments[at + 4] = px / away;
    segments[at + 5] = py / away;
    segments[at + 6] = away;
    nearest = away < segments[nearest + 6] ? at : nearest;
    owners[count++] = owner;
  }

  private void meet(int segment) {
    double[] s = segments;
    int at = segment * SEGMENT;
    double away = s[at + 6];
    double approach = s[at + 4] * ux + s[at + 5] * uy;
    // The distance to a segment that does not fall now never will.
    if (approach <= 1e-9 + 1e-7 * Math.min(away, 1) || isGrazed(at)) {
      return;
    }
    double keep = isBehindNearest(at) ? Math.min(radius, s[nearest + 6]) : radius;
    if (away <= keep * (1 + GRAZE) + ROUNDING) {
      hit(segment, 0, s[at + 4], s[at + 5], away);
      return;
    }
    meetEnd(segment, s[at], s[at + 1], keep);
    meetEnd(segment, s[at + 2], s[at + 3], keep);
    meetSide(segment, keep);
  }

  /** Whether a segment lies wholly beside the way, as both sides of a tight corridor do. */
  private boolean isGrazed(int at) {
    double first = segments[at] * uy - segments[at + 1] * ux;
    double second = segments[at + 2] * uy - segments[at + 3] * ux;
    double least = radius * (1 - GRAZE);
    return (first >= least && second >= least) || (first <= -least && second <= -least);
  }

  /** The rest of an overlapped wall is kept no farther off than the part that is overlapped. */
  private boolean isBehindNearest(int at) {
    double[] s = segments;
    double least = s[nearest + 6] * (1 - GRAZE);
    return s[at] * s[nearest + 4] + s[at + 1] * s[nearest + 5] >= least
        && s[at + 2] * s[nearest + 4] + s[at + 3] * s[nearest + 5] >= least;
  }

  private void meetEnd(int segment, double px, double py, double keep) {
    double ahead = px * ux + py * uy;
    double aside = px * uy - py * ux;
    if (ahead > 0 && Math.abs(aside) < keep * (1 - GRAZE)) {
      double t = ahead - Math.sqrt(keep * keep - aside * aside);
      hit(segment, t, (px - ux * t) / keep, (py - uy * t) / keep, keep);
    }
  }

  private void meetSide(int segment, double keep) {
    double[] s = segments;
    int at = segment * SEGMENT;
    double ex = s[at + 2] - s[at];
    double ey = s[at + 3] - s[at + 1];
    double square = ex * ex + ey * ey;
    double across = s[at] * ey - s[at + 1] * ex;
    // A segment of no length has only ends, and gives NaN here.
    double per = Math.copySign(1 / Math.sqrt(square), across);
    double approach = (ey * ux - ex * uy) * per;
    double gap = across * per - keep;
    if (approach > 1e-7 && gap >= -2 * GRAZE * keep) {
      double t = Math.max(0, gap) / approach;
      double along = (ux * t - s[at]) * ex + (uy * t - s[at + 1]) * ey;
      if (along >= 0 && along <= square) {
        hit(segment, t, ey * per, -ex * per, keep);
      }
    }
  }

  private void hit(int segment, double t, double nx, double ny, double away) {
    if ((owners[segment] & 1) != 0 && t < freeAtTop) {
      freeAtTop = t;
    }
    if (t < free) {
      free = t;
      towardsX = nx;
      towardsY = ny;
      distance = away;
      face = owners[segment] >>> 1;
    }
  }
}
