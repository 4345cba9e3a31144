package dev.talus.internal.kernel;

import static dev.talus.internal.kernel.Species.FLOATS;
import static dev.talus.internal.kernel.Species.LANES;

import dev.talus.internal.kernel.jit.Stage;
import dev.talus.internal.kernel.jit.WarmUp;
import java.util.List;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * Three vectors hold as many triples as one has lanes. Three and the number of lanes have no common
 * factor, so no two x share a lane, nor two y or z: blends collect them, and one shuffle sorts
 * them.
 */
final class VectorTriples implements TripleKernels, WarmUp.Stages {
  /** Which number of its triple each lane of the three vectors holds. */
  private static final float[] PARTS = new float[3 * LANES];

  /** For each part in turn: the lane of each triple, and the triple of each lane. */
  private static final float[] LANE_OF = new float[3 * LANES];

  private static final float[] TRIPLE_OF = new float[3 * LANES];

  static {
    for (int n = 0; n < 3 * LANES; n++) {
      int part = n % 3;
      int triple = n / 3;
      PARTS[n] = part;
      LANE_OF[part * LANES + triple] = n % LANES;
      TRIPLE_OF[part * LANES + n % LANES] = triple;
    }
  }

  @Override
  public void split(float[] triples, int part, float sign, int count, float[] out) {
    VectorMask<Float> inSecond = FloatVector.fromArray(FLOATS, PARTS, LANES).eq(part);
    VectorMask<Float> inThird = FloatVector.fromArray(FLOATS, PARTS, 2 * LANES).eq(part);
    FloatVector lanes = FloatVector.fromArray(FLOATS, LANE_OF, part * LANES);
    for (int k = 0; k < count; k += LANES) {
      FloatVector collected =
          FloatVector.fromArray(FLOATS, triples, 3 * k)
              .blend(FloatVector.fromArray(FLOATS, triples, 3 * k + LANES), inSecond)
              .blend(FloatVector.fromArray(FLOATS, triples, 3 * k + 2 * LANES), inThird);
      lanes.selectFrom(collected).mul(sign).add(0f).intoArray(out, k);
    }
  }

  @Override
  public void join(
      float[] first, float[] second, float[] third, float sign, int count, float[] triples) {
    FloatVector forFirst = FloatVector.fromArray(FLOATS, TRIPLE_OF, 0);
    FloatVector forSecond = FloatVector.fromArray(FLOATS, TRIPLE_OF, LANES);
    FloatVector forThird = FloatVector.fromArray(FLOATS, TRIPLE_OF, 2 * LANES);
    FloatVector head = FloatVector.fromArray(FLOATS, PARTS, 0);
    FloatVector middle = FloatVector.fromArray(FLOATS, PARTS, LANES);
    FloatVector tail = FloatVector.fromArray(FLOATS, PARTS, 2 * LANES);
    for (int k = 0; k < count; k += LANES) {
      FloatVector a = forFirst.selectFrom(FloatVector.fromArray(FLOATS, first, k));
      FloatVector b = forSecond.selectFrom(FloatVector.fromArray(FLOATS, second, k));
      FloatVector c =
          forThird.selectFrom(FloatVector.fromArray(FLOATS, third, k).mul(sign).add(0f));
      a.blend(b, head.eq(1f)).blend(c, head.eq(2f)).intoArray(triples, 3 * k);
      a.blend(b, middle.eq(1f)).blend(c, middle.eq(2f)).intoArray(triples, 3 * k + LANES);
      a.blend(b, tail.eq(1f)).blend(c, tail.eq(2f)).intoArray(triples, 3 * k + 2 * LANES);
    }
  }

  @Override
  public List<Stage> warmUpStages() {
    float[] triples = new float[3 * Stage.MOST];
    float[] part = new float[Stage.MOST];
    return List.of(
        new Stage(getClass(), "split", n -> List.of(this, triples, n % 3, 1f, n, part)),
        new Stage(getClass(), "join", n -> List.of(this, part, part, part, 1f, n, triples)));
  }
}
