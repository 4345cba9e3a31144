package dev.talus.internal.geometry;

import dev.talus.Box;

/**
 * A box along the axes that can be used again. It grows to hold what is added, and starts with
 * nothing.
 */
public final class BoxBuilder {
  /** The least x, y and z, and then the greatest. */
  private final double[] sides = new double[6];

  public BoxBuilder() {
    clear();
  }

  public BoxBuilder clear() {
    for (int axis = 0; axis < 3; axis++) {
      sides[axis] = Double.POSITIVE_INFINITY;
      sides[axis + 3] = Double.NEGATIVE_INFINITY;
    }
    return this;
  }

  public BoxBuilder add(double x, double y, double z) {
    add(0, x, x);
    add(1, y, y);
    add(2, z, z);
    return this;
  }

  /** Adds the box that reaches so far to each side of a centre. */
  public BoxBuilder addAround(
      double x, double y, double z, double halfX, double halfY, double halfZ) {
    add(0, x - halfX, x + halfX);
    add(1, y - halfY, y + halfY);
    add(2, z - halfZ, z + halfZ);
    return this;
  }

  public BoxBuilder add(BoxBuilder other) {
    for (int axis = 0; axis < 3; axis++) {
      add(axis, other.min(axis), other.max(axis));
    }
    return this;
  }

  public BoxBuilder add(Box box) {
    return add(box.minX(), box.minY(), box.minZ()).add(box.maxX(), box.maxY(), box.maxZ());
  }

  private void add(int axis, double low, double high) {
    sides[axis] = Math.min(sides[axis], low);
    sides[axis + 3] = Math.max(sides[axis + 3], high);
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

  /** Half its surface. */
  public double area() {
    return size(0) * size(1) + (size(0) + size(1)) * size(2);
  }

  /** An empty box becomes the point (0, 0, 0). */
  public Box build() {
    return isEmpty()
        ? new Box(0, 0, 0, 0, 0, 0)
        : new Box(min(0), min(1), min(2), max(0), max(1), max(2));
  }
}
