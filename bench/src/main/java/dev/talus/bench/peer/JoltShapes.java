package dev.talus.bench.peer;

import static dev.talus.bench.peer.JoltScene.ANY_BODY;
import static dev.talus.bench.peer.JoltScene.ANY_LAYER;
import static dev.talus.bench.peer.JoltScene.ANY_OBJECT;
import static dev.talus.bench.peer.JoltScene.ANY_SHAPE;
import static dev.talus.bench.scene.ShapeJob.SHAPES;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.github.stephengold.joltjni.AllHitCollideShapeCollector;
import com.github.stephengold.joltjni.BoxShape;
import com.github.stephengold.joltjni.CapsuleShape;
import com.github.stephengold.joltjni.ClosestHitCastShapeCollector;
import com.github.stephengold.joltjni.CollideShapeResult;
import com.github.stephengold.joltjni.CollideShapeSettings;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RMat44;
import com.github.stephengold.joltjni.RShapeCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.Shape;
import com.github.stephengold.joltjni.ShapeCastSettings;
import com.github.stephengold.joltjni.ShapeRefC;
import com.github.stephengold.joltjni.SphereShape;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EBackFaceMode;
import dev.talus.Contacts;
import dev.talus.Rays;
import dev.talus.Vectors;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Scene;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.scene.ShapeJob;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Jolt's shape casts and contacts in the town. The casts are made beforehand, one collector serves
 * them all, and the timed loop reads its answer straight from memory, so each query is one native
 * call and allocates nothing. jolt-jni 0.9.9 cannot reset a collector, so that too is done in
 * memory. The check of the answers would show a change of their layout.
 */
@SuppressWarnings("restricted") // For those collectors.
public final class JoltShapes {
  static {
    JoltLibrary.load();
  }

  // Offsets in a collector. Both kinds start with a vtable, an early-out fraction and a context.
  private static final int EARLY_OUT = 8;
  private static final int HIT_COUNT = 24;
  private static final int HAD_HIT = 1168;

  /** In metres: Jolt packs heights to within a hundredth of a cell, which moves grazing hits. */
  private static final double PACKING = 0.01;

  private final ShapeJob job;
  private final Shape shape;

  /** Keeps the shape alive. */
  final ShapeRefC reference;

  private final RMat44[] poses = new RMat44[SHAPES];
  private final RShapeCast[] casts = new RShapeCast[SHAPES];
  private final Vec3 unscaled = new Vec3(1, 1, 1);
  private final RVec3 base = new RVec3();
  private final ShapeCastSettings castSettings = new ShapeCastSettings();
  private final CollideShapeSettings contactSettings = new CollideShapeSettings();
  private final ClosestHitCastShapeCollector closest = new ClosestHitCastShapeCollector();
  private final AllHitCollideShapeCollector all = new AllHitCollideShapeCollector();
  private final MemorySegment closestBytes =
      MemorySegment.ofAddress(closest.va()).reinterpret(HAD_HIT + 1);
  private final MemorySegment allBytes =
      MemorySegment.ofAddress(all.va()).reinterpret(HIT_COUNT + Long.BYTES);

  private JoltShapes(ShapeJob job) {
    this.job = job;
    shape =
        switch (job.kind) {
          case SPHERE -> new SphereShape(ShapeJob.RADIUS);
          case CAPSULE -> new CapsuleShape(ShapeJob.HEIGHT / 2 - ShapeJob.RADIUS, ShapeJob.RADIUS);
          case BOX ->
              new BoxShape(new Vec3(ShapeJob.SIDE / 2, ShapeJob.SIDE / 2, ShapeJob.SIDE / 2), 0);
        };
    reference = shape.toRefC();
    double half = job.kind == ShapeJob.Kind.BOX ? ShapeJob.TILT / 2 : 0;
    Quat tilt = new Quat((float) Math.sin(half), 0, 0, (float) Math.cos(half));
    Segments paths = job.paths();
    for (int k = 0; k < SHAPES; k++) {
      RVec3 at = new RVec3(paths.from[0][k], paths.from[2][k], -paths.from[1][k]);
      poses[k] = RMat44.sRotationTranslation(tilt, at);
      Vec3 way = new Vec3(paths.delta(0, k), paths.delta(2, k), -paths.delta(1, k));
      casts[k] = new RShapeCast(shape, unscaled, poses[k], way);
    }
    castSettings.setBackFaceModeTriangles(EBackFaceMode.CollideWithBackFaces);
    contactSettings.setBackFaceMode(EBackFaceMode.CollideWithBackFaces);
  }

