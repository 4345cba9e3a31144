package dev.talus.internal.kernel;

/** The scalar twin of {@link VectorFaces}. */
final class ScalarFaces implements FaceKernels {
  static final ScalarFaces INSTANCE = new ScalarFaces();

  private ScalarFaces() {}

  @Override
  public boolean isVector() {
    return false;
  }

  @Override
  public int lanes() {
    return Pack.MAX_LANES;
  }

  @Override
  public long cross(
      float[] packs, int at, int stride, int count, float dx, float dy, float[] heights) {
    long hits = 0;
    for (int lane = 0; lane < count; lane++) {
      int face = at + lane;
      float u = weight(packs, face + Pack.U_X * stride, stride, dx, dy);
      float v = weight(packs, face + Pack.V_X * stride, stride, dx, dy);
      float w = 1 - u - v;
      float margin = packs[face + Pack.MARGIN * stride];
      if (u > -margin && v > -margin && w > -margin) {
        hits |= 1L << lane;
        float rise = u * packs[face + Pack.Z_U * stride] + v * packs[face + Pack.Z_V * stride];
        boolean sure = u > margin && v > margin && w > margin;
        heights[lane] = sure ? packs[face + Pack.Z_0 * stride] + rise : Float.NaN;
      }
    }
    return hits;
  }

  @Override
  public long graze(
      float[] packs,
      int at,
      int stride,
      int count,
      float dx,
      float dy,
      float reachX,
      float reachY) {
    long hits = 0;
    for (int lane = 0; lane < count; lane++) {
      int face = at + lane;
      float u = weight(packs, face + Pack.U_X * stride, stride, dx, dy);
      float v = weight(packs, face + Pack.V_X * stride, stride, dx, dy);
      float du =
          packs[face + Pack.U_X * stride] * reachX + packs[face + Pack.U_Y * stride] * reachY;
      float dv =
          packs[face + Pack.V_X * stride] * reachX + packs[face + Pack.V_Y * stride] * reachY;
      float least = -2 * packs[face + Pack.MARGIN * stride];
      if (u + Math.abs(du) > least
          && v + Math.abs(dv) > least
          && 1 - u - v + Math.abs(du + dv) > least) {
        hits |= 1L << lane;
      }
    }
    return hits;
  }

  private static float weight(float[] packs, int at, int stride, float dx, float dy) {
    return packs[at] * dx + packs[at + stride] * dy + packs[at + 2 * stride];
  }
}
