package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.DOUBLES;
import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.HALF_FLOATS;
import static dev.talus.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.UGE;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * Stage 1: from positions to fractions and addresses, as {@link GridAxis} does it.
 *
 * <p>It serves only points inside the grid. The far border, the outside and NaN would double its
 * work, so it marks those as strays for the scalar twin.
 */
final class LocateStage {
  /** As {@link GridAxis#ROUNDER}, for floats. */
  private static final float ROUNDER = 0x1.8p23f;

  private LocateStage() {}

  static void widen(float[] positions, int from, int count, double[] wide) {
    for (int k = 0; k < count; k += DOUBLES.length()) {
      ((DoubleVector)
              FloatVector.fromArray(HALF_FLOATS, positions, from + k).convertShape(F2D, DOUBLES, 0))
          .intoArray(wide, k);
    }
  }

  static void divide(
      GridAxis axis, double[] positions, int from, int count, float[] rounded, float[] fractions) {
    for (int k = 0; k < count; k += DOUBLES.length()) {
      DoubleVector index =
          DoubleVector.fromArray(DOUBLES, positions, from + k).sub(axis.origin()).div(axis.step());
      DoubleVector back =
          DoubleVector.broadcast(DOUBLES, GridAxis.ROUNDER).sub(index.add(GridAxis.ROUNDER));
      ((FloatVector) back.convertShape(D2F, HALF_FLOATS, 0)).intoArray(rounded, k);
      ((FloatVector) index.add(back).convertShape(D2F, HALF_FLOATS, 0)).intoArray(fractions, k);
    }
  }

  /** For an axis whose step is a {@link GridAxis#powerOfTwo}. */
  static void multiply(
      GridAxis axis, double[] positions, int from, int count, float[] rounded, float[] fractions) {
    for (int k = 0; k < count; k += DOUBLES.length()) {
      DoubleVector index =
          DoubleVector.fromArray(DOUBLES, positions, from + k)
              .sub(axis.origin())
              .mul(axis.reciprocal());
      DoubleVector back =
          DoubleVector.broadcast(DOUBLES, GridAxis.ROUNDER).sub(index.add(GridAxis.ROUNDER));
      ((FloatVector) back.convertShape(D2F, HALF_FLOATS, 0)).intoArray(rounded, k);
      ((FloatVector) index.add(back).convertShape(D2F, HALF_FLOATS, 0)).intoArray(fractions, k);
    }
  }

  /** Twice the lanes, for an axis on which {@link GridAxis#floatsSuffice}. */
  static void multiply(
      GridAxis axis, float[] positions, int from, int count, float[] rounded, float[] fractions) {
    float reciprocal = (float) axis.reciprocal();
    for (int k = 0; k < count; k += LANES) {
      FloatVector index = FloatVector.fromArray(FLOATS, positions, from + k).mul(reciprocal);
      FloatVector back = FloatVector.broadcast(FLOATS, ROUNDER).sub(index.add(ROUNDER));
      back.intoArray(rounded, k);
      index.add(back).intoArray(fractions, k);
    }
  }

  /** Returns 0 unless there is a stray. Strays get an address in the first page. */
  static long addresses(PageGrid grid, PointBlock block, int count) {
    int firstX = Float.floatToRawIntBits(ROUNDER) + grid.x().first();
    int firstY = Float.floatToRawIntBits(ROUNDER) + grid.y().first();
    long anyStray = 0;
    for (int k = 0; k < count; k += LANES) {
      FloatVector rounder = FloatVector.broadcast(FLOATS, ROUNDER);
      IntVector nearestI =
          rounder
              .sub(FloatVector.fromArray(FLOATS, block.roundedX, k))
              .reinterpretAsInts()
              .sub(firstX);
      IntVector nearestJ =
          rounder
              .sub(FloatVector.fromArray(FLOATS, block.roundedY, k))
              .reinterpretAsInts()
              .sub(firstY);
      IntVector i =
          nearestI.add(
              FloatVector.fromArray(FLOATS, block.fractionX, k)
                  .reinterpretAsInts()
                  .lanewise(ASHR, 31));
      IntVector j =
          nearestJ.add(
              FloatVector.fromArray(FLOATS, block.fractionY, k)
                  .reinterpretAsInts()
                  .lanewise(ASHR, 31));
      VectorMask<Integer> stray =
          i.compare(UGE, grid.x().cells()).or(j.compare(UGE, grid.y().cells()));
      j.lanewise(LSHR, PageLayout.SHIFT)
          .mul(grid.x().pages())
          .add(i.lanewise(LSHR, PageLayout.SHIFT))
          .blend(0, stray)
          .intoArray(block.page, k);
      j.and(PageLayout.MASK)
          .mul(PageLayout.ROW_BYTES)
          .add(i.and(PageLayout.MASK).lanewise(LSHL, 2))
          .intoArray(block.offset, k);
      long lanes = stray.toLong();
      block.strayLanes[k / LANES] = lanes;
      anyStray |= lanes;
    }
    return anyStray;
  }
}
