package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.DOUBLES;
import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.HALF_FLOATS;
import static dev.talus.internal.kernel.Species.INTS;
import static dev.talus.internal.kernel.Species.LANES;
import static dev.talus.internal.page.GridAxis.FLOAT_ROUNDER;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.PATCH_SHIFT;
import static dev.talus.internal.page.PageLayout.SHIFT;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.talus.internal.page.GridAxis;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageLayout;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** From positions to fractions and cells, as {@link GridAxis} does it. */
final class LocateStage {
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
  static void multiplyFloats(
      GridAxis axis, float[] positions, int from, int count, float[] rounded, float[] fractions) {
    float reciprocal = (float) axis.reciprocal();
    for (int k = 0; k < count; k += LANES) {
      FloatVector index = FloatVector.fromArray(FLOATS, positions, from + k).mul(reciprocal);
      FloatVector back = FloatVector.broadcast(FLOATS, FLOAT_ROUNDER).sub(index.add(FLOAT_ROUNDER));
      back.intoArray(rounded, k);
      index.add(back).intoArray(fractions, k);
    }
  }

  /** Returns 0 unless there is a stray. */
  static long address(PageGrid grid, PointBlock block, int count) {
    int firstI = grid.x().firstAsRoundedFloat();
    int firstJ = grid.y().firstAsRoundedFloat();
    int lastI = grid.x().cells() - 1;
    int lastJ = grid.y().cells() - 1;
    int pagesAcross = grid.x().pages();
    long anyStray = 0;
    for (int k = 0; k < count; k += LANES) {
      FloatVector rounder = FloatVector.broadcast(FLOATS, FLOAT_ROUNDER);
      FloatVector nearestI = rounder.sub(FloatVector.fromArray(FLOATS, block.x.rounded, k));
      FloatVector nearestJ = rounder.sub(FloatVector.fromArray(FLOATS, block.y.rounded, k));
      IntVector dx = FloatVector.fromArray(FLOATS, block.x.fraction, k).reinterpretAsInts();
      IntVector dy = FloatVector.fromArray(FLOATS, block.y.fraction, k).reinterpretAsInts();
      IntVector i = nearestI.reinterpretAsInts().sub(firstI).add(dx.lanewise(ASHR, 31));
      IntVector j = nearestJ.reinterpretAsInts().sub(firstJ).add(dy.lanewise(ASHR, 31));
      IntVector stray =
          i.or(j)
              .or(IntVector.broadcast(INTS, lastI).sub(i))
              .or(IntVector.broadcast(INTS, lastJ).sub(j))
              .lanewise(ASHR, 31);
      j.lanewise(LSHR, SHIFT)
          .mul(pagesAcross)
          .add(i.lanewise(LSHR, SHIFT))
          .and(stray.not())
          .intoArray(block.cells.page, k);
      IntVector column = i.and(MASK);
      IntVector row = j.and(MASK);
      row.mul(PageLayout.ROW_BYTES).add(column.lanewise(LSHL, 2)).intoArray(block.cells.offset, k);
      row.lanewise(LSHR, PATCH_SHIFT)
          .lanewise(LSHL, SHIFT - PATCH_SHIFT)
          .add(column.lanewise(LSHR, PATCH_SHIFT))
          .or(stray)
          .intoArray(block.cells.patch, k);
      anyStray |= stray.lt(0).toLong();
    }
    return anyStray;
  }
}
