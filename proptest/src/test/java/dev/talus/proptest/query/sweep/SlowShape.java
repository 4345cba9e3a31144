package dev.talus.proptest.query.sweep;

import dev.talus.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A shape as the hull of some points, grown by a radius. Its distance from a triangle is found by
 * Wolfe's iteration, and its sweep by creeping up, so it shares no method with the closed forms.
 */
record SlowShape(Shape shape, List<Point> core, double radius) {
  /** In metres: the creeping stops this near. */
  private static final double ARRIVED = 1e-8;

  static SlowShape random(Random random) {
    double[] q = random.doubles(4, -1, 1).toArray();
    if (random.nextInt(3) == 0) {
      q = new double[] {0, 0, random.nextInt(2), 1};
    }
    double length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    double[] unit = {q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    double a = random.nextDouble(0.02, 1.2);
    double b = random.nextDouble(0.02, 1.2);
    double c = random.nextDouble(0.02, 1.2);
    List<Point> core = new ArrayList<>();
    int kind = random.nextInt(3);
    for (int n = 0; n < (kind == 0 ? 1 : kind == 1 ? 2 : 8); n++) {
      double up = kind == 0 ? 0 : c * (n % 2 * 2 - 1);
      Point corner = new Point(a * (n / 4 * 2 - 1), b * (n / 2 % 2 * 2 - 1), up);
      core.add((kind == 2 ? corner : new Point(0, 0, up)).rotated(unit));
    }
    Shape shape =
        switch (kind) {
          case 0 -> Shape.sphere(a);
          case 1 -> Shape.capsule(a, 2 * (a + c));
          default -> Shape.box(2 * a, 2 * b, 2 * c);
        };
    return new SlowShape(shape.withRotation(q[0], q[1], q[2], q[3]), core, kind == 2 ? 0 : a);
  }

  static SlowShape point() {
    return new SlowShape(Shape.sphere(0), List.of(Point.ZERO), 0);
  }

  /** No part of it is farther from its centre. */
  double size() {
    return radius + core.getFirst().length();
  }

  double reach(Point way) {
    return radius + core.stream().mapToDouble(way::dot).max().orElseThrow();
  }

  /** Negative where they overlap, but never under minus the radius. */
  double gap(Point centre, List<Point> corners) {
    return apart(centre, corners).length() - radius;
  }

  /** How far it goes to a triangle, or infinity if that is beyond the range. */
  double sweep(Point from, Point way, double range, List<Point> corners) {
    for (double gone = 0; gone <= range; ) {
      Point apart = apart(from.plus(way.times(gone)), corners);
      double gap = apart.length() - radius;
      if (gap < ARRIVED) {
        return gone;
      }
      double approach = -apart.unit().dot(way);
      gone += approach > 0 ? (gap - ARRIVED / 2) / approach : Double.POSITIVE_INFINITY;
    }
    return Double.POSITIVE_INFINITY;
  }

  /** The shortest vector from the hull of some corners to the core. */
  Point apart(Point centre, List<Point> corners) {
    List<Point> differences = new ArrayList<>();
    for (Point corner : corners) {
      core.forEach(own -> differences.add(centre.minus(corner).plus(own)));
    }
    List<Point> simplex = new ArrayList<>(List.of(differences.getFirst()));
    Point nearest = simplex.getFirst();
    while (simplex.size() < 4) {
      Point next = simplex.getFirst();
      for (Point other : differences) {
        next = other.dot(nearest) < next.dot(nearest) ? other : next;
      }
      if (simplex.contains(next)) {
        return nearest;
      }
      simplex.add(next);
      Point nearer = shrink(simplex);
      if (nearer.length() >= nearest.length()) {
        return nearest;
      }
      nearest = nearer;
    }
    return Point.ZERO;
  }

  /** Tries every face of a simplex that has its last corner, and keeps the nearest. */
  private static Point shrink(List<Point> simplex) {
    Point last = simplex.getLast();
    Point best = last;
    List<Point> kept = List.of();
    for (int subset = 1; subset < 1 << (simplex.size() - 1); subset++) {
      List<Point> others = new ArrayList<>();
      for (int n = 0; n < simplex.size() - 1; n++) {
        if ((subset >> n & 1) != 0) {
          others.add(simplex.get(n));
        }
      }
      Point foot = foot(last, others.stream().map(other -> other.minus(last)).toList());
      if (foot != null && foot.length() < best.length()) {
        best = foot;
        kept = others;
      }
    }
    simplex.clear();
    simplex.addAll(kept);
    simplex.add(last);
    return best;
  }

  /** The origin's foot on the simplex with some edges from a corner; null if it falls outside. */
  private static Point foot(Point corner, List<Point> edges) {
    Point a = edges.getFirst();
    if (edges.size() == 1) {
      double share = -corner.dot(a) / a.dot(a);
      return share >= 0 && share <= 1 ? a.cross(corner.cross(a)).times(1 / a.dot(a)) : null;
    }
    Point b = edges.get(1);
    Point c = edges.size() == 3 ? edges.get(2) : a.cross(b);
    double volume = a.cross(b).dot(c);
    double u = -corner.dot(b.cross(c)) / volume;
    double v = -corner.dot(c.cross(a)) / volume;
    double w = -corner.dot(a.cross(b)) / volume;
    if (edges.size() == 3) {
      return Math.abs(volume) > 1e-12 && u >= 0 && v >= 0 && w >= 0 && u + v + w <= 1
          ? Point.ZERO
          : null;
    }
    return volume > 1e-20 && u >= 0 && v >= 0 && u + v <= 1 ? c.times(-w) : null;
  }
}
