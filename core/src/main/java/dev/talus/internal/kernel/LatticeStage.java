package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.INTS;
import static dev.talus.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.GT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/** As {@link TriangleStage#heights}, for one row of a {@link LatticeStrip}. */
final class LatticeStage {
  private LatticeStage() {}

  /**
   * Writes whole vectors.
   *
   * @param up 1 if the nearest corners are in the upper row, otherwise 0
   * @param flip 1 if that and the row's number turn {@link LatticeStrip#onFold} round, otherwise 0
   */
  static void heights(
      LatticeStrip strip, int count, float dy, int up, int flip, float[] out, int from) {
    float[] lower = strip.lower;
    float[] upper = strip.upper;
    for (int k = 0; k < count; k += LANES) {
      int at = strip.firstSample[k / LANES];
      IntVector lower0 = FloatVector.fromArray(FLOATS, lower, at).reinterpretAsInts();
      IntVector lower1 = FloatVector.fromArray(FLOATS, lower, at + LANES).reinterpretAsInts();
      IntVector upper0 = FloatVector.fromArray(FLOATS, upper, at).reinterpretAsInts();
      IntVector upper1 = FloatVector.fromArray(FLOATS, upper, at + LANES).reinterpretAsInts();
      IntVector lefts = IntVector.fromArray(INTS, strip.leftSample, k);
      IntVector rights = lefts.add(1);
      FloatVector lowerLeft = lefts.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector lowerRight = rights.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector upperLeft = lefts.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector upperRight = rights.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector dx = FloatVector.fromArray(FLOATS, strip.fraction, k);
      IntVector rightBits = IntVector.fromArray(INTS, strip.right, k);
      VectorMask<Float> right = rightBits.eq(1).cast(FLOATS);
      VectorMask<Float> isUp = IntVector.broadcast(INTS, up).eq(1).cast(FLOATS);
      VectorMask<Float> onFold =
          IntVector.fromArray(INTS, strip.onFold, k).eq(flip ^ 1).cast(FLOATS);

      VectorMask<Float> otherRow =
          onFold.and(FloatVector.broadcast(FLOATS, Math.abs(dy)).compare(GT, dx.abs()));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector riseX = alongLower.blend(alongUpper, isUp.xor(otherRow));
      FloatVector riseY =
          upperLeft
              .sub(lowerLeft)
              .blend(upperRight.sub(lowerRight), right.xor(onFold).xor(otherRow));
      FloatVector nearest =
          lowerLeft.blend(lowerRight, right).blend(upperLeft.blend(upperRight, right), isUp);
      FloatVector height = nearest.add(dx.mul(riseX).add(riseY.mul(dy)));

      FloatVector all = alongLower.add(alongUpper).add(height);
      FloatVector.broadcast(FLOATS, Float.NaN).blend(height, all.eq(all)).intoArray(out, from + k);
    }
  }
}
