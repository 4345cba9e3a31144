package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.INTS;
import static dev.talus.internal.kernel.Species.LANES;
import static dev.talus.internal.kernel.Species.LONGS;
import static dev.talus.internal.page.CellBatch.ODD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.talus.internal.kernel.LatticeColumns.Corners;
import dev.talus.internal.page.CellBatch;
import dev.talus.internal.page.PageGrid;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * From corners and fractions to answers, by the rules and in the order of {@link Interpolation}.
 *
 * <p>Vectors are made and used within one method, since one that crosses a call that was not
 * inlined is boxed on the heap. That is why the loading of corners and the interpolation are each
 * written twice.
 */
final class TriangleStage {
  /** The left height of a pair. */
  private static final long LEFT = 0xFFFF_FFFFL;

  /** Moves the lowest bit of a corner's number from its offset in bytes to the sign. */
  private static final int PARITY_TO_SIGN = 29;

  private TriangleStage() {}

  static void heights(PageGrid grid, PointBlock block, int count, float[] out, int from) {
    CellBatch cells = block.cells;
    int foldMask = grid.foldMask() << 31;
    int mainIfEven = ~grid.mainAt() << 31;
    for (int n = 0; n < count >>> 1; n += LANES / 2) {
      LongVector lowerEven = LongVector.fromArray(LONGS, cells.lower, n);
      LongVector lowerOdd = LongVector.fromArray(LONGS, cells.lower, ODD + n);
      LongVector upperEven = LongVector.fromArray(LONGS, cells.upper, n);
      LongVector upperOdd = LongVector.fromArray(LONGS, cells.upper, ODD + n);
      FloatVector lowerLeft =
          lowerEven.and(LEFT).or(lowerOdd.lanewise(LSHL, 32)).reinterpretAsFloats();
      FloatVector lowerRight =
          lowerEven.lanewise(LSHR, 32).or(lowerOdd.and(~LEFT)).reinterpretAsFloats();
      FloatVector upperLeft =
          upperEven.and(LEFT).or(upperOdd.lanewise(LSHL, 32)).reinterpretAsFloats();
      FloatVector upperRight =
          upperEven.lanewise(LSHR, 32).or(upperOdd.and(~LEFT)).reinterpretAsFloats();
      FloatVector dx = FloatVector.fromArray(FLOATS, block.x.fraction, 2 * n);
      FloatVector dy = FloatVector.fromArray(FLOATS, block.y.fraction, 2 * n);

      VectorMask<Float> right = dx.reinterpretAsInts().lt(0).cast(FLOATS);
      VectorMask<Float> up = dy.reinterpretAsInts().lt(0).cast(FLOATS);
      FloatVector nearLeft = lowerLeft.blend(upperLeft, up);
      FloatVector nearRight = lowerRight.blend(upperRight, up);
      FloatVector farLeft = upperLeft.blend(lowerLeft, up);
      FloatVector farRight = upperRight.blend(lowerRight, up);
      FloatVector nearest = nearLeft.blend(nearRight, right);
      FloatVector inRow = nearRight.blend(nearLeft, right);
      FloatVector inColumn = farLeft.blend(farRight, right);
      FloatVector opposite = farRight.blend(farLeft, right);
      IntVector onFold =
          IntVector.fromArray(INTS, cells.offset, 2 * n)
              .lanewise(LSHL, PARITY_TO_SIGN)
              .and(foldMask)
              .lanewise(XOR, mainIfEven)
              .lanewise(XOR, dx.reinterpretAsInts())
              .lanewise(XOR, dy.reinterpretAsInts())
              .lanewise(ASHR, 31);

      FloatVector p = dx.abs();
      FloatVector q = dy.abs();
      FloatVector bend =
          p.reinterpretAsInts().min(q.reinterpretAsInts()).and(onFold).reinterpretAsFloats();
      FloatVector alongRow = inRow.sub(nearest);
      FloatVector twist = opposite.sub(inColumn).sub(alongRow);
      FloatVector height =
          nearest.add(p.mul(alongRow).add(q.mul(inColumn.sub(nearest))).add(bend.mul(twist)));
      FloatVector.broadcast(FLOATS, Float.NaN)
          .blend(height, height.eq(height))
          .intoArray(out, from + 2 * n);
    }
  }

