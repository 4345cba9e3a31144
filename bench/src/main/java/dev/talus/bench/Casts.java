package dev.talus.bench;

import dev.talus.Rays;
import dev.talus.Snapshot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The standard rays and sight lines, on the bare terrain or with the town on it. */
public class Casts extends SceneBenchmark {
  @Param({"false", "true"})
  boolean town;

  private final Rays.Hits hits = Rays.Hits.of(out);
  private final boolean[] blocked = new boolean[Scene.POINTS];

  static Snapshot snapshot(boolean town) {
    return town ? Town.of(Town.HOUSES).snapshot : Scene.of(1025).snapshot;
  }

  @Setup
  public void open() {
    load(1025);
  }

  @Benchmark
  public float[] oblique() {
    snapshot(town).cast(Shots.OBLIQUE.rays, hits);
    return out;
  }

  @Benchmark
  public boolean[] sight() {
    snapshot(town).blocked(Shots.SIGHT.rays, blocked);
    return blocked;
  }

  @Benchmark
  public float[] obliqueOneByOne() {
    Snapshot now = snapshot(town);
    float[][] from = Shots.OBLIQUE.from;
    float[][] to = Shots.OBLIQUE.to;
    for (int k = 0; k < Scene.POINTS; k++) {
      double x = from[0][k];
      double y = from[1][k];
      double z = from[2][k];
      out[k] = now.cast(x, y, z, to[0][k] - x, to[1][k] - y, to[2][k] - z, 300);
    }
    return out;
  }
}
