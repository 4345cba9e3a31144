package dev.talus.bench;

import static dev.talus.bench.JoltScene.ANY_BODY;
import static dev.talus.bench.JoltScene.ANY_LAYER;
import static dev.talus.bench.JoltScene.ANY_OBJECT;
import static dev.talus.bench.JoltScene.ANY_SHAPE;

import com.github.stephengold.joltjni.AnyHitCastRayCollector;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.RayCastSettings;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EBackFaceMode;
import dev.talus.Rays;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The rays of {@link Casts} in Jolt. A sight line stops at any hit. Rays and filters are reused.
 * Results and collectors, which cannot be reset, are made off the clock.
 */
public class JoltCasts extends SceneBenchmark {
  private static final NarrowPhaseQuery BARE = JoltScene.BARE.getNarrowPhaseQueryNoLock();
  private static final NarrowPhaseQuery BUILT = JoltScene.BUILT.getNarrowPhaseQueryNoLock();
  private static final RRayCast[] OBLIQUE = rays(Shots.OBLIQUE);
  private static final RRayCast[] SIGHT = rays(Shots.SIGHT);
  private static final Set<Boolean> CHECKED = new HashSet<>();

  @Param({"false", "true"})
  boolean town;

  private final RayCastResult[] results = new RayCastResult[Scene.POINTS];
  private final boolean[] blocked = new boolean[Scene.POINTS];
  private final AnyHitCastRayCollector[] collectors = new AnyHitCastRayCollector[Scene.POINTS];
  private final RayCastSettings bothSides = new RayCastSettings();

  private static RRayCast[] rays(Shots shots) {
    float[][] from = shots.from;
    float[][] to = shots.to;
    return IntStream.range(0, Scene.POINTS)
        .mapToObj(
            k ->
                new RRayCast(
                    new RVec3(from[0][k], from[2][k], -from[1][k]),
                    new Vec3(to[0][k] - from[0][k], to[2][k] - from[2][k], from[1][k] - to[1][k])))
        .toArray(RRayCast[]::new);
  }

  @Setup
  public void open() {
    load(1025);
    bothSides.setBackFaceModeTriangles(EBackFaceMode.CollideWithBackFaces);
    if (CHECKED.add(town)) {
      makeResults();
      requireAgreement(oblique(), sight());
      closeResults();
    }
  }

  /** Jolt packs heights to within a centimetre, which moves the hits of grazing rays by more. */
  private void requireAgreement(float[] distances, boolean[] hidden) {
    float[] ours = new float[Scene.POINTS];
    boolean[] oursHidden = new boolean[Scene.POINTS];
    Casts.snapshot(town).cast(Shots.OBLIQUE.rays, Rays.Hits.of(ours));
    Casts.snapshot(town).blocked(Shots.SIGHT.rays, oursHidden);
    int rays = 0;
    int lines = 0;
    for (int k = 0; k < Scene.POINTS; k++) {
      boolean bothMiss = Float.isNaN(ours[k]) && Float.isNaN(distances[k]);
      rays += bothMiss || Math.abs(ours[k] - distances[k]) < 0.1 ? 0 : 1;
      lines += hidden[k] == oursHidden[k] ? 0 : 1;
    }
    JoltScene.requireAgreement("rays", rays, Scene.POINTS, 0.002);
    JoltScene.requireAgreement("sight lines", lines, Scene.POINTS, 0.0005);
  }

  @Setup(Level.Invocation)
  public void makeResults() {
    Arrays.setAll(results, _ -> new RayCastResult());
    Arrays.setAll(collectors, _ -> new AnyHitCastRayCollector());
  }

  @TearDown(Level.Invocation)
  public void closeResults() {
    Arrays.stream(results).forEach(RayCastResult::close);
    Arrays.stream(collectors).forEach(AnyHitCastRayCollector::close);
  }

  @Benchmark
  public float[] oblique() {
    NarrowPhaseQuery query = town ? BUILT : BARE;
    for (int k = 0; k < Scene.POINTS; k++) {
      boolean hit = query.castRay(OBLIQUE[k], results[k], ANY_LAYER, ANY_OBJECT, ANY_BODY);
      out[k] = hit ? 300 * results[k].getFraction() : Float.NaN;
    }
    return out;
  }

  @Benchmark
  public boolean[] sight() {
    NarrowPhaseQuery query = town ? BUILT : BARE;
    for (int k = 0; k < Scene.POINTS; k++) {
      AnyHitCastRayCollector anyHit = collectors[k];
      query.castRay(SIGHT[k], bothSides, anyHit, ANY_LAYER, ANY_OBJECT, ANY_BODY, ANY_SHAPE);
      blocked[k] = anyHit.hadHit();
    }
    return blocked;
  }
}
