package dev.talus.internal.walk;

import static dev.talus.internal.walk.TrunkOutline.AWAY;
import static dev.talus.internal.walk.TrunkOutline.KEEP;
import static dev.talus.internal.walk.TrunkOutline.NEAREST;
import static dev.talus.internal.walk.TrunkOutline.SEGMENT;

/**
 * Sweeps a body's axis among the segments of an {@link TrunkOutline}, exactly. An axis that is
 * already too near to a segment may do anything but come nearer.
 */
final class CircleSweep {
  /** A share of the radius. Sliding along a wall grazes its seams, and must not catch on them. */
  private static final double GRAZE = 1e-6;

  /** In metres: an axis this near to a segment is on neither side, and may leave by both. */
  private static final double ON = 1e-9;

  /** In metres: the rounding of a position anywhere in a town. */
  private static final double ROUNDING = 2e-7;

  /** How far the axis gets. The rest describes what it meets, if that is short of the end. */
  double free;

  /** The level unit vector from the axis to the contact. */
  double towardsX;

  double towardsY;
  int face;

  private double ux;
  private double uy;

  /** Starts a sweep along a unit direction, for segments to be {@link #meet met}. */
  void start(double alongX, double alongY, double length) {
    ux = alongX;
    uy = alongY;
    free = length;
  }

  /** Returns how far the axis gets among all the segments. */
  double through(TrunkOutline outline, double alongX, double alongY, double length) {
    start(alongX, alongY, length);
    for (int n = 0; n < outline.count; n++) {
      meet(outline, n, outline.segments[n * SEGMENT + KEEP]);
    }
    return free;
  }

  /** Shortens the sweep so that the axis keeps a distance from one segment. */
  void meet(TrunkOutline outline, int segment, double keep) {
    double[] s = outline.segments;
    int at = segment * SEGMENT;
    double away = s[at + AWAY];
    double approach = s[at + NEAREST] * ux + s[at + NEAREST + 1] * uy;
    // The distance to a segment that does not fall now never will.
    if (away < ON
        || approach <= away * (1e-9 + 1e-7 * Math.min(away, 1))
        || isGrazed(s, at, keep)) {
      return;
    }
    int owner = outline.faces[segment];
    if (away <= keep * (1 + GRAZE) + ROUNDING) {
      hit(owner, 0, s[at + NEAREST] / away, s[at + NEAREST + 1] / away);
      return;
    }
    meetEnd(owner, s[at], s[at + 1], keep);
    meetEnd(owner, s[at + 2], s[at + 3], keep);
    meetSide(owner, s, at, keep);
  }

  /** Whether a segment lies wholly beside the way, as both sides of a tight corridor do. */
  private boolean isGrazed(double[] s, int at, double keep) {
    double first = s[at] * uy - s[at + 1] * ux;
    double second = s[at + 2] * uy - s[at + 3] * ux;
    double least = keep * (1 - GRAZE);
    return (first >= least && second >= least) || (first <= -least && second <= -least);
  }

  private void meetEnd(int owner, double px, double py, double keep) {
    double ahead = px * ux + py * uy;
    double aside = px * uy - py * ux;
    if (ahead > 0 && Math.abs(aside) < keep * (1 - GRAZE)) {
      double t = ahead - Math.sqrt(keep * keep - aside * aside);
      hit(owner, t, (px - ux * t) / keep, (py - uy * t) / keep);
    }
  }

  private void meetSide(int owner, double[] s, int at, double keep) {
    double ex = s[at + 2] - s[at];
    double ey = s[at + 3] - s[at + 1];
    double square = ex * ex + ey * ey;
    // An upright edge has only rounding for a length, and its ends stand for it.
    if (square < ON * ON) {
      return;
    }
    double across = s[at] * ey - s[at + 1] * ex;
    double per = Math.copySign(1 / Math.sqrt(square), across);
    double approach = (ey * ux - ex * uy) * per;
    double gap = across * per - keep;
    if (approach > 1e-7 && gap >= -2 * GRAZE * keep) {
      double t = Math.max(0, gap) / approach;
      double along = (ux * t - s[at]) * ex + (uy * t - s[at + 1]) * ey;
      if (along >= 0 && along <= square) {
        hit(owner, t, ey * per, -ex * per);
      }
    }
  }

  private void hit(int owner, double t, double nx, double ny) {
    if (t < free) {
      free = t;
      towardsX = nx;
      towardsY = ny;
      face = owner;
    }
  }
}
