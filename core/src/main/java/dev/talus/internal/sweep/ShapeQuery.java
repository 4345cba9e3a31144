package dev.talus.internal.sweep;

import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.batch.VectorView;
import dev.talus.internal.geometry.Heading;
import dev.talus.internal.geometry.Rotation;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;
import org.jspecify.annotations.Nullable;

/**
 * One shape of a batch and its path, which a search shows every triangle that it may meet. A shape
 * that stays where it is has a limit of 0.
 */
final class ShapeQuery {
  /** In metres: searches reach this far past the shape, to find whatever touches it. */
  static final double MARGIN = 1.01 * Touch.GAP;

  /** In metres: stands for an endless range, since nothing is this far from an origin. */
  static final double ENDLESS = 4 * Heading.FARTHEST_ORIGIN;

  /** Takes the triangles that a search finds. */
  interface Collector {
    /** The contact has its face and its corners, and is the collector's to change. */
    void meet(ShapeQuery query, Contact contact);
  }

  final RoundCollider round = new RoundCollider();
  private final BoxCollider box = new BoxCollider();
  Collider collider = round;

  double x;
  double y;
  double z;

  // The unit direction.
  double dx;
  double dy;
  double dz;

  /** How far to look, which a collector may lower. NaN if the query is not valid. */
  double limit;

  /** The layers that it sees, and the id of a placement that it does not. */
  int layers;

  long ignored;

  /** The shape that the collider has, if all queries share its rotation. */
  private @Nullable ShapeInputs common;

  void stand(double atX, double atY, double atZ) {
    x = atX;
    y = atY;
    z = atZ;
    dx = 0;
    dy = 0;
    dz = 1;
    limit = Heading.isOrigin(x, y, z) ? 0 : Double.NaN;
  }

  /** After {@link #stand}. Goes no farther than the direction is long if it is a segment. */
  void aim(double east, double north, double up, double range, boolean segment) {
    double length = Heading.length(east, north, up);
    dx = east / length;
    dy = north / length;
    dz = up / length;
    limit += length > 0 && range >= 0 ? Math.min(range, segment ? length : ENDLESS) : Double.NaN;
    limit = Math.min(limit, ENDLESS);
  }

  /** Takes the shape of a batch's query. A quaternion that is no rotation makes it invalid. */
  @SuppressWarnings("ReferenceEquality") // The same shape needs no work.
  void setShape(ShapeInputs shape, int query, Transform scratch) {
    if (shape == common) {
      return;
    }
    VectorView each = shape.rotations;
    if (each == null) {
      Rotation r = shape.rotation;
      scratch.rotated(r.x(), r.y(), r.z(), r.w());
    } else {
      double qx = each.x.get(query);
      double qy = each.y.get(query);
      double qz = each.z.get(query);
      double qw = each.w().get(query);
      double per = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
      limit = per > 0 && per < Double.POSITIVE_INFINITY ? limit : Double.NaN;
      scratch.rotated(qx * per, qy * per, qz * per, qw * per);
    }
    common = each == null ? shape : null;
    collider = shape.box ? box : round;
    collider.set(shape, scratch.scaled(1, 1, 1));
  }

  void setSphere(double radius) {
    common = null;
    collider = round;
    round.set(radius, 0, 0, 0);
  }

  boolean isValid() {
    return limit >= 0;
  }
}
