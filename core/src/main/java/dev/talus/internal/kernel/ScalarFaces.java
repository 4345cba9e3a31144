package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.FacePack.LANES;

/** The scalar twin of {@link VectorFaces}. */
final class ScalarFaces implements FaceKernels {
  static final ScalarFaces INSTANCE = new ScalarFaces();

  private static final float MISS = Float.NEGATIVE_INFINITY;

  private ScalarFaces() {}

  @Override
  public boolean isVector() {
    return false;
  }

  @Override
  public int cross(
      float[] packs,
      int at,
      float dx,
      float dy,
      float stretch,
      float lift,
      float[] altitudes,
      int to) {
    int doubtful = 0;
    for (int lane = 0; lane < LANES; lane++) {
      float altitude = altitude(packs, at + lane, dx, dy, stretch, lift);
      altitudes[to + lane] = altitude == MISS ? Float.NaN : altitude;
      doubtful |= Float.isNaN(altitude) ? 1 << lane : 0;
    }
    return doubtful;
  }

  @Override
  public float top(
      float[] packs, int at, float dx, float dy, float stretch, float lift, float low, float high) {
    float top = low;
    for (int lane = 0; lane < LANES; lane++) {
      float altitude = altitude(packs, at + lane, dx, dy, stretch, lift);
      if (Float.isNaN(altitude) || (altitude > low && altitude < high)) {
        top = Math.max(top, altitude);
      }
    }
    return top;
  }

  /** That of a sure crossing; {@link #MISS}; or NaN if it is in doubt. */
  private static float altitude(
      float[] packs, int face, float dx, float dy, float stretch, float lift) {
    float u = weight(packs, face + FacePack.U_X, dx, dy);
    float v = weight(packs, face + FacePack.V_X, dx, dy);
    float w = 1 - u - v;
    float margin = packs[face + FacePack.MARGIN];
    if (!(u > -margin && v > -margin && w > -margin)) {
      return MISS;
    }
    float rise = u * packs[face + FacePack.Z_U] + v * packs[face + FacePack.Z_V];
    return u > margin && v > margin && w > margin
        ? (packs[face + FacePack.Z_0] + rise) * stretch + lift
        : Float.NaN;
  }

  @Override
  public int graze(float[] packs, int at, float dx, float dy, float reachX, float reachY) {
    int hits = 0;
    for (int lane = 0; lane < LANES; lane++) {
      int face = at + lane;
      float u = weight(packs, face + FacePack.U_X, dx, dy);
      float v = weight(packs, face + FacePack.V_X, dx, dy);
      float du = packs[face + FacePack.U_X] * reachX + packs[face + FacePack.U_Y] * reachY;
      float dv = packs[face + FacePack.V_X] * reachX + packs[face + FacePack.V_Y] * reachY;
      float least = -2 * packs[face + FacePack.MARGIN];
      if (u + Math.abs(du) > least
          && v + Math.abs(dv) > least
          && 1 - u - v + Math.abs(du + dv) > least) {
        hits |= 1 << lane;
      }
    }
    return hits;
  }

  @Override
  public int highest(float[] heights, float[] bottoms, int count, float low, float high) {
    int best = -1;
    float top = low;
    for (int n = count - 1; n >= 0; n--) {
      if (heights[n] > top && bottoms[n] < high) {
        best = n;
        top = heights[n];
      }
    }
    return best;
  }

  @Override
  public int lowest(float[] heights, int count, float low) {
    int best = -1;
    float least = Float.POSITIVE_INFINITY;
    for (int n = 0; n < count; n++) {
      if (heights[n] > low && heights[n] < least) {
        best = n;
        least = heights[n];
      }
    }
    return best;
  }

  private static float weight(float[] packs, int at, float dx, float dy) {
    return packs[at] * dx + packs[at + LANES] * dy + packs[at + 2 * LANES];
  }
}
