package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.GT;

import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * Tests one point against a vector of faces. The loads are written out, so that no vector is boxed.
 */
final class VectorFaces implements FaceKernels, WarmUp.Stages {
  static final VectorFaces INSTANCE = new VectorFaces();

  private static final FloatVector LANE_NUMBERS = FloatVector.zero(FLOATS).addIndex(1);

  private VectorFaces() {}

  @Override
  public boolean isVector() {
    return true;
  }

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public long cross(
      float[] packs,
      int at,
      int stride,
      int count,
      float dx,
      float dy,
      float stretch,
      float lift,
      float[] altitudes,
      int to) {
    FloatVector u =
        FloatVector.fromArray(FLOATS, packs, at + FacePack.U_X * stride)
            .mul(dx)
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.U_Y * stride).mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.U_0 * stride));
    FloatVector v =
        FloatVector.fromArray(FLOATS, packs, at + FacePack.V_X * stride)
            .mul(dx)
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.V_Y * stride).mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.V_0 * stride));
    FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
    FloatVector least = u.blend(v, v.lt(u));
    least = least.blend(w, w.lt(least));
    FloatVector margin = FloatVector.fromArray(FLOATS, packs, at + FacePack.MARGIN * stride);
    FloatVector rise =
        u.mul(FloatVector.fromArray(FLOATS, packs, at + FacePack.Z_U * stride))
            .add(v.mul(FloatVector.fromArray(FLOATS, packs, at + FacePack.Z_V * stride)));
    FloatVector altitude =
        FloatVector.fromArray(FLOATS, packs, at + FacePack.Z_0 * stride)
            .add(rise)
            .mul(stretch)
            .add(lift);
    VectorMask<Float> used = LANE_NUMBERS.lt((float) count);
    VectorMask<Float> sure = least.compare(GT, margin).and(altitude.eq(altitude)).and(used);
    FloatVector.broadcast(FLOATS, Float.NaN).blend(altitude, sure).intoArray(altitudes, to);
    return least.compare(GT, margin.neg()).and(used).xor(sure).toLong();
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
    FloatVector ux = FloatVector.fromArray(FLOATS, packs, at + FacePack.U_X * stride);
    FloatVector uy = FloatVector.fromArray(FLOATS, packs, at + FacePack.U_Y * stride);
    FloatVector vx = FloatVector.fromArray(FLOATS, packs, at + FacePack.V_X * stride);
    FloatVector vy = FloatVector.fromArray(FLOATS, packs, at + FacePack.V_Y * stride);
    FloatVector u =
        ux.mul(dx)
            .add(uy.mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.U_0 * stride));
    FloatVector v =
        vx.mul(dx)
            .add(vy.mul(dy))
            .add(FloatVector.fromArray(FLOATS, packs, at + FacePack.V_0 * stride));
    FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
    FloatVector du = ux.mul(reachX).add(uy.mul(reachY));
    FloatVector dv = vx.mul(reachX).add(vy.mul(reachY));
    FloatVector least =
        FloatVector.fromArray(FLOATS, packs, at + FacePack.MARGIN * stride).mul(-2f);
    VectorMask<Float> hits =
        u.add(du.abs())
            .compare(GT, least)
            .and(v.add(dv.abs()).compare(GT, least))
            .and(w.add(du.add(dv).abs()).compare(GT, least));
    return hits.toLong() & firstLanes(count);
  }

  /** Guesses the last lane that qualifies, and guesses again while any is higher. */
  @Override
  public int highest(float[] heights, float[] bottoms, int count, float low, float high) {
    int best = -1;
    float top = low;
    for (int end = count, at; end > 0; end = at) {
      at = (end - 1) & -LANES;
      FloatVector height = FloatVector.fromArray(FLOATS, heights, at);
      long lanes =
          FloatVector.fromArray(FLOATS, bottoms, at).lt(high).and(height.compare(GT, top)).toLong()
              & firstLanes(end - at);
      for (;
          lanes != 0;
          lanes &= FloatVector.fromArray(FLOATS, heights, at).compare(GT, top).toLong()) {
        best = at + Long.SIZE - 1 - Long.numberOfLeadingZeros(lanes);
        top = heights[best];
      }
    }
    return best;
  }

  @Override
  public int lowest(float[] heights, int count, float low) {
    int best = -1;
    float least = Float.POSITIVE_INFINITY;
    for (int at = 0, end; at < count; at = end) {
      end = Math.min(count, at + LANES);
      FloatVector height = FloatVector.fromArray(FLOATS, heights, at);
      long lanes = height.compare(GT, low).and(height.lt(least)).toLong() & firstLanes(end - at);
      for (; lanes != 0; lanes &= FloatVector.fromArray(FLOATS, heights, at).lt(least).toLong()) {
        best = at + Long.numberOfTrailingZeros(lanes);
        least = heights[best];
      }
    }
    return best;
  }

  private static long firstLanes(int count) {
    return -1L >>> (Long.SIZE - count);
  }

  @Override
  public List<WarmUp.Stage> warmUpStages() {
    float[] packs = new float[WarmUp.MOST];
    float[] out = new float[WarmUp.MOST];
    // Out of order, so that the searches take every branch.
    float[] jumble = new float[FacePack.MAX_LANES];
    for (int n = 0; n < jumble.length; n++) {
      jumble[n] = n % 2 * 2 - n % 3;
    }
    return List.of(
        new WarmUp.Stage("faces.cross", n -> cross(packs, 0, 1, n, 0, 0, 1, 0, out, 0)),
        new WarmUp.Stage(
            "faces.highest", n -> highest(jumble, jumble, Math.min(n, jumble.length), -n % 3, 3)),
        new WarmUp.Stage("faces.lowest", n -> lowest(jumble, Math.min(n, jumble.length), -n % 3)),
        new WarmUp.Stage("faces.graze", n -> graze(packs, 0, 1, n, 0, 0, 1, 0)));
  }
}
