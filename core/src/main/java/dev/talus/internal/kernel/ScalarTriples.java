package dev.talus.internal.kernel;

/** The scalar twin of {@link VectorTriples}. */
final class ScalarTriples implements TripleKernels {
  @Override
  public void split(float[] triples, int part, float sign, int count, float[] out) {
    for (int k = 0; k < count; k++) {
      out[k] = triples[3 * k + part] * sign + 0f;
    }
  }

  @Override
  public void join(
      float[] first, float[] second, float[] third, float sign, int count, float[] triples) {
    for (int k = 0; k < count; k++) {
      triples[3 * k] = first[k];
      triples[3 * k + 1] = second[k];
      triples[3 * k + 2] = third[k] * sign + 0f;
    }
  }
}
