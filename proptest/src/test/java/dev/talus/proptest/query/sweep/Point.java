package dev.talus.proptest.query.sweep;

import java.util.Random;

/** A point or a vector of the references. */
record Point(double x, double y, double z) {
  static final Point ZERO = new Point(0, 0, 0);

  static Point anyWay(Random random) {
    return new Point(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).unit();
  }

  Point plus(Point o) {
    return new Point(x + o.x, y + o.y, z + o.z);
  }

  Point minus(Point o) {
    return new Point(x - o.x, y - o.y, z - o.z);
  }

  Point times(double factor) {
    return new Point(x * factor, y * factor, z * factor);
  }

  Point cross(Point o) {
    return new Point(y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x);
  }

  double dot(Point o) {
    return x * o.x + y * o.y + z * o.z;
  }

  double length() {
    return Math.sqrt(dot(this));
  }

  Point unit() {
    return times(1 / length());
  }

  /** By a unit quaternion, given as x, y, z and w. */
  Point rotated(double[] q) {
    Point axis = new Point(q[0], q[1], q[2]);
    return plus(axis.cross(axis.cross(this).plus(times(q[3]))).times(2));
  }
}
