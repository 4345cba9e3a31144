package dev.talus.bench.peer;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyInterface;
import com.github.stephengold.joltjni.BoxShapeSettings;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.NarrowPhaseQuery;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import dev.talus.Rays;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Segments;
import dev.talus.bench.scene.Traffic;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * {@link Traffic} as kinematic bodies in Jolt. They have its box shape, which is cheaper than the
 * twelve triangles that Talus has. Moving a body only widens Jolt's tree, so the forms differ in
 * how often they rebuild that.
 */
public final class JoltTraffic {
  static {
    JoltLibrary.load();
  }

  private static final int NEVER = Integer.MAX_VALUE;
  private static final int TRIAL_TICKS = 6;

  private final Traffic traffic;
  private final RRayCast[][] shots;
  private final int ticksARebuild;
  private final PhysicsSystem system = new PhysicsSystem();
  private final BodyInterface bodies;
  private final NarrowPhaseQuery query;
  private final int[] ids = new int[Traffic.CARS];
  private final RVec3 position = new RVec3();
  private final Quat rotation = new Quat();
  private int ticks;

  private JoltTraffic(Traffic traffic, RRayCast[][] shots, int ticksARebuild) {
    this.traffic = traffic;
    this.shots = shots;
    this.ticksARebuild = ticksARebuild;
    var layers = new MapObj2Bp(1, 1).add(0, 0);
    system.init(Traffic.CARS, 0, 16, 16, layers, new ObjVsBpFilter(1, 1), new ObjVsObjFilter(1));
    bodies = system.getBodyInterfaceNoLock();
    query = system.getNarrowPhaseQueryNoLock();
    var box = new BoxShapeSettings(Traffic.LENGTH / 2, Traffic.HEIGHT / 2, Traffic.WIDTH / 2);
    for (int car = 0; car < ids.length; car++) {
      load(traffic.frames[0].poses(), car);
      var body = new BodyCreationSettings(box, position, rotation, EMotionType.Kinematic, 0);
      ids[car] = bodies.createAndAddBody(body, EActivation.DontActivate);
    }
    system.optimizeBroadPhase();
    // So that the trial meets the tree as it is in the long run.
    while (ticks < Traffic.CYCLE) {
      pose(++ticks);
    }
  }

  /** Sets Jolt up in each form, checks them all, and returns the fastest. */
  public static JoltTraffic fastest(Traffic traffic) {
    RRayCast[][] shots =
        Arrays.stream(traffic.frames).map(frame -> rays(frame.shots())).toArray(RRayCast[][]::new);
    Map<String, JoltTraffic> forms =
        Map.of(
            "a tree rebuilt every tick", new JoltTraffic(traffic, shots, 1),
            "a tree rebuilt every sixth tick", new JoltTraffic(traffic, shots, TRIAL_TICKS),
            "a tree never rebuilt", new JoltTraffic(traffic, shots, NEVER));
    forms.forEach((name, form) -> form.requireAgreement("Jolt with " + name));
    float[] fractions = new float[Traffic.CARS];
    return Trial.fastest(
        "Jolt on traffic",
        forms,
        form -> IntStream.range(0, TRIAL_TICKS).forEach(_ -> form.tick(fractions)));
  }

  private static RRayCast[] rays(Segments segments) {
    return IntStream.range(0, segments.count)
        .mapToObj(k -> JoltRaycasts.ray(segments, k))
        .toArray(RRayCast[]::new);
  }

  /** Poses the cars for the next tick, and casts its rays as a {@link Raycaster} does. */
  public void tick(float[] fractions) {
    pose(++ticks);
    JoltRaycasts.firstHits(query, shots[Traffic.frameAt(ticks)], fractions);
  }

  private void pose(int tick) {
    double[][] poses = traffic.frames[Traffic.frameAt(tick)].poses();
    for (int car = 0; car < ids.length; car++) {
      load(poses, car);
      bodies.setPositionAndRotation(ids[car], position, rotation, EActivation.DontActivate);
    }
    if (tick % ticksARebuild == 0) {
      system.optimizeBroadPhase();
    }
  }

  private void load(double[][] p, int car) {
    position.set(p[0][car], p[2][car], -p[1][car]);
    rotation.set((float) p[3][car], (float) p[5][car], (float) -p[4][car], (float) p[6][car]);
  }

  private void requireAgreement(String who) {
    float[] fractions = new float[Traffic.CARS];
    float[] ours = new float[Traffic.CARS];
    tick(fractions);
    traffic.tick(ticks, Rays.Hits.of(ours));
    Segments rays = traffic.frames[Traffic.frameAt(ticks)].shots();
    int hits = 0;
    int different = 0;
    for (int k = 0; k < ours.length; k++) {
      boolean hit = !Float.isNaN(ours[k]);
      boolean same =
          hit
              ? Math.abs(fractions[k] * rays.length(k) - ours[k]) <= 0.01
              : Float.isNaN(fractions[k]);
      hits += hit ? 1 : 0;
      different += same ? 0 : 1;
    }
    Agreement.require(who, different, hits, 0.001);
  }
}
