package dev.talus.bench.suite.height;

import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;

/** Normals and materials, which have no peer. */
public class SurfaceQueries extends QueryBenchmark {
  private final Heightfield terrain = Heightfield.standard();
  private final float[] nx = new float[POINTS];
  private final float[] ny = new float[POINTS];
  private final int[] materials = new int[POINTS];

  @Benchmark
  public float[] normals() {
    terrain.snapshot.normals(terrain.xs, terrain.ys, nx, ny, out);
    return out;
  }

  @Benchmark
  public int[] materials() {
    terrain.snapshot.materials(terrain.xs, terrain.ys, materials);
    return materials;
  }
}