  /** Leaves the rise across each cell in x and y in place of the fractions; NaN for no ground. */
  static void rises(PageGrid grid, PointBlock block, int count) {
    CellBatch cells = block.cells;
    int parityBit = grid.foldMask() * Float.BYTES;
    int mainAt = grid.mainAt() * Float.BYTES;
    for (int n = 0; n < count >>> 1; n += LANES / 2) {
      LongVector lowerEven = LongVector.fromArray(LONGS, cells.lower, n);
      LongVector lowerOdd = LongVector.fromArray(LONGS, cells.lower, ODD + n);
      LongVector upperEven = LongVector.fromArray(LONGS, cells.upper, n);
      LongVector upperOdd = LongVector.fromArray(LONGS, cells.upper, ODD + n);
      FloatVector lowerLeft =
          lowerEven.and(LEFT).or(lowerOdd.lanewise(LSHL, 32)).reinterpretAsFloats();
      FloatVector lowerRight =
          lowerEven.lanewise(LSHR, 32).or(lowerOdd.and(~LEFT)).reinterpretAsFloats();
      FloatVector upperLeft =
          upperEven.and(LEFT).or(upperOdd.lanewise(LSHL, 32)).reinterpretAsFloats();
      FloatVector upperRight =
          upperEven.lanewise(LSHR, 32).or(upperOdd.and(~LEFT)).reinterpretAsFloats();
      FloatVector dx = FloatVector.fromArray(FLOATS, block.x.fraction, 2 * n);
      FloatVector dy = FloatVector.fromArray(FLOATS, block.y.fraction, 2 * n);

      FloatVector fx = dx.blend(dx.add(1f), dx.reinterpretAsInts().lt(0).cast(FLOATS));
      FloatVector fy = dy.blend(dy.add(1f), dy.reinterpretAsInts().lt(0).cast(FLOATS));
      VectorMask<Float> main =
          IntVector.fromArray(INTS, cells.offset, 2 * n).and(parityBit).eq(mainAt).cast(FLOATS);
      VectorMask<Float> upperRow =
          fx.add(fy).blend(fy, main).compare(GT, FloatVector.broadcast(FLOATS, 1f).blend(fx, main));
      FloatVector alongLower = lowerRight.sub(lowerLeft);
      FloatVector alongUpper = upperRight.sub(upperLeft);
      FloatVector all = alongLower.add(alongUpper);
      FloatVector.broadcast(FLOATS, Float.NaN)
          .blend(alongLower.blend(alongUpper, upperRow), all.eq(all))
          .intoArray(block.x.fraction, 2 * n);
      upperLeft
          .sub(lowerLeft)
          .blend(upperRight.sub(lowerRight), upperRow.xor(main))
          .intoArray(block.y.fraction, 2 * n);
    }
  }

  /** Follows {@link #rises}. */
  static void normals(
      PageGrid grid, PointBlock block, int count, float[] nx, float[] ny, float[] nz, int from) {
    float perMetreX = (float) grid.x().reciprocal();
    float perMetreY = (float) grid.y().reciprocal();
    for (int k = 0; k < count; k += LANES) {
      FloatVector zero = FloatVector.zero(FLOATS);
      FloatVector east =
          zero.sub(FloatVector.fromArray(FLOATS, block.x.fraction, k).mul(perMetreX));
      FloatVector north =
          zero.sub(FloatVector.fromArray(FLOATS, block.y.fraction, k).mul(perMetreY));
      FloatVector length = east.mul(east).add(north.mul(north)).add(1f).sqrt();
      VectorMask<Float> ground = length.lt(Float.POSITIVE_INFINITY);
      FloatVector none = FloatVector.broadcast(FLOATS, Float.NaN);
      none.blend(east.div(length), ground).intoArray(nx, from + k);
      none.blend(north.div(length), ground).intoArray(ny, from + k);
      none.blend(FloatVector.broadcast(FLOATS, 1f).div(length), ground).intoArray(nz, from + k);
    }
  }

  /**
   * Selects from each of two vectors and blends, because Arm does not compile one selection from
   * both.
   */
  static void pickCorners(LatticeColumns columns, int count, Corners out) {
    for (int vector = 0; vector < count / LANES; vector++) {
      int k = vector * LANES;
      int at = columns.firstSample[vector];
      IntVector first = FloatVector.fromArray(FLOATS, columns.samples, at).reinterpretAsInts();
      IntVector second =
          FloatVector.fromArray(FLOATS, columns.samples, at + LANES).reinterpretAsInts();
      IntVector near = IntVector.fromArray(INTS, columns.nearSample, k);
      IntVector far = IntVector.fromArray(INTS, columns.farSample, k);
      near.selectFrom(second)
          .blend(near.selectFrom(first), near.lt(LANES))
          .reinterpretAsFloats()
          .intoArray(out.near, k);
      far.selectFrom(second)
          .blend(far.selectFrom(first), far.lt(LANES))
          .reinterpretAsFloats()
          .intoArray(out.far, k);
    }
  }

  static void latticeRow(
      LatticeColumns columns,
      int count,
      Corners near,
      Corners far,
      float q,
      int flip,
      float[] out,
      int from) {
    for (int k = 0; k < count; k += LANES) {
      FloatVector nearest = FloatVector.fromArray(FLOATS, near.near, k);
      FloatVector inRow = FloatVector.fromArray(FLOATS, near.far, k);
      FloatVector inColumn = FloatVector.fromArray(FLOATS, far.near, k);
      FloatVector opposite = FloatVector.fromArray(FLOATS, far.far, k);
      IntVector onFold = IntVector.fromArray(INTS, columns.onFold, k).lanewise(XOR, flip);

      FloatVector p = FloatVector.fromArray(FLOATS, columns.distance, k);
      FloatVector bend =
          p.reinterpretAsInts().min(Float.floatToRawIntBits(q)).and(onFold).reinterpretAsFloats();
      FloatVector alongRow = inRow.sub(nearest);
      FloatVector twist = opposite.sub(inColumn).sub(alongRow);
      FloatVector height =
          nearest.add(p.mul(alongRow).add(inColumn.sub(nearest).mul(q)).add(bend.mul(twist)));
      FloatVector.broadcast(FLOATS, Float.NaN)
          .blend(height, height.eq(height))
          .intoArray(out, from + k);
    }
  }
}
