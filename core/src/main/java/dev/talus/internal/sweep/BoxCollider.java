package dev.talus.internal.sweep;

import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;

/**
 * A box, tested by separating axes in its own coordinates: the triangle's normal, the box's three
 * axes, and the nine across an edge of each. They overlap while they do so along all thirteen.
 */
final class BoxCollider extends Collider {
  /** In metres: an axis must beat an earlier one by this, so that a tie goes to the face. */
  private static final double TIE = 1e-9;

  /** The box's unit axes in the world, one after the other. */
  private final double[] axes = new double[9];

  private final double[] halves = new double[3];

  /** The triangle at hand, in the box's coordinates. */
  private final double[] local = new double[Triangles.DOUBLES];

  private final BoxClipper clipper = new BoxClipper();

  // The motion, in those coordinates.
  private double moveX;
  private double moveY;
  private double moveZ;
  private double limit;

  /** The axis along which they come to overlap last, and when. */
  private final Axis entry = new Axis();

  private double exit;

  /** The axis with the widest gap at the start, and the same of those whose gap never closes. */
  private final Axis widest = new Axis();

  private final Axis leaving = new Axis();

  private static final class Axis {
    double value;
    double x;
    double y;
    double z;

    void offer(double other, double alongX, double alongY, double alongZ) {
      if (other > value + TIE) {
        value = other;
        x = alongX;
        y = alongY;
        z = alongZ;
      }
    }
  }

  @Override
  void set(ShapeInputs shape, Transform rotation) {
    for (int axis = 0; axis < 3; axis++) {
      double x = axis == 0 ? 1 : 0;
      double y = axis == 1 ? 1 : 0;
      double z = axis == 2 ? 1 : 0;
      axes[3 * axis] = rotation.east(x, y, z);
      axes[3 * axis + 1] = rotation.north(x, y, z);
      axes[3 * axis + 2] = rotation.up(x, y, z);
    }
    halves[0] = shape.halfX;
    halves[1] = shape.halfY;
    halves[2] = shape.halfZ;
    reachX = reach(1, 0, 0);
    reachY = reach(0, 1, 0);
    reachZ = reach(0, 0, 1);
  }

  private double along(int axis, double x, double y, double z) {
    return axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
  }

  @Override
  double reach(double x, double y, double z) {
    return ownReach(along(0, x, y, z), along(1, x, y, z), along(2, x, y, z));
  }

  private double ownReach(double x, double y, double z) {
    return halves[0] * Math.abs(x) + halves[1] * Math.abs(y) + halves[2] * Math.abs(z);
  }

  @Override
  boolean touches(Contact contact) {
    return sweep(contact, 0, 0, 0, 0);
  }

  @Override
  boolean sweep(Contact contact, double dx, double dy, double dz, double farthest) {
    Facet f = contact.facet;
    moveX = along(0, dx, dy, dz);
    moveY = along(1, dx, dy, dz);
    moveZ = along(2, dx, dy, dz);
    limit = farthest;
    exit = Double.POSITIVE_INFINITY;
    entry.value = Double.NEGATIVE_INFINITY;
    widest.value = Double.NEGATIVE_INFINITY;
    leaving.value = Double.NEGATIVE_INFINITY;
    double x = along(0, f.nx, f.ny, f.nz);
    double y = along(1, f.nx, f.ny, f.nz);
    double z = along(2, f.nx, f.ny, f.nz);
    if (separates(x, y, z, -f.height, -f.height) || separatesByEdges(f)) {
      return false;
    }
    if (widest.value <= Touch.GAP) {
      Axis way = leaving.value >= -Touch.GAP && farthest > 0 ? leaving : widest;
      fill(contact, way, 0, way.value);
      return true;
    }
    fill(contact, entry, entry.value, 0);
    return entry.value <= exit && entry.value <= limit;
  }

  private boolean separatesByEdges(Facet f) {
    toLocal(f, 0, 0, 0);
    if (separatesAlongOwn(0) || separatesAlongOwn(1) || separatesAlongOwn(2)) {
      return true;
    }
    for (int a = 6, b = 0; b < Triangles.DOUBLES; a = b, b += 3) {
      double ex = local[b] - local[a];
      double ey = local[b + 1] - local[a + 1];
      double ez = local[b + 2] - local[a + 2];
      if (separates(0, -ez, ey) || separates(ez, 0, -ex) || separates(-ey, ex, 0)) {
        return true;
      }
    }
    return false;
  }

