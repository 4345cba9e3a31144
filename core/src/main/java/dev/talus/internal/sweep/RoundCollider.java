package dev.talus.internal.sweep;

import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;

/** A capsule: the segment from -h to h, grown by a radius. A sphere's h is zero. */
final class RoundCollider extends Collider {
  /** In metres: an axis this near to an edge has no direction from it. */
  private static final double ON_EDGE = 1e-9;

  private final EdgeSweep edges = new EdgeSweep();

  private double radius;
  private double hx;
  private double hy;
  private double hz;

  @Override
  void set(ShapeInputs shape, Transform rotation) {
    double half = shape.halfZ;
    set(
        shape.radius,
        rotation.east(0, 0, half),
        rotation.north(0, 0, half),
        rotation.up(0, 0, half));
  }

  void set(double grownBy, double east, double north, double up) {
    radius = grownBy;
    hx = east;
    hy = north;
    hz = up;
    reachX = radius + Math.abs(hx);
    reachY = radius + Math.abs(hy);
    reachZ = radius + Math.abs(hz);
  }

  @Override
  double reach(double x, double y, double z) {
    return radius * Math.sqrt(x * x + y * y + z * z) + Math.abs(alongAxis(x, y, z));
  }

  private double alongAxis(double x, double y, double z) {
    return x * hx + y * hy + z * hz;
  }

  @Override
  boolean touches(Contact contact) {
    Facet f = contact.facet;
    double over = Math.abs(f.height) - Math.abs(alongAxis(f.nx, f.ny, f.nz));
    return over - radius <= Touch.GAP
        && !passesBeside(f, 0, 0, 0, 0, 0, over)
        && measure(contact, 0, 0, 0, 0) <= Touch.GAP;
  }

  @Override
  boolean sweep(Contact contact, double dx, double dy, double dz, double limit) {
    Facet f = contact.facet;
    double side = Math.copySign(1, f.height);
    double lean = side * alongAxis(f.nx, f.ny, f.nz);
    double gap = Math.abs(f.height) - Math.abs(lean) - radius;
    double approach = -side * (f.nx * dx + f.ny * dy + f.nz * dz);
    double soonest = 0;
    if (gap > Touch.GAP) {
      if (gap > approach * limit) {
        return false;
      }
      soonest = gap / approach;
      double end = Math.signum(lean);
      double x = dx * soonest - end * hx - side * radius * f.nx;
      double y = dy * soonest - end * hy - side * radius * f.ny;
      double z = dz * soonest - end * hz - side * radius * f.nz;
      if (f.covers(x, y, z)) {
        contact.distance = soonest;
        contact.gap = 0;
        contact.setFaceNormal(side);
        contact.setPoint(x, y, z);
        return true;
      }
    }
    return sweepNearPlane(contact, dx, dy, dz, soonest, limit, gap);
  }

  private boolean sweepNearPlane(
      Contact contact, double dx, double dy, double dz, double soonest, double limit, double gap) {
    Facet f = contact.facet;
    double approach = -Math.copySign(1, f.height) * (f.nx * dx + f.ny * dy + f.nz * dz);
    double over = gap + radius - (approach > 0 ? approach * limit : 0);
    if (passesBeside(f, dx, dy, dz, soonest, limit, over)) {
      return false;
    }
    if (gap <= Touch.GAP && measure(contact, 0, 0, 0, 0) <= Touch.GAP) {
      return true;
    }
    double distance = edges.first(f.corners, radius, hx, hy, hz, dx, dy, dz, limit);
    if (gap > 0 && gap <= Touch.GAP) {
      // It starts beside the triangle, so close over its plane that the face has not been tried.
      double onFace = landing(f, dx, dy, dz, gap);
      distance = onFace < distance ? onFace : distance;
    }
    if (distance > limit) {
      return false;
    }
    measure(contact, distance, dx, dy, dz);
    contact.gap = 0;
    // Whether a shape that only grazes an edge meets it would be left to rounding.
    return contact.nx * dx + contact.ny * dy + contact.nz * dz < -Touch.ALONG;
  }

  /** When the nearer end comes down on the face from a gap over its plane, or infinity. */
  private double landing(Facet f, double dx, double dy, double dz, double gap) {
    double side = Math.copySign(1, f.height);
    double end = Math.signum(side * alongAxis(f.nx, f.ny, f.nz));
    double t = gap / (-side * (f.nx * dx + f.ny * dy + f.nz * dz));
    return t > 0 && f.covers(dx * t - end * hx, dy * t - end * hy, dz * t - end * hz)
        ? t
        : Double.POSITIVE_INFINITY;
  }

  /**
   * Whether it stays beyond one of the edges between two distances, on which its axis stays some
   * height over the plane.
   */
  private boolean passesBeside(
      Facet f, double dx, double dy, double dz, double from, double to, double over) {
    double[] t = f.corners;
    double reach = radius + Touch.GAP;
    // The square of the widest section that the plane can cut from it.
    double section = reach * reach - (over > 0 ? over * over : 0);
    for (int a = 6, b = 0; b < Triangles.DOUBLES; a = b, b += 3) {
      double ex = t[b] - t[a];
      double ey = t[b + 1] - t[a + 1];
      double ez = t[b + 2] - t[a + 2];
      double outX = ey * f.nz - ez * f.ny;
      double outY = ez * f.nx - ex * f.nz;
      double outZ = ex * f.ny - ey * f.nx;
      double speed = outX * dx + outY * dy + outZ * dz;
      double beyond =
          speed * (speed > 0 ? from : to)
              - (outX * t[a] + outY * t[a + 1] + outZ * t[a + 2])
              - Math.abs(alongAxis(outX, outY, outZ));
      if (beyond * Math.abs(beyond) > section * (ex * ex + ey * ey + ez * ez)) {
        return true;
      }
    }
    return false;
  }

  /** Fills a contact for the shape at some distance along a direction, and returns its gap. */
  private double measure(Contact contact, double distance, double dx, double dy, double dz) {
    Facet f = contact.facet;
    double x = dx * distance;
    double y = dy * distance;
    double z = dz * distance;
    double height = f.height + f.nx * x + f.ny * y + f.nz * z;
    double lean = alongAxis(f.nx, f.ny, f.nz);
    // A shape that is wholly within touching distance counts as in front, as a ray does.
    double side = height >= 0 || radius + Math.abs(lean) - height <= Touch.GAP ? 1 : -1;
    // The point of the axis that is nearest to the plane.
    double share = lean == 0 ? 0 : Math.clamp(-height / lean, -1, 1);
    double nearX = x + share * hx;
    double nearY = y + share * hy;
    double nearZ = z + share * hz;
    contact.distance = distance;
    if (f.covers(nearX, nearY, nearZ)) {
      double above = height + share * lean;
      contact.setPoint(nearX - above * f.nx, nearY - above * f.ny, nearZ - above * f.nz);
    } else {
      double apart = f.distanceToEdges(x, y, z, hx, hy, hz);
      contact.setPoint(f.pointX, f.pointY, f.pointZ);
      if (apart > ON_EDGE) {
        double per = 1 / apart;
        contact.setNormal(f.awayX * per, f.awayY * per, f.awayZ * per);
        contact.gap = apart - radius;
        return contact.gap;
      }
    }
    contact.setFaceNormal(side);
    contact.gap = side * height - Math.abs(lean) - radius;
    return contact.gap;
  }

  @Override
  void locate(Contact contact, double dx, double dy, double dz) {}
}
