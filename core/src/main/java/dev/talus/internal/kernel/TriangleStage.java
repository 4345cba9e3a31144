package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.INTS;
import static dev.talus.internal.kernel.Species.LANES;
import static dev.talus.internal.kernel.Species.LONGS;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * Stage 3: from corners and fractions to answers, by the rules and in the order of {@link Point}.
 *
 * <p>Vectors are made and used within one method, since one that crosses a call that was not
 * inlined is boxed on the heap.
 */
final class TriangleStage {
  private static final IntVector EVEN_LANES = IntVector.zero(INTS).addIndex(2);
  private static final IntVector ODD_LANES = EVEN_LANES.add(1);

  private TriangleStage() {}

  /** Parts pairs of heights into those of the left column and those of the right. */
  static void split(long[] pairs, int count, float[] left, float[] right) {
    for (int k = 0; k < count; k += LANES) {
      IntVector low = LongVector.fromArray(LONGS, pairs, k).reinterpretAsInts();
      IntVector high = LongVector.fromArray(LONGS, pairs, k + LANES / 2).reinterpretAsInts();
      EVEN_LANES.selectFrom(low, high).reinterpretAsFloats().intoArray(left, k);
      ODD_LANES.selectFrom(low, high).reinterpretAsFloats().intoArray(right, k);
    }
  }

  static void heights(Block block, int count, float[] out, int from) {
    for (int k = 0; k < count; k += LANES) {
      FloatVector lowerLeft = FloatVector.fromArray(FLOATS, block.lowerLeft, k);
      FloatVector lowerRight = FloatVector.fromArray(FLOATS, block.lowerRight, k);
      FloatVector upperLeft = FloatVector.fromArray(FLOATS, block.upperLeft, k);
      FloatVector upperRight = FloatVector.fromArray(FLOATS, block.upperRight, k);
      FloatVector fx = FloatVector.fromArray(FLOATS, block.fractionX, k).abs();
      FloatVector fy = FloatVector.fromArray(FLOATS, block.fractionY, k).abs();
      VectorMask<Float> main = IntVector.fromArray(INTS, block.anti, k).eq(0).cast(FLOATS);

      VectorMask<Float> upperRow =
          fx.add(fy).blend(fy, main).compare(GT, FloatVector.broadcast(FLOATS, 1f).blend(fx, main));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector riseX = alongLower.blend(alongUpper, upperRow);
      FloatVector riseY =
          upperLeft.sub(lowerLeft).blend(upperRight.sub(lowerRight), upperRow.xor(main));

      VectorMask<Float> nearRight = fx.compare(GT, 0.5f);
      VectorMask<Float> nearUpper = fy.compare(GT, 0.5f);
      FloatVector nearest =
          lowerLeft
              .blend(lowerRight, nearRight)
              .blend(upperLeft.blend(upperRight, nearRight), nearUpper);
      FloatVector dx = fx.blend(fx.sub(1f), nearRight);
      FloatVector dy = fy.blend(fy.sub(1f), nearUpper);
      FloatVector height = nearest.add(dx.mul(riseX).add(dy.mul(riseY)));

      VectorMask<Float> ground =
          height.eq(height).and(alongLower.eq(alongLower)).and(alongUpper.eq(alongUpper));
      FloatVector.broadcast(FLOATS, Float.NaN).blend(height, ground).intoArray(out, from + k);
    }
  }

  /** Leaves the rise across each cell in x and y in place of the fractions; NaN for no ground. */
  static void rises(Block block, int count) {
    for (int k = 0; k < count; k += LANES) {
      FloatVector lowerLeft = FloatVector.fromArray(FLOATS, block.lowerLeft, k);
      FloatVector lowerRight = FloatVector.fromArray(FLOATS, block.lowerRight, k);
      FloatVector upperLeft = FloatVector.fromArray(FLOATS, block.upperLeft, k);
      FloatVector upperRight = FloatVector.fromArray(FLOATS, block.upperRight, k);
      FloatVector fx = FloatVector.fromArray(FLOATS, block.fractionX, k);
      FloatVector fy = FloatVector.fromArray(FLOATS, block.fractionY, k);
      VectorMask<Float> beyondX = fx.reinterpretAsInts().lt(0).cast(FLOATS);
      VectorMask<Float> beyondY = fy.reinterpretAsInts().lt(0).cast(FLOATS);
      VectorMask<Float> main = IntVector.fromArray(INTS, block.anti, k).eq(0).cast(FLOATS);
      fx = fx.abs();
      fy = fy.abs();

      FloatVector sum = fx.add(fy);
      VectorMask<Float> upperRow =
          sum.blend(fy, main).compare(GT, FloatVector.broadcast(FLOATS, 1f).blend(fx, main));
      VectorMask<Float> row = upperRow.andNot(beyondY).or(beyondY.and(fy.compare(GT, 0.5f)));
      VectorMask<Float> column =
          upperRow.xor(main).andNot(beyondX).or(beyondX.and(fx.compare(GT, 0.5f)));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector riseX = alongLower.blend(alongUpper, row).blend(0f, beyondX);
      FloatVector riseY =
          upperLeft.sub(lowerLeft).blend(upperRight.sub(lowerRight), column).blend(0f, beyondY);

      VectorMask<Float> ground =
          sum.eq(sum).and(alongLower.eq(alongLower)).and(alongUpper.eq(alongUpper));
      FloatVector.broadcast(FLOATS, Float.NaN).blend(riseX, ground).intoArray(block.fractionX, k);
      riseY.intoArray(block.fractionY, k);
    }
  }

  /** Follows {@link #rises}. */
  static void normals(
      Geometry geometry, Block block, int count, float[] nx, float[] ny, float[] nz, int from) {
    for (int k = 0; k < count; k += LANES) {
      FloatVector zero = FloatVector.zero(FLOATS);
      FloatVector east =
          zero.sub(FloatVector.fromArray(FLOATS, block.fractionX, k).mul(geometry.x.perMetre()));
      FloatVector north =
          zero.sub(FloatVector.fromArray(FLOATS, block.fractionY, k).mul(geometry.y.perMetre()));
      FloatVector length = east.mul(east).add(north.mul(north)).add(1f).sqrt();
      VectorMask<Float> ground = length.compare(LT, Float.POSITIVE_INFINITY);
      FloatVector none = FloatVector.broadcast(FLOATS, Float.NaN);
      none.blend(east.div(length), ground).intoArray(nx, from + k);
      none.blend(north.div(length), ground).intoArray(ny, from + k);
      none.blend(FloatVector.broadcast(FLOATS, 1f).div(length), ground).intoArray(nz, from + k);
    }
  }
}