  /**
   * Checks Jolt's answers in each form of the town, and returns the fastest. It gives a fraction
   * for each sweep, or a count of contacts.
   */
  public static Raycaster fastestAt(ShapeJob job) {
    JoltShapes jolt = new JoltShapes(job);
    Map<String, Raycaster> forms = new LinkedHashMap<>();
    JoltScene.forms(Scene.TOWN, true)
        .forEach(
            (name, system) -> {
              NarrowPhaseQuery query = system.getNarrowPhaseQueryNoLock();
              String who = "Jolt as " + name + " on " + job;
              if (job == ShapeJob.CONTACTS) {
                jolt.checkContacts(who, query);
                forms.put(name, out -> jolt.collideAll(query, out));
              } else {
                jolt.checkSweeps(who, query);
                forms.put(name, out -> jolt.castAll(query, out));
              }
            });
    float[] out = new float[SHAPES];
    return Trial.fastest("Jolt on " + job, forms, form -> form.cast(out));
  }

  private void castAll(NarrowPhaseQuery query, float[] fractions) {
    for (int k = 0; k < SHAPES; k++) {
      closestBytes.set(JAVA_FLOAT, EARLY_OUT, Math.nextUp(1f));
      closestBytes.set(JAVA_BYTE, HAD_HIT, (byte) 0);
      query.castShape(
          casts[k], castSettings, base, closest, ANY_LAYER, ANY_OBJECT, ANY_BODY, ANY_SHAPE);
      boolean hit = closestBytes.get(JAVA_BYTE, HAD_HIT) != 0;
      fractions[k] = hit ? Math.max(0, closestBytes.get(JAVA_FLOAT, EARLY_OUT)) : Float.NaN;
    }
  }

  private void collideAll(NarrowPhaseQuery query, float[] counts) {
    for (int k = 0; k < SHAPES; k++) {
      collide(query, k);
      counts[k] = (float) allBytes.get(JAVA_LONG, HIT_COUNT);
    }
  }

  private void collide(NarrowPhaseQuery query, int k) {
    allBytes.set(JAVA_LONG, HIT_COUNT, 0);
    query.collideShape(
        shape,
        unscaled,
        poses[k],
        contactSettings,
        base,
        all,
        ANY_LAYER,
        ANY_OBJECT,
        ANY_BODY,
        ANY_SHAPE);
  }

  /** Two hits agree if they are no farther apart across the surface than its packing. */
  private void checkSweeps(String who, NarrowPhaseQuery query) {
    Segments paths = job.paths();
    float[] theirs = new float[SHAPES];
    float[] ours = new float[SHAPES];
    float[][] normals = new float[3][SHAPES];
    castAll(query, theirs);
    Rays.Hits hits =
        Rays.Hits.of(ours).withContactNormals(Vectors.of(normals[0], normals[1], normals[2]));
    Scene.TOWN.snapshot().sweep(job.shape(), paths.rays, hits);
    int different = 0;
    for (int k = 0; k < SHAPES; k++) {
      double closing = 0;
      for (int axis = 0; axis < 3; axis++) {
        closing += normals[axis][k] * paths.delta(axis, k);
      }
      double theirEnd = Float.isNaN(theirs[k]) ? 1 : theirs[k];
      boolean agrees =
          Float.isNaN(ours[k])
              ? (1 - theirEnd) * paths.length(k) <= PACKING
              : Math.abs((theirEnd - ours[k] / paths.length(k)) * closing) <= PACKING;
      different += agrees ? 0 : 1;
    }
    Agreement.require(who, different, SHAPES, 0.01);
  }

  private void checkContacts(String who, NarrowPhaseQuery query) {
    float[][] at = job.paths().from;
    float[] ours = new float[SHAPES];
    Scene.TOWN
        .snapshot()
        .contacts(
            job.shape(), Vectors.of(at[0], at[1], at[2]), Contacts.of(1, new int[SHAPES], ours));
    long different =
        IntStream.range(0, SHAPES)
            .filter(k -> Math.abs(deepest(query, k) - ours[k]) > PACKING)
            .count();
    Agreement.require(who, different, SHAPES, 0.001);
  }

  private double deepest(NarrowPhaseQuery query, int k) {
    collide(query, k);
    return all.getHits().stream()
        .mapToDouble(CollideShapeResult::getPenetrationDepth)
        .max()
        .orElse(0);
  }
}
