package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static jdk.incubator.vector.VectorOperators.GT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * Tests one point against a vector of faces. The loads are written out, so that no vector is boxed.
 */
final class VectorFaces implements FaceKernels {
  static final VectorFaces INSTANCE = new VectorFaces();

  private VectorFaces() {}

  @Override
  public boolean isVector() {
    return true;
  }

  @Override
  public int lanes() {
    return Species.LANES;
  }

  @Override
  public long cross(
      float[] packs, int at, int stride, int count, float dx, float dy, float[] heights) {
    FloatVector u =
        FloatVector.fromArray(FLOATS, packs, at + Pack.U_X * stride)
            .mul(dx)
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.U_Y * stride).mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.U_0 * stride));
    FloatVector v =
        FloatVector.fromArray(FLOATS, packs, at + Pack.V_X * stride)
            .mul(dx)
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.V_Y * stride).mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.V_0 * stride));
    FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
    FloatVector least = u.blend(v, v.lt(u));
    least = least.blend(w, w.lt(least));
    FloatVector margin = FloatVector.fromArray(FLOATS, packs, at + Pack.MARGIN * stride);
    FloatVector rise =
        u.mul(FloatVector.fromArray(FLOATS, packs, at + Pack.Z_U * stride))
            .add(v.mul(FloatVector.fromArray(FLOATS, packs, at + Pack.Z_V * stride)));
    FloatVector height = FloatVector.fromArray(FLOATS, packs, at + Pack.Z_0 * stride).add(rise);
    FloatVector.broadcast(FLOATS, Float.NaN)
        .blend(height, least.compare(GT, margin))
        .intoArray(heights, 0);
    return least.compare(GT, margin.neg()).toLong() & firstLanes(count);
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
    FloatVector ux = FloatVector.fromArray(FLOATS, packs, at + Pack.U_X * stride);
    FloatVector uy = FloatVector.fromArray(FLOATS, packs, at + Pack.U_Y * stride);
    FloatVector vx = FloatVector.fromArray(FLOATS, packs, at + Pack.V_X * stride);
    FloatVector vy = FloatVector.fromArray(FLOATS, packs, at + Pack.V_Y * stride);
    FloatVector u =
        ux.mul(dx)
            .add(uy.mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.U_0 * stride));
    FloatVector v =
        vx.mul(dx)
            .add(vy.mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + Pack.V_0 * stride));
    FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
    FloatVector du = ux.mul(reachX).add(uy.mul(reachY));
    FloatVector dv = vx.mul(reachX).add(vy.mul(reachY));
    FloatVector least = FloatVector.fromArray(FLOATS, packs, at + Pack.MARGIN * stride).mul(-2f);
    VectorMask<Float> hits =
        u.add(du.abs())
            .compare(GT, least)
            .and(v.add(dv.abs()).compare(GT, least))
            .and(w.add(du.add(dv).abs()).compare(GT, least));
    return hits.toLong() & firstLanes(count);
  }

  private static long firstLanes(int count) {
    return -1L >>> (Long.SIZE - count);
  }
}
