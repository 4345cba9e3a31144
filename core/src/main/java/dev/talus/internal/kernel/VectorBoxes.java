package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.BoxQuery.WIDTH;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LT;

import dev.talus.internal.kernel.jit.Stage;
import dev.talus.internal.kernel.jit.WarmUp;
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
      FloatVector leastX = FloatVector.fromArray(FLOATS, nodes, box);
      IntVector x0 = leastX.sub(query.highX).mul(query.perX).reinterpretAsInts();
      IntVector x1 =
          FloatVector.fromArray(FLOATS, nodes, box + WIDTH)
              .sub(query.lowX)
              .mul(query.perX)
              .reinterpretAsInts();
      IntVector y0 =
          FloatVector.fromArray(FLOATS, nodes, box + 2 * WIDTH)
              .sub(query.highY)
              .mul(query.perY)
              .reinterpretAsInts();
      IntVector y1 =
          FloatVector.fromArray(FLOATS, nodes, box + 3 * WIDTH)
              .sub(query.lowY)
              .mul(query.perY)
              .reinterpretAsInts();
      IntVector z0 =
          FloatVector.fromArray(FLOATS, nodes, box + 4 * WIDTH)
              .sub(query.highZ)
              .mul(query.perZ)
              .reinterpretAsInts();
      IntVector z1 =
          FloatVector.fromArray(FLOATS, nodes, box + 5 * WIDTH)
              .sub(query.lowZ)
              .mul(query.perZ)
              .reinterpretAsInts();
      IntVector enter = x0.min(x1).max(0).max(y0.min(y1).max(z0.min(z1)));
      IntVector leave = x0.max(x1).min(query.limit).min(y0.max(y1).min(z0.max(z1)));
      enter.intoArray(query.entries, lane);
      long used = leastX.compare(LT, Float.POSITIVE_INFINITY).toLong();
      hits |= (int) (enter.compare(LE, leave).toLong() & used) << lane;
    }
    return hits;
  }

  @Override
  public List<Stage> warmUpStages() {
    BoxQuery line = new BoxQuery();
    float[] nodes = new float[Stage.MOST];
    nodes[WIDTH] = Float.POSITIVE_INFINITY;
    return List.of(
        new Stage(
            getClass(),
            "test",
            n -> List.of(this, line, nodes, n % (2 * Species.LANES) == 0 ? 0 : WIDTH - LANES)));
  }
}
