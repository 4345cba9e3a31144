package dev.talus.internal.sweep;

import dev.talus.internal.geometry.Facet;

/** Where a shape meets one triangle, in metres from the shape's start. It is scratch space. */
final class Contact {
  final Facet facet = new Facet();

  /** The triangle, as {@link FaceIds} names it. */
  long face;

  /** The search knows that the shape cannot meet it beyond this distance. */
  double latest = Double.POSITIVE_INFINITY;

  /** How far the shape has gone. */
  double distance;

  /** Between the shape and the triangle there. It is negative where they overlap. */
  double gap;

  // The unit normal, from the triangle towards the shape.
  double nx;
  double ny;
  double nz;

  // The point on the triangle.
  double x;
  double y;
  double z;

  void set(Contact other) {
    facet.set(other.facet);
    face = other.face;
    distance = other.distance;
    gap = other.gap;
    setNormal(other.nx, other.ny, other.nz);
    setPoint(other.x, other.y, other.z);
  }

  void setNormal(double east, double north, double up) {
    nx = east;
    ny = north;
    nz = up;
  }

  /** To the face's normal on its front for a side of 1, and on its back for -1. */
  void setFaceNormal(double side) {
    setNormal(side * facet.nx, side * facet.ny, side * facet.nz);
  }

  void setPoint(double east, double north, double up) {
    x = east;
    y = north;
    z = up;
  }

  /** The cosine between the contact's normal and the face's. */
  double alignment() {
    return nx * facet.nx + ny * facet.ny + nz * facet.nz;
  }
}
