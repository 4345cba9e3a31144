package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;
import static jdk.incubator.vector.VectorOperators.LE;

import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests a {@link BoxQuery} against a node. The loads are written out, so that no vector is boxed.
 */
final class VectorBoxes implements BoxKernels, WarmUp.Stages {
  private static final int LANES = Math.min(Species.LANES, WIDTH);
  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, VectorShape.forBitSize(LANES * Float.SIZE));

  @Override
  public int test(BoxQuery query, float[] nodes, int at) {
    query.vectorTests++;
    int hits = 0;
    // A node's unused places come last, and start at infinity.
    for (int lane = 0; lane < WIDTH && nodes[at + lane] != Float.POSITIVE_INFINITY; lane += LANES) {
      int box = at + lane;
      IntVector enter =
          FloatVector.fromArray(FLOATS, nodes, box + query.sideX)
              .sub(query.nearX)
              .mul(query.perX)
              .reinterpretAsInts()
              .max(0)
              .max(
                  FloatVector.fromArray(FLOATS, nodes, box + query.sideY)
                      .sub(query.nearY)
                      .mul(query.perY)
                      .reinterpretAsInts())
              .max(
                  FloatVector.fromArray(FLOATS, nodes, box + query.sideZ)
                      .sub(query.nearZ)
                      .mul(query.perZ)
                      .reinterpretAsInts());
      IntVector leave =
          FloatVector.fromArray(FLOATS, nodes, box + (query.sideX ^ WIDTH))
              .sub(query.farX)
              .mul(query.perX)
              .reinterpretAsInts()
              .min(query.limit)
              .min(
                  FloatVector.fromArray(FLOATS, nodes, box + (query.sideY ^ WIDTH))
                      .sub(query.farY)
                      .mul(query.perY)
                      .reinterpretAsInts())
              .min(
                  FloatVector.fromArray(FLOATS, nodes, box + (query.sideZ ^ WIDTH))
                      .sub(query.farZ)
                      .mul(query.perZ)
                      .reinterpretAsInts());
      enter.intoArray(query.entries, lane);
      hits |= (int) enter.compare(LE, leave).toLong() << lane;
    }
    return hits;
  }

  @Override
  public List<WarmUp.Stage> warmUpStages() {
    BoxQuery line = new BoxQuery();
    float[] nodes = new float[WarmUp.MOST];
    nodes[WIDTH] = Float.POSITIVE_INFINITY;
    return List.of(
        new WarmUp.Stage(
            "boxes.test",
            n -> test(line, nodes, n % (2 * Species.LANES) == 0 ? 0 : WIDTH - LANES)));
  }
}
