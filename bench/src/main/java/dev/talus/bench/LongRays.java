package dev.talus.bench;

import dev.talus.Rays;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Rays that skim the 8192² terrain and hit nothing, by their length. */
public class LongRays extends SceneBenchmark {
  private static final int RAYS = 2048;
  private static final Map<Integer, Shots> MADE = new HashMap<>();

  @Param({"100", "1000", "8000"})
  int metres;

  private final Rays.Hits hits = Rays.Hits.of(out);

  private Shots shots() {
    return MADE.computeIfAbsent(metres, length -> Shots.skimming(scene, RAYS, length));
  }

  @Setup
  public void open() {
    load(8192);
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
    scene.snapshot.cast(shots().rays, hits, 0, RAYS);
    return out;
  }
}
