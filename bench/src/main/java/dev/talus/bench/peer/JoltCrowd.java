package dev.talus.bench.peer;

import static dev.talus.bench.peer.JoltScene.ANY_BODY;
import static dev.talus.bench.peer.JoltScene.ANY_LAYER;
import static dev.talus.bench.peer.JoltScene.ANY_OBJECT;
import static dev.talus.bench.peer.JoltScene.ANY_SHAPE;

import com.github.stephengold.joltjni.CapsuleShape;
import com.github.stephengold.joltjni.CharacterVirtual;
import com.github.stephengold.joltjni.CharacterVirtualSettings;
import com.github.stephengold.joltjni.ExtendedUpdateSettings;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Plane;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.TempAllocator;
import com.github.stephengold.joltjni.TempAllocatorImpl;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EGroundState;
import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Walker;
import dev.talus.bench.harness.Trial;
import dev.talus.bench.scene.Crowd;
import dev.talus.bench.scene.JumpingCrowd;
import dev.talus.bench.scene.Scene;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A {@link Crowd} as Jolt's {@code CharacterVirtual}s, which with their defaults climb the same
 * steps and slopes and keep to the floor. Reading their positions is no part of a tick.
 */
public final class JoltCrowd {
  static {
    JoltLibrary.load();
  }

  private static final float TICK = 1f / 30;
  private static final int TICKS_COMPARED = 6;
  private static final int BODIES_IN_TRIAL = 4000;

  private static final Vec3 GRAVITY = new Vec3(0, -9.81f, 0);
  private static final ExtendedUpdateSettings STAIRS = new ExtendedUpdateSettings();
  private static final TempAllocator SCRATCH = new TempAllocatorImpl(1 << 20);

  private final PhysicsSystem system;
  private final Crowd crowd;
  private final CharacterVirtual[] characters;
  private final Vec3 velocity = new Vec3();
  private final double[] speeds;
  private int ticks;

  private JoltCrowd(PhysicsSystem system, int count) {
    this.system = system;
    crowd = new Crowd(count);
    speeds = new double[count];
    CharacterVirtualSettings settings = new CharacterVirtualSettings();
    settings.setShape(new CapsuleShape(0.6f, 0.3f));
    settings.setShapeOffset(new Vec3(0, 0.9f, 0));
    settings.setSupportingVolume(new Plane(0, 1, 0, -0.3f));
    characters = new CharacterVirtual[count];
    for (int k = 0; k < count; k++) {
      RVec3 feet = new RVec3(crowd.xs[k], crowd.zs[k], -crowd.ys[k]);
      characters[k] = new CharacterVirtual(settings, feet, new Quat(), 0, system);
    }
  }

  /** The standard crowd, checked against Talus's, in the form of the town that suits Jolt best. */
  public static JoltCrowd standard() {
    JoltCrowd crowd = inFastestForm();
    crowd.requireAgreement();
    return crowd;
  }

  /** The same, checked against Talus's {@link JumpingCrowd}. */
  public static JoltCrowd jumping() {
    JoltCrowd crowd = inFastestForm();
    crowd.requireAgreementInJumps();
    return crowd;
  }

  private static JoltCrowd inFastestForm() {
    Map<String, JoltCrowd> forms = new LinkedHashMap<>();
    JoltScene.forms(Scene.TOWN, true)
        .forEach((name, system) -> forms.put(name, new JoltCrowd(system, BODIES_IN_TRIAL)));
    PhysicsSystem fastest = Trial.fastest("Jolt's crowd", forms, JoltCrowd::walk).system;
    return new JoltCrowd(fastest, Crowd.BODIES);
  }

  /** As {@link #requireAgreement}. */
  private void requireAgreementInJumps() {
    int count = characters.length;
    JumpingCrowd ours = new JumpingCrowd(count);
    BitSet compared = new BitSet();
    compared.set(0, count);
    for (int tick = 0; tick < TICKS_COMPARED; tick++) {
      ours.move();
      move();
      keepThoseOnGentleGround(ours.crowd, compared);
    }
    long different = compared.stream().filter(k -> differs(ours.crowd, k)).count();
    Agreement.require("Jolt's jumping crowd", different, compared.cardinality(), 0.01);
  }

  private static void keepThoseOnGentleGround(Crowd ours, BitSet compared) {
    int count = ours.xs.length;
    float[][] ground = new float[4][count];
    Footing footing = Footing.of(ground[0]).withNormals(ground[1], ground[2], ground[3]);
    ours.town.ground(Probe.near(), ours.xs, ours.ys, ours.zs, footing, 0, count);
    IntStream.range(0, count)
        .filter(k -> ground[3][k] < 0.94 || ours.stops[k] == Walker.Stop.DROP)
        .forEach(compared::clear);
  }

  /**
   * A slope lifts a capsule, slows it and turns it, and Jolt falls down drops. So the bodies that
   * are compared keep to ground of under 20 degrees, and agree within half of the way they walked.
   */
  private void requireAgreement() {
    int count = characters.length;
    Crowd ours = new Crowd(count);
    BitSet compared = new BitSet();
    compared.set(0, count);
    for (int tick = 0; tick < TICKS_COMPARED; tick++) {
      ours.walk();
      walk();
      keepThoseOnGentleGround(ours, compared);
    }
    long different = compared.stream().filter(k -> differs(ours, k)).count();
    Agreement.require("Jolt's crowd", different, compared.cardinality(), 0.01);
  }

  private boolean differs(Crowd ours, int k) {
    RVec3 at = characters[k].getPosition();
    double apart = Math.hypot(at.xx() - ours.xs[k], -at.zz() - ours.ys[k]);
    return apart > TICKS_COMPARED * Crowd.PACE / 2 || Math.abs(at.yy() - ours.zs[k]) > 0.4;
  }

  /** One tick of a {@link JumpingCrowd}. */
  public void move() {
    for (int k = 0; k < characters.length; k++) {
      boolean grounded = characters[k].getGroundState() == EGroundState.OnGround;
      speeds[k] = JumpingCrowd.speed(k, ticks, grounded, speeds[k]);
      update(k, (float) speeds[k]);
    }
    crowd.endTick();
    ticks++;
  }

  private void update(int k, float upwards) {
    velocity.set((float) crowd.dxs[k] / TICK, upwards, (float) -crowd.dys[k] / TICK);
    characters[k].setLinearVelocity(velocity);
    characters[k].extendedUpdate(
        TICK, GRAVITY, STAIRS, ANY_LAYER, ANY_OBJECT, ANY_BODY, ANY_SHAPE, SCRATCH);
  }

  /** One tick. */
  public void walk() {
    for (int k = 0; k < characters.length; k++) {
      update(k, 0);
    }
    crowd.endTick();
  }
}
