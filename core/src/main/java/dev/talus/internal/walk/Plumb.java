package dev.talus.internal.walk;

import static dev.talus.internal.walk.NearbyFaces.NONE;

import dev.talus.internal.index.NearRule;

/** What one vertical line meets above and below a limit, which is a body's knee. */
final class Plumb {
  double x;
  double y;

  /** NaN where there is none. */
  float terrain;

  /** The highest ground at or below the limit, or negative infinity. */
  float ground;

  /** The face that is that ground; {@code NONE} for the terrain, and for none. */
  int face;

  /** The lowest face above the limit, or infinity. */
  double ceiling;

  int ceilingFace;

  /** The highest face at or below the limit that is no ground, or negative infinity. */
  double obstruction;

  int obstructionFace;

  private final Surroundings around;
  private final NearbyFaces nearby;
  private final float[] terrainNormal = new float[3];
  private boolean hasTerrainNormal;

  Plumb(Surroundings around, NearbyFaces nearby) {
    this.around = around;
    this.nearby = nearby;
  }

  void drop(double atX, double atY, double top) {
    x = atX;
    y = atY;
    terrain = around.terrain(x, y);
    hasTerrainNormal = false;
    float limit = (float) top;
    ground = NearRule.above(terrain, limit);
    face = NONE;
    ceiling = Double.POSITIVE_INFINITY;
    obstruction = Double.NEGATIVE_INFINITY;
    for (int n = 0; n < nearby.count; n++) {
      cross(n, nearby.crossing(n, x, y), limit);
    }
  }

  private void cross(int n, float z, float limit) {
    if (z > limit) {
      if (z < ceiling) {
        ceiling = z;
        ceilingFace = n;
      }
    } else if (nearby.floors[n]) {
      if (z > ground) {
        ground = z;
        face = n;
      }
    } else if (z > obstruction) {
      obstruction = z;
      obstructionFace = n;
    }
  }

  boolean hasGround() {
    return ground > Float.NEGATIVE_INFINITY;
  }

  float[] terrainNormal() {
    if (!hasTerrainNormal) {
      around.cells.surface.normal(x, y, terrainNormal);
      hasTerrainNormal = true;
    }
    return terrainNormal;
  }

  /** One coordinate of the ground's unit normal. */
  double normal(int axis) {
    return face == NONE ? terrainNormal()[axis] : nearby.normal(face, axis);
  }

  boolean isSteep(WalkLimits limits) {
    return hasGround() && normal(2) < limits.flatness;
  }
}
