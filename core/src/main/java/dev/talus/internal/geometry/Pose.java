package dev.talus.internal.geometry;

/**
 * Where a mesh is: scaled along its own axes, then rotated, then moved. {@link Transform} does the
 * arithmetic.
 */
public record Pose(
    double x, double y, double z, Rotation rotation, double scaleX, double scaleY, double scaleZ) {
  /**
   * In metres: no mesh and no placement reaches farther, so doubles hold them to 0.1 micrometre.
   */
  public static final double MAX_COORDINATE = 1e9;

  public static final Pose IDENTITY = new Pose(0, 0, 0, Rotation.NONE, 1, 1, 1);

  public Pose {
    requirePosition(x, y, z);
    requireScale(scaleX);
    requireScale(scaleY);
    requireScale(scaleZ);
  }

  public static void requirePosition(double x, double y, double z) {
    if (!(Math.abs(x) <= MAX_COORDINATE
        && Math.abs(y) <= MAX_COORDINATE
        && Math.abs(z) <= MAX_COORDINATE)) {
      throw new IllegalArgumentException(
          "a mesh cannot be placed at (" + x + ", " + y + ", " + z + ")");
    }
  }

  private static void requireScale(double scale) {
    if (!(Math.abs(scale) >= 1e-9 && Math.abs(scale) <= 1e9)) {
      throw new IllegalArgumentException(
          "the size of a mesh's scale must be from 1e-9 to 1e9, not " + scale);
    }
  }

  public Pose at(double toX, double toY, double toZ) {
    return new Pose(toX, toY, toZ, rotation, scaleX, scaleY, scaleZ);
  }

  public Pose with(Rotation other) {
    return new Pose(x, y, z, other, scaleX, scaleY, scaleZ);
  }

  public Pose withScale(double alongX, double alongY, double alongZ) {
    return new Pose(x, y, z, rotation, alongX, alongY, alongZ);
  }

  /** Whether the mesh is only turned about z and enlarged alike in all directions. */
  public boolean isUpright() {
    return rotation.isTurn() && scaleX > 0 && scaleX == scaleY && scaleX == scaleZ;
  }

  @Override
  public String toString() {
    return "at (%s, %s, %s), %s, scale (%s, %s, %s)"
        .formatted(x, y, z, rotation, scaleX, scaleY, scaleZ);
  }
}
