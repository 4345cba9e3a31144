package dev.talus.internal.geometry;

/** A box along the axes, in metres. It grows to hold what is added, and starts with nothing. */
public final class Box {
  /** The least x, y and z, and then the greatest. */
  private final double[] sides = new double[6];

  public Box() {
    clear();
  }

  public Box clear() {
    for (int axis = 0; axis < 3; axis++) {
      sides[axis] = Double.POSITIVE_INFINITY;
      sides[axis + 3] = Double.NEGATIVE_INFINITY;
    }
    return this;
  }

  public Box add(double x, double y, double z) {
    add(0, x);
    add(1, y);
    add(2, z);
    return this;
  }

  public Box add(Box other) {
    return other.isEmpty()
        ? this
        : add(other.min(0), other.min(1), other.min(2))
            .add(other.max(0), other.max(1), other.max(2));
  }

  private void add(int axis, double position) {
    sides[axis] = Math.min(sides[axis], position);
    sides[axis + 3] = Math.max(sides[axis + 3], position);
  }

  public boolean isEmpty() {
    return min(0) > max(0);
  }

  /** Axes 0, 1 and 2 are x, y and z. */
  public double min(int axis) {
    return sides[axis];
  }

  public double max(int axis) {
    return sides[axis + 3];
  }

  /** 0 for an empty box, as is its size. */
  public double centre(int axis) {
    return isEmpty() ? 0 : (min(axis) + max(axis)) / 2;
  }

  public double size(int axis) {
    return isEmpty() ? 0 : max(axis) - min(axis);
  }
}