  /** Brings a triangle into the coordinates of the box with its centre at (x, y, z). */
  private void toLocal(Facet f, double x, double y, double z) {
    double[] t = f.corners;
    for (int at = 0; at < Triangles.DOUBLES; at += 3) {
      for (int axis = 0; axis < 3; axis++) {
        local[at + axis] = along(axis, t[at] - x, t[at + 1] - y, t[at + 2] - z);
      }
    }
  }

  private boolean separatesAlongOwn(int axis) {
    return separates(
        axis == 0 ? 1 : 0,
        axis == 1 ? 1 : 0,
        axis == 2 ? 1 : 0,
        Triangles.least(local, axis),
        Triangles.greatest(local, axis));
  }

  /** For an axis of any length. */
  private boolean separates(double alongX, double alongY, double alongZ) {
    double square = alongX * alongX + alongY * alongY + alongZ * alongZ;
    if (square < 1e-24) {
      return false;
    }
    double per = 1 / Math.sqrt(square);
    double x = alongX * per;
    double y = alongY * per;
    double z = alongZ * per;
    double a = x * local[0] + y * local[1] + z * local[2];
    double b = x * local[3] + y * local[4] + z * local[5];
    double c = x * local[6] + y * local[7] + z * local[8];
    return separates(x, y, z, Math.min(a, Math.min(b, c)), Math.max(a, Math.max(b, c)));
  }

  /** Whether a unit axis, on which the triangle lies from low to high, keeps them apart. */
  private boolean separates(double x, double y, double z, double low, double high) {
    double reach = ownReach(x, y, z);
    double speed = x * moveX + y * moveY + z * moveZ;
    return staysOpen(-high - reach, -speed, x, y, z, reach)
        || staysOpen(low - reach, speed, -x, -y, -z, reach)
        || (widest.value > Touch.GAP && entry.value > exit);
  }

  /** Notes the gap on one side of the triangle, whose normal is (x, y, z). */
  private boolean staysOpen(
      double gap, double approach, double x, double y, double z, double reach) {
    if (gap > Touch.GAP && gap > approach * limit) {
      return true;
    }
    widest.offer(gap, x, y, z);
    if (approach <= Touch.ALONG) {
      leaving.offer(gap, x, y, z);
    }
    if (approach > 1e-12) {
      entry.offer(gap / approach, x, y, z);
    } else if (approach < -1e-12) {
      exit = Math.min(exit, gap / approach + TIE);
    } else if (gap > (reach > Touch.GAP ? -TIE : TIE)) {
      // It glides past, unless it is so thin that it could slip between two triangles.
      exit = Double.NEGATIVE_INFINITY;
    }
    return false;
  }

  private void fill(Contact contact, Axis normal, double distance, double gap) {
    contact.distance = distance;
    contact.gap = gap;
    contact.setNormal(
        toWorld(0, normal.x, normal.y, normal.z),
        toWorld(1, normal.x, normal.y, normal.z),
        toWorld(2, normal.x, normal.y, normal.z));
  }

  private double toWorld(int coordinate, double x, double y, double z) {
    return axes[coordinate] * x + axes[3 + coordinate] * y + axes[6 + coordinate] * z;
  }

  /** The middle of what the two have in common once the gap is closed. */
  @Override
  void locate(Contact contact, double dx, double dy, double dz) {
    double x = dx * contact.distance - contact.nx * contact.gap;
    double y = dy * contact.distance - contact.ny * contact.gap;
    double z = dz * contact.distance - contact.nz * contact.gap;
    toLocal(contact.facet, x, y, z);
    double[] p = clipper.middle(local, halves);
    contact.setPoint(
        x + toWorld(0, p[0], p[1], p[2]),
        y + toWorld(1, p[0], p[1], p[2]),
        z + toWorld(2, p[0], p[1], p[2]));
  }
}
