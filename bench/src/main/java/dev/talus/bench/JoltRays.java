package dev.talus.bench;

import com.github.stephengold.joltjni.BodyFilter;
import com.github.stephengold.joltjni.BroadPhaseLayerFilter;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.ObjectLayerFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.Vec3;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * Jolt's downward ray on the town alone, from 40 m above the terrain and 80 m long. Rays and
 * filters are reused, and results, which cannot be reset, are made off the clock.
 */
public class JoltRays extends SceneBenchmark {
  private static final float ABOVE = 40;
  private static final Town TOWN = Town.of(Town.HOUSES);
  private static final PhysicsSystem SYSTEM = new JoltTown(TOWN.corners).system();
  private static final NarrowPhaseQuery QUERY = SYSTEM.getNarrowPhaseQueryNoLock();
  private static final BroadPhaseLayerFilter ANY_LAYER = new BroadPhaseLayerFilter();
  private static final ObjectLayerFilter ANY_OBJECT = new ObjectLayerFilter();
  private static final BodyFilter ANY_BODY = new BodyFilter();

  private static final RRayCast[] SINGLE = rays(1, 0);

  /** Each point's three follow each other, so that they share what is in the cache. */
  private static final RRayCast[] TRIPLE = rays(3, 0.3);

  private RayCastResult[] results = {};

  private static RRayCast[] rays(int each, double spread) {
    RRayCast[] rays = new RRayCast[each * Scene.POINTS];
    Arrays.setAll(
        rays,
        n -> {
          int k = n / each;
          double angle = Math.toRadians(90 + 120.0 * (n % each));
          RVec3 from =
              new RVec3(
                  TOWN.scene.xs[k] + spread * Math.cos(angle),
                  TOWN.scene.ys[k] + spread * Math.sin(angle),
                  TOWN.terrain[k] + ABOVE);
          return new RRayCast(from, new Vec3(0, 0, -2 * ABOVE));
        });
    return rays;
  }

  @Setup
  public void open() {
    load(1025);
    results = results(SINGLE.length);
    TOWN.requireAgreement("Jolt", down());
    closeResults();
  }

  private static RayCastResult[] results(int count) {
    RayCastResult[] results = new RayCastResult[count];
    Arrays.setAll(results, _ -> new RayCastResult());
    return results;
  }

  @Setup(Level.Invocation)
  public void makeResults(BenchmarkParams params) {
    results = results(params.getBenchmark().endsWith("threeDown") ? TRIPLE.length : SINGLE.length);
  }

  @TearDown(Level.Invocation)
  public void closeResults() {
    Arrays.stream(results).forEach(RayCastResult::close);
  }

  private float cast(RRayCast[] rays, int n, int point) {
    return QUERY.castRay(rays[n], results[n], ANY_LAYER, ANY_OBJECT, ANY_BODY)
        ? TOWN.terrain[point] + ABOVE - 2 * ABOVE * results[n].getFraction()
        : Float.NaN;
  }

  @Benchmark
  public float[] down() {
    for (int k = 0; k < Scene.POINTS; k++) {
      out[k] = cast(SINGLE, k, k);
    }
    return out;
  }

  @Benchmark
  public float[] threeDown() {
    for (int k = 0; k < Scene.POINTS; k++) {
      out[k] =
          Math.min(
              cast(TRIPLE, 3 * k, k),
              Math.min(cast(TRIPLE, 3 * k + 1, k), cast(TRIPLE, 3 * k + 2, k)));
    }
    return out;
  }
}
