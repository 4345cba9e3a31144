package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.DOUBLES;
import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.HALF_FLOATS;
import static dev.talus.internal.kernel.Species.LANES;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.talus.internal.page.PageLayout;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;

/**
 * Stage 1: from positions to cells, fractions and addresses. The twin is {@link Axis#locate}.
 *
 * <p>The API has no floor, so these round by adding and subtracting a number whose last bit is
 * worth 1, then step back where that rounded up. They compare and blend because Java's min and max
 * take several instructions and would keep a NaN.
 */
final class LocateStage {
  private static final double DOUBLE_ROUNDER = 0x1.8p52;
  private static final float FLOAT_ROUNDER = 0x1.8p23f;

  /** Adding this to a whole number leaves that number in the float's low bits. */
  private static final float TO_LOW_BITS = 0x1p23f;

  private static final int LOW_BITS = (1 << 23) - 1;

  private LocateStage() {}

  static void doubles(
      Axis axis, double[] positions, int from, int count, float[] cells, float[] fractions) {
    double first = axis.first();
    double last = axis.last();
    for (int k = 0; k < count; k += DOUBLES.length()) {
      DoubleVector position = DoubleVector.fromArray(DOUBLES, positions, from + k);
      DoubleVector index = position.sub(axis.origin()).div(axis.step());
      VectorMask<Double> inside =
          index.compare(GE, axis.lowest()).and(index.compare(LE, axis.highest()));
      index = DoubleVector.broadcast(DOUBLES, first).blend(index, index.compare(GT, first));
      index = index.blend(last, index.compare(GT, last));
      DoubleVector cell = index.add(DOUBLE_ROUNDER).sub(DOUBLE_ROUNDER);
      cell = cell.blend(cell.sub(1), cell.compare(GT, index).or(cell.eq(last)));
      // The last term is NaN for a position that is not finite, and otherwise clears the sign of
      // -0.0.
      DoubleVector fraction = index.sub(cell).add(position.sub(position));
      fraction = fraction.mul(axis.beyond()).blend(fraction, inside);
      ((FloatVector) cell.sub(first).convertShape(D2F, HALF_FLOATS, 0)).intoArray(cells, k);
      ((FloatVector) fraction.convertShape(D2F, HALF_FLOATS, 0)).intoArray(fractions, k);
    }
  }

  /** Twice the lanes and no division, for an axis on which {@link Axis#floatsSuffice}. */
  static void floats(
      Axis axis, float[] positions, int from, int count, float[] cells, float[] fractions) {
    float first = (float) axis.first();
    float last = (float) axis.last();
    for (int k = 0; k < count; k += LANES) {
      FloatVector position = FloatVector.fromArray(FLOATS, positions, from + k);
      FloatVector unclamped = position.mul(axis.perMetre());
      FloatVector index =
          FloatVector.broadcast(FLOATS, first).blend(unclamped, unclamped.compare(GT, first));
      index = index.blend(last, index.compare(GT, last));
      FloatVector cell = index.add(FLOAT_ROUNDER).sub(FLOAT_ROUNDER);
      cell = cell.blend(cell.sub(1), cell.compare(GT, index).or(cell.eq(last)));
      FloatVector fraction = index.sub(cell).add(position.sub(position));
      cell.sub(first).intoArray(cells, k);
      fraction
          .blend(fraction.mul(axis.beyond()), index.compare(NE, unclamped))
          .intoArray(fractions, k);
    }
  }

  static void addresses(Geometry geometry, Block block, int count) {
    for (int k = 0; k < count; k += LANES) {
      IntVector i =
          FloatVector.fromArray(FLOATS, block.cellX, k)
              .add(TO_LOW_BITS)
              .reinterpretAsInts()
              .and(LOW_BITS);
      IntVector j =
          FloatVector.fromArray(FLOATS, block.cellY, k)
              .add(TO_LOW_BITS)
              .reinterpretAsInts()
              .and(LOW_BITS);
      j.lanewise(LSHR, PageLayout.SHIFT)
          .mul(geometry.pagesAcross)
          .add(i.lanewise(LSHR, PageLayout.SHIFT))
          .intoArray(block.page, k);
      j.and(PageLayout.MASK)
          .mul(PageLayout.ROW_BYTES)
          .add(i.and(PageLayout.MASK).lanewise(LSHL, 2))
          .intoArray(block.offset, k);
      i.add(j).and(geometry.foldMask).lanewise(XOR, geometry.mainAt).intoArray(block.anti, k);
    }
  }
}
