package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.DOUBLES;
import static dev.talus.internal.walk.Underside.RAMP;
import static dev.talus.internal.walk.WalkLimits.TOLERANCE;

import java.util.Arrays;

/**
 * What is in the way of a body's trunk. The faces nearby are cut to what lies between its underside
 * and its head, and seen from above. That leaves segments, measured from the axis, each of which
 * the axis must keep some distance from.
 */
final class TrunkOutline {
  /**
   * A segment is two ends, its point nearest to the axis, and the distances to that and to keep.
   */
  static final int SEGMENT = 8;

  static final int NEAREST = 4;
  static final int AWAY = 6;
  static final int KEEP = 7;

  double[] segments = new double[64 * SEGMENT];
  int[] faces = new int[64];
  int count;

  /** How far the segment that reaches deepest into the trunk does so, and which that is. */
  double depth;

  int deepest;

  /** How far above the feet the outer half of the underside is, ramps aside. */
  double clearance;

  private final WalkLimits limits;
  private final NearbyFaces nearby;
  private final Underside underside;
  private final ClippedTriangle polygon = new ClippedTriangle();

  TrunkOutline(WalkLimits limits, NearbyFaces nearby) {
    this.limits = limits;
    this.nearby = nearby;
    underside = new Underside(limits, nearby);
  }

  /** For feet at a level, and a head that reaches up to {@code top}. */
  void trace(Plumb plumb, double level, double top) {
    count = 0;
    depth = 0;
    clearance = Double.NaN;
    double knee = level + limits.knee;
    for (int face = 0; face < nearby.count; face++) {
      if (nearby.isBetween(face, knee, top)) {
        if (Double.isNaN(clearance)) {
          underside.measure(plumb, level);
          clearance = underside.sill - level;
        }
        trace(plumb, face, level, top);
      }
    }
  }

  private void trace(Plumb plumb, int face, double level, double top) {
    double knee = level + limits.knee;
    cut(plumb, face, knee, top);
    double[] ramps = underside.ramps;
    for (int at = 0; at < RAMP * underside.rampCount; at += RAMP) {
      polygon.keepAbove(ramps[at], ramps[at + 1], ramps[at + 2]);
    }
    if (underside.sill > knee) {
      add(face, limits.radius / 2 - TOLERANCE);
      polygon.keepAbove(underside.sill, 0, 0);
    }
    add(face, limits.radius);
    // However high the ground leads, a wall that reaches the head is kept a radius away.
    double brow = level + limits.head - TOLERANCE;
    if (underside.highest > brow && !underside.isWalkable(face)) {
      cut(plumb, face, brow, top);
      add(face, limits.radius);
    }
  }

  private void cut(Plumb plumb, int face, double bottom, double top) {
    polygon.set(nearby.faces, face * DOUBLES, plumb.x - nearby.originX, plumb.y - nearby.originY);
    polygon.keepBelow(top);
    polygon.keepAbove(bottom, 0, 0);
  }

  private void add(int face, double keep) {
    double[] p = polygon.corners;
    for (int a = 0, b = polygon.end - 3; a < polygon.end; b = a, a += 3) {
      add(face, keep, p[b], p[b + 1], p[a], p[a + 1]);
    }
  }

  private void add(int face, double keep, double x0, double y0, double x1, double y1) {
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
    double reach = keep + nearby.reach - limits.radius;
    if (px * px + py * py > reach * reach) {
      return;
    }
    if (count == faces.length) {
      segments = Arrays.copyOf(segments, 2 * segments.length);
      faces = Arrays.copyOf(faces, 2 * count);
    }
    double away = Math.sqrt(px * px + py * py);
    int at = count * SEGMENT;
    segments[at] = x0;
    segments[at + 1] = y0;
    segments[at + 2] = x1;
    segments[at + 3] = y1;
    segments[at + NEAREST] = px;
    segments[at + NEAREST + 1] = py;
    segments[at + AWAY] = away;
    segments[at + KEEP] = keep;
    if (keep - away > depth) {
      depth = keep - away;
      deepest = count;
    }
    faces[count++] = face;
  }

  /** One coordinate of the level unit vector to a segment; 0 if the axis is on it. */
  double towards(int segment, int axis) {
    double away = segments[segment * SEGMENT + AWAY];
    return away == 0 ? 0 : segments[segment * SEGMENT + NEAREST + axis] / away;
  }
}
