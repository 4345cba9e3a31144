package dev.talus.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** One height at a time, beside the method that most simulators have. */
public class Single extends SceneBenchmark {
  @Setup
  public void open() {
    load(1025);
    scene.requireAgreement("plain Java", plain());
  }

  @Benchmark
  public float[] talus() {
    for (int k = 0; k < Scene.POINTS; k++) {
      out[k] = scene.snapshot.height(scene.xs[k], scene.ys[k]);
    }
    return out;
  }

  @Benchmark
  public float[] plain() {
    for (int k = 0; k < Scene.POINTS; k++) {
      out[k] = withBranches(scene.heights, scene.size, scene.xs[k], scene.ys[k]);
    }
    return out;
  }

  private static float withBranches(float[] heights, int size, float x, float y) {
    if (!(x >= 0 && y >= 0 && x < size - 1 && y < size - 1)) {
      return Float.NaN;
    }
    int i = (int) x;
    int j = (int) y;
    float fx = x - i;
    float fy = y - j;
    int corner = j * size + i;
    if (fx + fy <= 1) {
      float h00 = heights[corner];
      return h00 + fx * (heights[corner + 1] - h00) + fy * (heights[corner + size] - h00);
    }
    float h11 = heights[corner + size + 1];
    return h11 + (1 - fx) * (heights[corner + size] - h11) + (1 - fy) * (heights[corner + 1] - h11);
  }
}
