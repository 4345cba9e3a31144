package dev.talus.internal.geometry;

import dev.talus.Box;

/**
 * The way from a mesh's coordinates to the world's and back. It is scratch space: a query sets it
 * to one placement after another, and allocates nothing.
 */
public final class Transform {
  private double x;
  private double y;
  private double z;

  // The rotation: where each of the mesh's axes points in the world.
  private double xEast;
  private double xNorth;
  private double xUp;
  private double yEast;
  private double yNorth;
  private double yUp;
  private double zEast;
  private double zNorth;
  private double zUp;

  private double scaleX;
  private double scaleY;
  private double scaleZ;
  private double perScaleX;
  private double perScaleY;
  private double perScaleZ;
  private double unitsAMetre;
  private boolean even;

  public static Transform of(Pose pose) {
    Transform transform =
        new Transform()
            .at(pose.x(), pose.y(), pose.z())
            .scaled(pose.scaleX(), pose.scaleY(), pose.scaleZ());
    Rotation r = pose.rotation();
    return r.isTurn()
        ? transform.turned(Rotation.cosine(r.turn()), Rotation.sine(r.turn()))
        : transform.rotated(r.x(), r.y(), r.z(), r.w());
  }

  public Transform at(double atX, double atY, double atZ) {
    x = atX;
    y = atY;
    z = atZ;
    return this;
  }

  public Transform turned(double cosine, double sine) {
    xEast = cosine;
    xNorth = sine;
    xUp = 0;
    yEast = -sine;
    yNorth = cosine;
    yUp = 0;
    zEast = 0;
    zNorth = 0;
    zUp = 1;
    return this;
  }

  /** By a unit quaternion. */
  public Transform rotated(double qx, double qy, double qz, double qw) {
    xEast = 1 - 2 * (qy * qy + qz * qz);
    xNorth = 2 * (qx * qy + qz * qw);
    xUp = 2 * (qx * qz - qy * qw);
    yEast = 2 * (qx * qy - qz * qw);
    yNorth = 1 - 2 * (qx * qx + qz * qz);
    yUp = 2 * (qy * qz + qx * qw);
    zEast = 2 * (qx * qz + qy * qw);
    zNorth = 2 * (qy * qz - qx * qw);
    zUp = 1 - 2 * (qx * qx + qy * qy);
    return this;
  }

  public Transform scaled(double alongX, double alongY, double alongZ) {
    scaleX = alongX;
    scaleY = alongY;
    scaleZ = alongZ;
    even = alongY == alongX && alongZ == alongX;
    perScaleX = alongX == 1 ? 1 : 1 / alongX;
    perScaleY = alongY == alongX ? perScaleX : 1 / alongY;
    perScaleZ = alongZ == alongX ? perScaleX : 1 / alongZ;
    unitsAMetre =
        even
            ? Math.abs(perScaleX)
            : Math.max(Math.abs(perScaleX), Math.max(Math.abs(perScaleY), Math.abs(perScaleZ)));
    return this;
  }

  /** The most of the mesh's units that a metre can be. */
  public double unitsAMetre() {
    return unitsAMetre;
  }

  /** Whether the scale is the same along all axes. */
  public boolean isEven() {
    return even;
  }

  /** The metres of one of the mesh's units, if the scale is even. */
  public double evenScale() {
    return Math.abs(scaleX);
  }

  /** Whether the corners of a front run clockwise in the world. */
  public boolean isMirrored() {
    return scaleX * scaleY * scaleZ < 0;
  }

  /** Takes a vector of the mesh into the world. */
  public double east(double dx, double dy, double dz) {
    return xEast * (dx * scaleX) + yEast * (dy * scaleY) + zEast * (dz * scaleZ);
  }

  public double north(double dx, double dy, double dz) {
    return xNorth * (dx * scaleX) + yNorth * (dy * scaleY) + zNorth * (dz * scaleZ);
  }

  public double up(double dx, double dy, double dz) {
    return xUp * (dx * scaleX) + yUp * (dy * scaleY) + zUp * (dz * scaleZ);
  }

  /** Takes a vector of the world into the mesh. */
  public double alongX(double east, double north, double up) {
    return (east * xEast + north * xNorth + up * xUp) * perScaleX;
  }

  public double alongY(double east, double north, double up) {
    return (east * yEast + north * yNorth + up * yUp) * perScaleY;
  }

  public double alongZ(double east, double north, double up) {
    return (east * zEast + north * zNorth + up * zUp) * perScaleZ;
  }

  /** Takes a point of the mesh into the world. */
  public double worldX(double meshX, double meshY, double meshZ) {
    return east(meshX, meshY, meshZ) + x;
  }

  public double worldY(double meshX, double meshY, double meshZ) {
    return north(meshX, meshY, meshZ) + y;
  }

  public double worldZ(double meshX, double meshY, double meshZ) {
    return up(meshX, meshY, meshZ) + z;
  }

