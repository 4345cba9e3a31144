package dev.talus.bench;

import dev.talus.Lattice;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The queries that have no peer. */
public class OtherQueries extends SceneBenchmark {
  private static final Lattice LATTICE =
      Lattice.of(300.25, 300.25, 0.9, 0.9, 256, Scene.POINTS / 256);

  private final float[] nx = new float[Scene.POINTS];
  private final float[] ny = new float[Scene.POINTS];
  private final int[] materials = new int[Scene.POINTS];

  @Setup
  public void open() {
    load(1025);
  }

  @Benchmark
  public float[] lattice() {
    scene.snapshot.heights(LATTICE, out);
    return out;
  }

  @Benchmark
  public float[] normals() {
    scene.snapshot.normals(scene.xs, scene.ys, nx, ny, out);
    return out;
  }

  @Benchmark
  public int[] materials() {
    scene.snapshot.materials(scene.xs, scene.ys, materials);
    return materials;
  }
}
