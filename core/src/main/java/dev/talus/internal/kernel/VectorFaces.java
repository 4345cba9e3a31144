package dev.talus.internal.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.talus.internal.kernel.jit.Stage;
import dev.talus.internal.kernel.jit.WarmUp;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests one point against a vector of faces. The loads are written out, so that no vector is boxed.
 */
final class VectorFaces implements FaceKernels, WarmUp.Stages {
  static final VectorFaces INSTANCE = new VectorFaces();

  private static final int LANES = Math.min(Species.LANES, FacePack.LANES);
  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(LANES * Float.SIZE));

  private VectorFaces() {}

  @Override
  public boolean isVector() {
    return true;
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
    for (int lane = 0; lane < FacePack.LANES; lane += LANES) {
      int face = at + lane;
      FloatVector u =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.U_X)
              .mul(dx)
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.U_Y).mul(dy))
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.U_0));
      FloatVector v =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.V_X)
              .mul(dx)
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.V_Y).mul(dy))
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.V_0));
      FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
      FloatVector least = u.blend(v, v.lt(u));
      least = least.blend(w, w.lt(least));
      FloatVector margin = FloatVector.fromArray(FLOATS, packs, face + FacePack.MARGIN);
      FloatVector rise =
          u.mul(FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_U))
              .add(v.mul(FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_V)));
      FloatVector altitude =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_0)
              .add(rise)
              .mul(stretch)
              .add(lift);

      VectorMask<Float> sure = least.compare(GT, margin).and(altitude.eq(altitude));
      FloatVector.broadcast(FLOATS, Float.NaN)
          .blend(altitude, sure)
          .intoArray(altitudes, to + lane);
      doubtful |= (int) least.compare(GT, margin.neg()).xor(sure).toLong() << lane;
    }
    return doubtful;
  }

  /** The weights are written out again, since a vector that crosses a call is boxed. */
  @Override
  public float top(
      float[] packs, int at, float dx, float dy, float stretch, float lift, float low, float high) {
    int best = Integer.MIN_VALUE;

    for (int lane = 0; lane < FacePack.LANES; lane += LANES) {
      int face = at + lane;
      FloatVector u =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.U_X)
              .mul(dx)
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.U_Y).mul(dy))
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.U_0));
      FloatVector v =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.V_X)
              .mul(dx)
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.V_Y).mul(dy))
              .add(FloatVector.fromArray(FLOATS, packs, face + FacePack.V_0));
      FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
      FloatVector least = u.blend(v, v.lt(u));
      least = least.blend(w, w.lt(least));
      FloatVector margin = FloatVector.fromArray(FLOATS, packs, face + FacePack.MARGIN);
      FloatVector rise =
          u.mul(FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_U))
              .add(v.mul(FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_V)));
      FloatVector altitude =
          FloatVector.fromArray(FLOATS, packs, face + FacePack.Z_0)
              .add(rise)
              .mul(stretch)
              .add(lift);

      VectorMask<Float> sure = least.compare(GT, margin).and(altitude.eq(altitude));
      // As ints that sort like the floats, whose greatest costs far less to find.
      IntVector bits =
          FloatVector.broadcast(FLOATS, low)
              .blend(altitude, sure.and(altitude.compare(GT, low)).and(altitude.lt(high)))
              .blend(Float.NaN, least.compare(GT, margin.neg()).xor(sure))
              .reinterpretAsInts();
      best =
          Math.max(
              best, bits.lanewise(XOR, bits.lanewise(ASHR, 31).lanewise(LSHR, 1)).reduceLanes(MAX));
    }
    return Float.intBitsToFloat(best ^ (best >> 31 >>> 1));
  }

  @Override
  public int graze(float[] packs, int at, float dx, float dy, float reachX, float reachY) {
    int touched = 0;
    for (int lane = 0; lane < FacePack.LANES; lane += LANES) {
      int face = at + lane;
      FloatVector ux = FloatVector.fromArray(FLOATS, packs, face + FacePack.U_X);
      FloatVector uy = FloatVector.fromArray(FLOATS, packs, face + FacePack.U_Y);
      FloatVector vx = FloatVector.fromArray(FLOATS, packs, face + FacePack.V_X);
      FloatVector vy = FloatVector.fromArray(FLOATS, packs, face + FacePack.V_Y);
      FloatVector u =
          ux.mul(dx).add(uy.mul(dy)).add(FloatVector.fromArray(FLOATS, packs, face + FacePack.U_0));
      FloatVector v =
          vx.mul(dx).add(vy.mul(dy)).add(FloatVector.fromArray(FLOATS, packs, face + FacePack.V_0));
      FloatVector w = FloatVector.broadcast(FLOATS, 1f).sub(u).sub(v);
      FloatVector du = ux.mul(reachX).add(uy.mul(reachY));
      FloatVector dv = vx.mul(reachX).add(vy.mul(reachY));
      FloatVector least = FloatVector.fromArray(FLOATS, packs, face + FacePack.MARGIN).mul(-2f);
      VectorMask<Float> hits =
          u.add(du.abs())
              .compare(GT, least)
              .and(v.add(dv.abs()).compare(GT, least))
              .and(w.add(du.add(dv).abs()).compare(GT, least));
      touched |= (int) hits.toLong() << lane;
    }
    return touched;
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
  public List<Stage> warmUpStages() {
    float[] packs = new float[Stage.MOST];
    float[] out = new float[Stage.MOST];
    // Out of order, so that the searches take every branch.
    float[] jumble = new float[8 * FacePack.LANES];
    for (int n = 0; n < jumble.length; n++) {
      jumble[n] = n % 2 * 2 - n % 3;
    }
    int most = jumble.length;
    Class<?> faces = getClass();
    return List.of(
        new Stage(faces, "cross", _ -> List.of(this, packs, 0, 0f, 0f, 1f, 0f, out, 0)),
        new Stage(
            faces, "highest", n -> List.of(this, jumble, jumble, Math.min(n, most), -n % 3f, 3f)),
        new Stage(faces, "lowest", n -> List.of(this, jumble, Math.min(n, most), -n % 3f)),
        new Stage(faces, "top", _ -> List.of(this, packs, 0, 0f, 0f, 1f, 0f, 0f, 1f)),
        new Stage(faces, "graze", _ -> List.of(this, packs, 0, 0f, 0f, 1f, 0f)));
  }
}
