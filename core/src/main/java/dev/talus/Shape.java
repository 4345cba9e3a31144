package dev.talus;

import dev.talus.internal.batch.ShapeInputs;
import dev.talus.internal.geometry.Rotation;

/**
 * A sphere, a capsule or a box, for {@link Snapshot#sweep(Shape, Rays, Rays.Hits) sweeps} and
 * {@link Contacts}. Its position is its centre, and its sizes are metres. It is immutable, apart
 * from the memory of {@link #withRotations}.
 *
 * <p>A size that is negative, NaN or over 20 km is refused with an {@link
 * IllegalArgumentException}.
 */
public final class Shape {
  private static final double LARGEST = 20_000;

  final ShapeInputs inputs;

  private Shape(ShapeInputs inputs) {
    this.inputs = inputs;
  }

  /** A sphere. With a radius of 0, its sweep is a raycast. */
  public static Shape sphere(double radius) {
    return new Shape(ShapeInputs.round(size("a sphere's radius", radius), 0));
  }

  /**
   * A capsule, which is upright until it is rotated.
   *
   * @param height from tip to tip, so at least twice the radius
   */
  public static Shape capsule(double radius, double height) {
    if (size("a capsule's height", height) < 2 * size("a capsule's radius", radius)) {
      throw new IllegalArgumentException(
          "a capsule's height includes its caps, so a radius of %s needs at least %s, not %s"
              .formatted(radius, 2 * radius, height));
    }
    return new Shape(ShapeInputs.round(radius, height / 2 - radius));
  }

  /** A box with these whole lengths along x, y and z, until it is rotated. */
  public static Shape box(double x, double y, double z) {
    String side = "a box's side";
    return new Shape(ShapeInputs.box(size(side, x) / 2, size(side, y) / 2, size(side, z) / 2));
  }

  private static double size(String what, double metres) {
    if (!(metres >= 0 && metres <= LARGEST)) {
      throw new IllegalArgumentException(what + " must be from 0 to 20000 m, not " + metres);
    }
    return metres;
  }

  /**
   * This shape rotated about its centre by a quaternion, which need not be of unit length. It
   * replaces earlier rotations.
   *
   * @throws IllegalArgumentException if the quaternion is zero or not finite
   */
  public Shape withRotation(double x, double y, double z, double w) {
    return new Shape(inputs.rotated(Rotation.ofQuaternion(x, y, z, w), null));
  }

  /**
   * This shape with a quaternion of its own for each query. A query whose quaternion is zero or not
   * finite meets nothing. A single query takes the first. The quaternions may be {@linkplain
   * Vectors#yUp y-up}, but a box's sides are always along Talus's axes before it is rotated.
   *
   * @throws IllegalArgumentException if the view has no room for a fourth number
   */
  public Shape withRotations(Vectors quaternions) {
    var _ = quaternions.view.w();
    return new Shape(inputs.rotated(Rotation.NONE, quaternions.view));
  }
}
