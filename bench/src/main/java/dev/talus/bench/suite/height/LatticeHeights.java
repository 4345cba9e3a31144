package dev.talus.bench.suite.height;

import dev.talus.Lattice;
import dev.talus.Snapshot;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A lattice, beside a batch of the same points in the same order. */
public class LatticeHeights extends QueryBenchmark {
  private static final int COLUMNS = 256;
  private static final double START = 300.25;
  private static final double STEP = 0.9;
  private static final Lattice LATTICE =
      Lattice.of(START, START, STEP, STEP, COLUMNS, POINTS / COLUMNS);

  private final Snapshot snapshot = Heightfield.standard().snapshot;
  private final float[] xs = new float[POINTS];
  private final float[] ys = new float[POINTS];

  @Setup
  public void listPoints() {
    for (int k = 0; k < POINTS; k++) {
      int row = k / COLUMNS;
      xs[k] = (float) (START + STEP * (k % COLUMNS));
      ys[k] = (float) (START + STEP * row);
    }
    float[] listed = batch().clone();
    lattice();
    for (int k = 0; k < POINTS; k++) {
      if (!(Math.abs(out[k] - listed[k]) <= 1e-3)) {
        throw new IllegalStateException("the lattice differs from the batch at point " + k);
      }
    }
  }

  @Benchmark
  public float[] lattice() {
    snapshot.heights(LATTICE, out);
    return out;
  }

  @Benchmark
  public float[] batch() {
    snapshot.heights(xs, ys, out);
    return out;
  }
}
