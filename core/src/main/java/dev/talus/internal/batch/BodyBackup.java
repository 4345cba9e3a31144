package dev.talus.internal.batch;

/**
 * Bodies as they were before a call. Their positions are the caller's state and not just an answer,
 * so a call that fails must put them back. Threads may work on separate ranges at once.
 */
final class BodyBackup {
  private final double[] xs;
  private final double[] ys;
  private final double[] zs;
  private final BodyMemory memory;

  BodyBackup(int bodies) {
    xs = new double[bodies];
    ys = new double[bodies];
    zs = new double[bodies];
    memory = new BodyMemory(bodies);
  }

  void save(BodyArrays bodies, int from, int to) {
    System.arraycopy(bodies.xs, from, xs, from, to - from);
    System.arraycopy(bodies.ys, from, ys, from, to - from);
    for (int k = from; k < to; k++) {
      zs[k] = bodies.z(k);
    }
    bodies.memory.copyTo(memory, from, to);
  }

  void restore(BodyArrays bodies, int from, int to) {
    System.arraycopy(xs, from, bodies.xs, from, to - from);
    System.arraycopy(ys, from, bodies.ys, from, to - from);
    for (int k = from; k < to; k++) {
      bodies.setZ(k, zs[k]);
    }
    memory.copyTo(bodies.memory, from, to);
  }
}
