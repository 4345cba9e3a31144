package dev.talus.bench.peer;

import static dev.talus.bench.peer.JoltScene.ANY_BODY;
import static dev.talus.bench.peer.JoltScene.ANY_LAYER;
import static dev.talus.bench.peer.JoltScene.ANY_OBJECT;
import static dev.talus.bench.peer.JoltScene.ANY_SHAPE;

import com.github.stephengold.joltjni.AnyHitCastRayCollector;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.RayCastSettings;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EBackFaceMode;
import dev.talus.bench.scene.Segments;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Jolt's raycasts, which allocate nothing: the rays are made beforehand, and one result and one
 * collector serve them all. jolt-jni 0.9.9 has no call that resets those two, so their first bytes
 * are copied back before each cast. The check of the answers would show a change of their layout.
 */
@SuppressWarnings("restricted") // For that reset.
final class JoltRaycasts {
  static {
    JoltLibrary.load();
  }

  /** A body, a fraction and a sub-shape. */
  private static final int RESULT_BYTES = 12;

  /** A vtable, the early-out fraction, a context, a result, and whether there was a hit. */
  private static final int COLLECTOR_BYTES = 24 + RESULT_BYTES + 1;

  private static final RayCastResult RESULT = new RayCastResult();
  private static final AnyHitCastRayCollector ANY_HIT = new AnyHitCastRayCollector();
  private static final Resettable RESULT_STATE = Resettable.of(RESULT.va(), RESULT_BYTES);
  private static final Resettable ANY_HIT_STATE = Resettable.of(ANY_HIT.va(), COLLECTOR_BYTES);
  private static final RayCastSettings BOTH_SIDES = new RayCastSettings();

  static {
    BOTH_SIDES.setBackFaceModeTriangles(EBackFaceMode.CollideWithBackFaces);
  }

  private record Resettable(MemorySegment live, MemorySegment fresh) {
    static Resettable of(long address, int bytes) {
      MemorySegment live = MemorySegment.ofAddress(address).reinterpret(bytes);
      return new Resettable(live, Arena.global().allocate(bytes, Long.BYTES).copyFrom(live));
    }

    void reset() {
      live.copyFrom(fresh);
    }
  }

  private JoltRaycasts() {}

  static Map<String, Raycaster> forms(RayJob job, Segments segments) {
    RRayCast[] rays = new RRayCast[segments.count];
    Arrays.setAll(rays, k -> ray(segments, k));
    Map<String, Raycaster> forms = new LinkedHashMap<>();
    JoltScene.forms(job.scene(), job.includesTerrain())
        .forEach(
            (name, system) -> {
              NarrowPhaseQuery query = system.getNarrowPhaseQueryNoLock();
              forms.put(
                  name,
                  job.stopsAtAnyHit()
                      ? out -> anyHits(query, rays, out)
                      : out -> firstHits(query, rays, out));
            });
    return forms;
  }

  static RRayCast ray(Segments segments, int k) {
    float[][] from = segments.from;
    return new RRayCast(
        new RVec3(from[0][k], from[2][k], -from[1][k]),
        new Vec3(segments.delta(0, k), segments.delta(2, k), -segments.delta(1, k)));
  }

  static void firstHits(NarrowPhaseQuery query, RRayCast[] rays, float[] fractions) {
    for (int k = 0; k < rays.length; k++) {
      RESULT_STATE.reset();
      boolean hit = query.castRay(rays[k], RESULT, ANY_LAYER, ANY_OBJECT, ANY_BODY);
      fractions[k] = hit ? RESULT.getFraction() : Float.NaN;
    }
  }

  private static void anyHits(NarrowPhaseQuery query, RRayCast[] rays, float[] fractions) {
    for (int k = 0; k < rays.length; k++) {
      ANY_HIT_STATE.reset();
      query.castRay(rays[k], BOTH_SIDES, ANY_HIT, ANY_LAYER, ANY_OBJECT, ANY_BODY, ANY_SHAPE);
      fractions[k] = ANY_HIT.hadHit() ? 0 : Float.NaN;
    }
  }
}
