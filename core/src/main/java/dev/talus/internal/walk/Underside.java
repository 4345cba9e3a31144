package dev.talus.internal.walk;

import static dev.talus.internal.walk.WalkLimits.TOLERANCE;

import java.util.Arrays;

/**
 * The underside of a body's trunk. It is a step above the feet, and higher wherever walkable ground
 * leads up: parallel to each ramp under the body, and a step above a tread that is within half the
 * radius. The second holds only for the trunk's outer half, so a narrower tread is no step.
 */
final class Underside {
  /** A ramp is a plane's altitude at the axis, and its rise a metre to the east and the north. */
  static final int RAMP = 3;

  /** The altitude of the outer half, ramps aside. */
  double sill;

  /** No point of the underside is higher. */
  double highest;

  double[] ramps = new double[8 * RAMP];
  int rampCount;

  private final WalkLimits limits;
  private final NearbyFaces nearby;
  private final DiscSpan span = new DiscSpan();

  Underside(WalkLimits limits, NearbyFaces nearby) {
    this.limits = limits;
    this.nearby = nearby;
  }

  void measure(Plumb plumb, double level) {
    double knee = level + limits.knee;
    sill = knee;
    highest = knee;
    rampCount = 0;
    if (plumb.terrain <= knee) {
      float[] normal = plumb.terrainNormal();
      addRamp(Math.min(plumb.terrain, level), normal[0], normal[1], normal[2]);
    }
    // A wide body reaches over several faces of a hollow, of which each leads to the next.
    double reached = knee;
    for (double known = Double.NEGATIVE_INFINITY; reached > known; ) {
      known = reached;
      for (int face = 0; face < nearby.count; face++) {
        if (isWalkable(face) && nearby.isBetween(face, level, known)) {
          addTread(plumb, face, knee);
          reached = Math.max(reached, addRamp(plumb, face, level, known));
        }
      }
    }
    highest = Math.max(highest, sill);
  }

  boolean isWalkable(int face) {
    return nearby.floors[face] && nearby.normal(face, 2) >= limits.flatness;
  }

  private void addTread(Plumb plumb, int face, double knee) {
    if (span.measure(nearby, face, plumb.x, plumb.y, limits.radius / 2 + TOLERANCE)
        && span.low <= knee) {
      sill = Math.max(sill, span.low + limits.knee);
    }
  }

  /** Returns how high the face leads, if it does. */
  private double addRamp(Plumb plumb, int face, double level, double reached) {
    double atAxis = nearby.plane(face, plumb.x, plumb.y);
    if (nearby.normal(face, 2) == 1
        || atAxis > level + limits.knee
        || !span.measure(nearby, face, plumb.x, plumb.y, limits.radius)
        || span.low > reached
        || span.high <= level + TOLERANCE) {
      return reached;
    }
    addRamp(
        Math.min(atAxis, level),
        nearby.normal(face, 0),
        nearby.normal(face, 1),
        nearby.normal(face, 2));
    return span.high + TOLERANCE;
  }

  private void addRamp(double atAxis, double nx, double ny, double nz) {
    if (!(nz >= limits.flatness) || (nx == 0 && ny == 0)) {
      return;
    }
    int at = RAMP * rampCount++;
    if (at == ramps.length) {
      ramps = Arrays.copyOf(ramps, 2 * at);
    }
    ramps[at] = atAxis + limits.knee;
    ramps[at + 1] = -nx / nz;
    ramps[at + 2] = -ny / nz;
    double reach = limits.radius + limits.stride;
    highest = Math.max(highest, ramps[at] + reach * Math.sqrt(nx * nx + ny * ny) / nz);
  }
}
