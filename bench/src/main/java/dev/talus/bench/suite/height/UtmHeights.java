package dev.talus.bench.suite.height;

import dev.talus.bench.scene.UtmGrid;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Scattered heights on the {@link UtmGrid}. */
public class UtmHeights extends QueryBenchmark {
  private static final UtmGrid GRID = new UtmGrid();

  @Setup
  public void check() {
    talus();
    int holes = 0;
    for (int k = 0; k < POINTS; k++) {
      if (Float.compare(out[k], GRID.snapshot.height(GRID.xs[k], GRID.ys[k])) != 0) {
        throw new IllegalStateException("the batch differs from the single height at point " + k);
      }
      holes += Float.isNaN(out[k]) ? 1 : 0;
    }
    if (holes == 0 || holes > POINTS / 100) {
      throw new IllegalStateException(holes + " points have no height, where a few should");
    }
  }

  @Benchmark
  public float[] talus() {
    GRID.snapshot.heights(GRID.xs, GRID.ys, out);
    return out;
  }
}
