package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.BoxLine.WIDTH;
import static jdk.incubator.vector.VectorOperators.LE;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests a {@link BoxLine} against a node. The loads are written out, so that no vector is boxed.
 */
final class VectorBoxes {
  private static final int LANES = Math.min(Species.LANES, WIDTH);
  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(LANES * Float.SIZE));

  private VectorBoxes() {}

  static int test(BoxLine line, float[] nodes, int at) {
    int hits = 0;
    for (int lane = 0; lane < WIDTH; lane += LANES) {
      int box = at + lane;
      IntVector enter =
          FloatVector.fromArray(FLOATS, nodes, box + line.sideX)
              .sub(line.nearX)
              .mul(line.perX)
              .reinterpretAsInts()
              .max(0)
              .max(
                  FloatVector.fromArray(FLOATS, nodes, box + line.sideY)
                      .sub(line.nearY)
                      .mul(line.perY)
                      .reinterpretAsInts())
              .max(
                  FloatVector.fromArray(FLOATS, nodes, box + line.sideZ)
                      .sub(line.nearZ)
                      .mul(line.perZ)
                      .reinterpretAsInts());
      IntVector leave =
          FloatVector.fromArray(FLOATS, nodes, box + (line.sideX ^ WIDTH))
              .sub(line.farX)
              .mul(line.perX)
              .reinterpretAsInts()
              .min(line.limit)
              .min(
                  FloatVector.fromArray(FLOATS, nodes, box + (line.sideY ^ WIDTH))
                      .sub(line.farY)
                      .mul(line.perY)
                      .reinterpretAsInts())
              .min(
                  FloatVector.fromArray(FLOATS, nodes, box + (line.sideZ ^ WIDTH))
                      .sub(line.farZ)
                      .mul(line.perZ)
                      .reinterpretAsInts());
      enter.intoArray(line.entries, lane);
      hits |= (int) enter.compare(LE, leave).toLong() << lane;
    }
    return hits;
  }
}
