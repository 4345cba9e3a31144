package dev.talus.bench.suite.ray;

import dev.talus.Rays;
import dev.talus.bench.harness.Memo;
import dev.talus.bench.scene.Heightfield;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.suite.QueryBenchmark;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Rays that skim the 8192² terrain and hit nothing, by their length. */
@SuppressWarnings("NullAway.Init") // JMH runs the set-up first.
public class SkimmingRays extends QueryBenchmark {
  private static final int RAYS = 2048;
  private static final Heightfield TERRAIN = Heightfield.noise(8192);
  private static final Memo<Integer, Segments> BY_LENGTH =
      new Memo<>(length -> Segments.skimming(TERRAIN, RAYS, length));

  @Param({"100", "1000", "8000"})
  int metres;

  private final Rays.Hits hits = Rays.Hits.of(out);
  private Rays rays;

  @Setup
  public void open() {
    rays = BY_LENGTH.get(metres).rays;
    cast();
    for (int k = 0; k < RAYS; k++) {
      if (!Float.isNaN(out[k])) {
        throw new IllegalStateException("a ray that should clear the ground hits at " + out[k]);
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(RAYS)
  public float[] cast() {
    TERRAIN.snapshot.cast(rays, hits, 0, RAYS);
    return out;
  }
}
