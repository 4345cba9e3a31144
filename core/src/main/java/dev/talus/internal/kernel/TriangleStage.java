package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.INTS;
import static dev.talus.internal.kernel.Species.LANES;
import static dev.talus.internal.kernel.Species.LONGS;
import static jdk.incubator.vector.VectorOperators.GT;

import dev.talus.internal.page.PageGrid;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * Stage 3: from corners and fractions to answers, by the rules and in the order of {@link
 * ScalarPoint}.
 *
 * <p>Vectors are made and used within one method, since one that crosses a call that was not
 * inlined is boxed on the heap. That is why the loading of the corners is written twice.
 */
final class TriangleStage {
  /** The lanes of two vectors of pairs that hold the left heights, and the right. */
  private static final IntVector LEFT = IntVector.zero(INTS).addIndex(2);

  private static final IntVector RIGHT = LEFT.add(1);

  private TriangleStage() {}

  static void heights(PageGrid grid, PointBlock block, int count, float[] out, int from) {
    // A row has an odd number of samples, so a corner's number in its page has the parity of i + j.
    int parityBit = grid.foldMask() * Float.BYTES;
    int mainAt = grid.mainAt() * Float.BYTES;
    for (int k = 0; k < count; k += LANES) {
      IntVector lower0 = LongVector.fromArray(LONGS, block.lower, k).reinterpretAsInts();
      IntVector lower1 =
          LongVector.fromArray(LONGS, block.lower, k + LANES / 2).reinterpretAsInts();
      IntVector upper0 = LongVector.fromArray(LONGS, block.upper, k).reinterpretAsInts();
      IntVector upper1 =
          LongVector.fromArray(LONGS, block.upper, k + LANES / 2).reinterpretAsInts();
      FloatVector lowerLeft = LEFT.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector lowerRight = RIGHT.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector upperLeft = LEFT.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector upperRight = RIGHT.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector dx = FloatVector.fromArray(FLOATS, block.fractionX, k);
      FloatVector dy = FloatVector.fromArray(FLOATS, block.fractionY, k);
      VectorMask<Float> right = dx.reinterpretAsInts().lt(0).cast(FLOATS);
      VectorMask<Float> up = dy.reinterpretAsInts().lt(0).cast(FLOATS);
      VectorMask<Float> main =
          IntVector.fromArray(INTS, block.offset, k).and(parityBit).eq(mainAt).cast(FLOATS);

      VectorMask<Float> onFold = right.xor(up).xor(main);
      VectorMask<Float> otherRow = onFold.and(dy.abs().compare(GT, dx.abs()));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector riseX = alongLower.blend(alongUpper, up.xor(otherRow));
      FloatVector riseY =
          upperLeft
              .sub(lowerLeft)
              .blend(upperRight.sub(lowerRight), right.xor(onFold).xor(otherRow));
      FloatVector nearest =
          lowerLeft.blend(lowerRight, right).blend(upperLeft.blend(upperRight, right), up);
      FloatVector height = nearest.add(dx.mul(riseX).add(dy.mul(riseY)));

      FloatVector all = alongLower.add(alongUpper).add(height);
      FloatVector.broadcast(FLOATS, Float.NaN).blend(height, all.eq(all)).intoArray(out, from + k);
    }
  }

  /** Leaves the rise across each cell in x and y in place of the fractions; NaN for no ground. */
  static void rises(PageGrid grid, PointBlock block, int count) {
    int parityBit = grid.foldMask() * Float.BYTES;
    int mainAt = grid.mainAt() * Float.BYTES;
    for (int k = 0; k < count; k += LANES) {
      IntVector lower0 = LongVector.fromArray(LONGS, block.lower, k).reinterpretAsInts();
      IntVector lower1 =
          LongVector.fromArray(LONGS, block.lower, k + LANES / 2).reinterpretAsInts();
      IntVector upper0 = LongVector.fromArray(LONGS, block.upper, k).reinterpretAsInts();
      IntVector upper1 =
          LongVector.fromArray(LONGS, block.upper, k + LANES / 2).reinterpretAsInts();
      FloatVector lowerLeft = LEFT.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector lowerRight = RIGHT.selectFrom(lower0, lower1).reinterpretAsFloats();
      FloatVector upperLeft = LEFT.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector upperRight = RIGHT.selectFrom(upper0, upper1).reinterpretAsFloats();
      FloatVector dx = FloatVector.fromArray(FLOATS, block.fractionX, k);
      FloatVector dy = FloatVector.fromArray(FLOATS, block.fractionY, k);
      FloatVector fx = dx.blend(dx.add(1f), dx.reinterpretAsInts().lt(0).cast(FLOATS));
      FloatVector fy = dy.blend(dy.add(1f), dy.reinterpretAsInts().lt(0).cast(FLOATS));
      VectorMask<Float> main =
          IntVector.fromArray(INTS, block.offset, k).and(parityBit).eq(mainAt).cast(FLOATS);

      VectorMask<Float> upperRow =
          fx.add(fy).blend(fy, main).compare(GT, FloatVector.broadcast(FLOATS, 1f).blend(fx, main));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector all = alongLower.add(alongUpper).add(fx);
      FloatVector riseX = alongLower.blend(alongUpper, upperRow);
      FloatVector.broadcast(FLOATS, Float.NaN)
          .blend(riseX, all.eq(all))
          .intoArray(block.fractionX, k);
      upperLeft
          .sub(lowerLeft)
          .blend(upperRight.sub(lowerRight), upperRow.xor(main))
          .intoArray(block.fractionY, k);
    }
  }

  /** Follows {@link #rises}. */
  static void normals(
      PageGrid grid, PointBlock block, int count, float[] nx, float[] ny, float[] nz, int from) {
    float perMetreX = (float) grid.x().reciprocal();
    float perMetreY = (float) grid.y().reciprocal();
    for (int k = 0; k < count; k += LANES) {
      FloatVector zero = FloatVector.zero(FLOATS);
      FloatVector east = zero.sub(FloatVector.fromArray(FLOATS, block.fractionX, k).mul(perMetreX));
      FloatVector north =
          zero.sub(FloatVector.fromArray(FLOATS, block.fractionY, k).mul(perMetreY));
      FloatVector length = east.mul(east).add(north.mul(north)).add(1f).sqrt();
      VectorMask<Float> ground = length.lt(Float.POSITIVE_INFINITY);
      FloatVector none = FloatVector.broadcast(FLOATS, Float.NaN);
      none.blend(east.div(length), ground).intoArray(nx, from + k);
      none.blend(north.div(length), ground).intoArray(ny, from + k);
      none.blend(FloatVector.broadcast(FLOATS, 1f).div(length), ground).intoArray(nz, from + k);
    }
  }
}
