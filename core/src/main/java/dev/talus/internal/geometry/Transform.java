package dev.talus.internal.geometry;

import java.util.Objects;

/**
 * The way from a mesh's coordinates to the world's and back: scaled, then turned about z, then
 * moved.
 */
public final class Transform {
  /**
   * In metres: no mesh and no placement reaches farther, so doubles hold them to 0.1 micrometre.
   */
  public static final double MAX_COORDINATE = 1e9;

  public static final Transform IDENTITY = new Transform(0, 0, 0, 0, 1);

  private final double x;
  private final double y;
  private final double z;
  private final double turn;
  private final double scale;
  private final double perScale;
  private final double cosine;
  private final double sine;

  /** The turn is in degrees anticlockwise. */
  public Transform(double x, double y, double z, double turn, double scale) {
    if (!(Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) <= MAX_COORDINATE)) {
      throw new IllegalArgumentException(
          "a mesh cannot be placed at (" + x + ", " + y + ", " + z + ")");
    }
    if (!Double.isFinite(turn)) {
      throw new IllegalArgumentException("a mesh cannot be turned by " + turn);
    }
    if (!(scale >= 1e-9 && scale <= 1e9)) {
      throw new IllegalArgumentException("a mesh's scale must be from 1e-9 to 1e9, not " + scale);
    }

    this.x = x;
    this.y = y;
    this.z = z;
    this.turn = turn;
    this.scale = scale;
    perScale = 1 / scale;
    cosine = sineOf(turn % 360 + 90);
    sine = sineOf(turn % 360);
  }

  /** Exact at quarter turns, so that tiles laid edge to edge meet. */
  private static double sineOf(double degrees) {
    double sine = StrictMath.sin(StrictMath.toRadians(degrees));
    return degrees % 90 == 0 ? Math.rint(sine) + 0.0 : sine;
  }

  public double x() {
    return x;
  }

  public double y() {
    return y;
  }

  public double z() {
    return z;
  }

  public double turn() {
    return turn;
  }

  public double scale() {
    return scale;
  }

  /** A mesh's units to a metre. */
  public double perScale() {
    return perScale;
  }

  /** Turns a direction in the mesh into one in the world. */
  public double east(double meshX, double meshY) {
    return meshX * cosine - meshY * sine;
  }

  public double north(double meshX, double meshY) {
    return meshX * sine + meshY * cosine;
  }

  /** Turns a direction in the world into one in the mesh. */
  public double alongX(double east, double north) {
    return east * cosine + north * sine;
  }

  public double alongY(double east, double north) {
    return north * cosine - east * sine;
  }

  /** Takes a point of the mesh into the world. */
  public double worldX(double meshX, double meshY) {
    return east(meshX, meshY) * scale + x;
  }

  public double worldY(double meshX, double meshY) {
    return north(meshX, meshY) * scale + y;
  }

  public double worldZ(double meshZ) {
    return meshZ * scale + z;
  }

  /** Takes a point of the world into the mesh. */
  public double meshX(double worldX, double worldY) {
    return alongX(worldX - x, worldY - y) * perScale;
  }

  public double meshY(double worldX, double worldY) {
    return alongY(worldX - x, worldY - y) * perScale;
  }

  public double meshZ(double worldZ) {
    return (worldZ - z) * perScale;
  }

  /** Widens a box in the world to hold one of the mesh. */
  public Box enclose(Box inMesh, Box inWorld) {
    for (int corner = 0; corner < 4 && !inMesh.isEmpty(); corner++) {
      double meshX = corner < 2 ? inMesh.min(0) : inMesh.max(0);
      double meshY = corner % 2 == 0 ? inMesh.min(1) : inMesh.max(1);
      inWorld.add(
          worldX(meshX, meshY),
          worldY(meshX, meshY),
          worldZ(corner < 2 ? inMesh.min(2) : inMesh.max(2)));
    }
    return inWorld;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Transform that
        && Double.compare(x, that.x) == 0
        && Double.compare(y, that.y) == 0
        && Double.compare(z, that.z) == 0
        && Double.compare(turn, that.turn) == 0
        && scale == that.scale;
  }

  @Override
  public int hashCode() {
    return Objects.hash(x, y, z, turn, scale);
  }

  @Override
  public String toString() {
    return "at (%s, %s, %s), turn %s, scale %s".formatted(x, y, z, turn, scale);
  }
}