  /** Takes a point of the world into the mesh. */
  public double meshX(double worldX, double worldY, double worldZ) {
    return alongX(worldX - x, worldY - y, worldZ - z);
  }

  public double meshY(double worldX, double worldY, double worldZ) {
    return alongY(worldX - x, worldY - y, worldZ - z);
  }

  public double meshZ(double worldX, double worldY, double worldZ) {
    return alongZ(worldX - x, worldY - y, worldZ - z);
  }

  /**
   * Writes a vertex in the world, measured from an origin. With an origin nearby, a placement far
   * from (0, 0, 0) loses no precision.
   */
  public void toWorld(
      double[] vertices,
      int from,
      double originX,
      double originY,
      double originZ,
      double[] out,
      int at) {
    double meshX = vertices[from];
    double meshY = vertices[from + 1];
    double meshZ = vertices[from + 2];
    out[at] = east(meshX, meshY, meshZ) + (x - originX);
    out[at + 1] = north(meshX, meshY, meshZ) + (y - originY);
    out[at + 2] = up(meshX, meshY, meshZ) + (z - originZ);
  }

  /** Turns a normal of the mesh into a unit normal of the world. A mirror keeps the outside out. */
  public void normalToWorld(double[] normal) {
    double a = normal[0] * perScaleX;
    double b = normal[1] * perScaleY;
    double c = normal[2] * perScaleZ;
    double length = Math.sqrt(a * a + b * b + c * c);
    normal[0] = (xEast * a + yEast * b + zEast * c) / length + 0.0;
    normal[1] = (xNorth * a + yNorth * b + zNorth * c) / length + 0.0;
    normal[2] = (xUp * a + yUp * b + zUp * c) / length + 0.0;
  }

  /** Widens a box in the world to hold one of the mesh. */
  public BoxBuilder enclose(Box inMesh, BoxBuilder inWorld) {
    double a = (inMesh.minX() + inMesh.maxX()) / 2;
    double b = (inMesh.minY() + inMesh.maxY()) / 2;
    double c = (inMesh.minZ() + inMesh.maxZ()) / 2;
    double halfX = (inMesh.maxX() - a) * Math.abs(scaleX);
    double halfY = (inMesh.maxY() - b) * Math.abs(scaleY);
    double halfZ = (inMesh.maxZ() - c) * Math.abs(scaleZ);
    return inWorld.addAround(
        worldX(a, b, c),
        worldY(a, b, c),
        worldZ(a, b, c),
        Math.abs(xEast) * halfX + Math.abs(yEast) * halfY + Math.abs(zEast) * halfZ,
        Math.abs(xNorth) * halfX + Math.abs(yNorth) * halfY + Math.abs(zNorth) * halfZ,
        Math.abs(xUp) * halfX + Math.abs(yUp) * halfY + Math.abs(zUp) * halfZ);
  }

  /** Widens a box in the mesh to hold one of the world, which is not empty. */
  public BoxBuilder encloseInMesh(BoxBuilder inWorld, BoxBuilder inMesh) {
    double a = inWorld.centre(0);
    double b = inWorld.centre(1);
    double c = inWorld.centre(2);
    double east = inWorld.size(0) / 2;
    double north = inWorld.size(1) / 2;
    double up = inWorld.size(2) / 2;
    return inMesh.addAround(
        meshX(a, b, c),
        meshY(a, b, c),
        meshZ(a, b, c),
        (Math.abs(xEast) * east + Math.abs(xNorth) * north + Math.abs(xUp) * up)
            * Math.abs(perScaleX),
        (Math.abs(yEast) * east + Math.abs(yNorth) * north + Math.abs(yUp) * up)
            * Math.abs(perScaleY),
        (Math.abs(zEast) * east + Math.abs(zNorth) * north + Math.abs(zUp) * up)
            * Math.abs(perScaleZ));
  }

  /** The 4 x 4 matrix from the mesh to the world, column by column. */
  public double[] matrix() {
    return new double[] {
      east(1, 0, 0),
      north(1, 0, 0),
      up(1, 0, 0),
      0,
      east(0, 1, 0),
      north(0, 1, 0),
      up(0, 1, 0),
      0,
      east(0, 0, 1),
      north(0, 0, 1),
      up(0, 0, 1),
      0,
      x,
      y,
      z,
      1
    };
  }

  /**
   * Writes how far one unit along each of the mesh's axes goes in a direction of the world. A
   * vector of the mesh times that is its part along the direction, in metres.
   */
  public void project(double east, double north, double up, double[] out, int at) {
    out[at] = (east * xEast + north * xNorth + up * xUp) * scaleX;
    out[at + 1] = (east * yEast + north * yNorth + up * yUp) * scaleY;
    out[at + 2] = (east * zEast + north * zNorth + up * zUp) * scaleZ;
  }
}
