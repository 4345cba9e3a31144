package dev.talus.internal.batch;

import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Rotation;
import org.jspecify.annotations.Nullable;

/** A caller's shape: a box, or else a segment along z that is grown by a radius. */
public final class ShapeInputs {
  public final boolean box;
  public final double radius;
  public final double halfX;
  public final double halfY;
  public final double halfZ;
  public final Rotation rotation;

  /** Each query's own quaternion, which replaces the common one. */
  public final @Nullable VectorView rotations;

  private ShapeInputs(
      boolean box,
      double radius,
      double halfX,
      double halfY,
      double halfZ,
      Rotation rotation,
      @Nullable VectorView rotations) {
    this.box = box;
    this.radius = radius;
    this.halfX = halfX;
    this.halfY = halfY;
    this.halfZ = halfZ;
    this.rotation = rotation;
    this.rotations = rotations;
  }

  public static ShapeInputs round(double radius, double halfAxis) {
    return new ShapeInputs(false, radius, 0, 0, halfAxis, Rotation.NONE, null);
  }

  public static ShapeInputs box(double halfX, double halfY, double halfZ) {
    return new ShapeInputs(true, 0, halfX, halfY, halfZ, Rotation.NONE, null);
  }

  public ShapeInputs rotated(Rotation common, @Nullable VectorView each) {
    return new ShapeInputs(box, radius, halfX, halfY, halfZ, common, each);
  }

  /** Whether it is no thicker than a ray. */
  public boolean isPoint() {
    return radius + halfX + halfY + halfZ <= LineTriangle.SEAM;
  }

  /** How many queries it has a rotation for. */
  public int length() {
    return rotations == null ? Integer.MAX_VALUE : rotations.quaternions();
  }
}
