package dev.talus.bench;

import static dev.talus.bench.JoltScene.ANY_BODY;
import static dev.talus.bench.JoltScene.ANY_LAYER;
import static dev.talus.bench.JoltScene.ANY_OBJECT;
import static dev.talus.bench.JoltScene.ANY_SHAPE;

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
import dev.talus.Footing;
import dev.talus.Probe;
import dev.talus.Walker.Stop;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/**
 * One tick of the {@link Crowd} as Jolt's {@code CharacterVirtual}s, which with their defaults
 * climb the same steps and slopes and keep to the floor. Reading their positions is off the clock.
 */
public class JoltWalks extends SceneBenchmark {
  private static final float TICK = 1f / 30;
  private static final int TICKS_COMPARED = 6;

  private static final PhysicsSystem SYSTEM = JoltScene.BUILT;
  private static final Crowd CROWD = new Crowd();
  private static final Vec3 GRAVITY = new Vec3(0, -9.81f, 0);
  private static final Vec3 VELOCITY = new Vec3();
  private static final ExtendedUpdateSettings STAIRS = new ExtendedUpdateSettings();
  private static final TempAllocator SCRATCH = new TempAllocatorImpl(1 << 20);
  private static final CharacterVirtual[] CHARACTERS = characters();

  static {
    requireAgreement();
  }

  private static CharacterVirtual[] characters() {
    CharacterVirtualSettings settings = new CharacterVirtualSettings();
    settings.setShape(new CapsuleShape(0.6f, 0.3f));
    settings.setShapeOffset(new Vec3(0, 0.9f, 0));
    settings.setSupportingVolume(new Plane(0, 1, 0, -0.3f));
    CharacterVirtual[] characters = new CharacterVirtual[Crowd.BODIES];
    Arrays.setAll(
        characters,
        k -> {
          RVec3 feet = new RVec3(CROWD.xs[k], CROWD.zs[k], -CROWD.ys[k]);
          return new CharacterVirtual(settings, feet, new Quat(), 0, SYSTEM);
        });
    return characters;
  }

  /**
   * A slope lifts a capsule, slows it and turns it, and Jolt falls down drops. So the bodies that
   * are compared keep to ground of under 20 degrees, and agree within half of the way they walked.
   */
  private static void requireAgreement() {
    Crowd ours = new Crowd();
    BitSet compared = new BitSet();
    compared.set(0, Crowd.BODIES);
    float[][] ground = new float[4][Crowd.BODIES];
    Footing footing = Footing.of(ground[0]).withNormals(ground[1], ground[2], ground[3]);
    for (int tick = 0; tick < TICKS_COMPARED; tick++) {
      ours.walk();
      walk();
      ours.town.ground(Probe.near(), ours.xs, ours.ys, ours.zs, footing, 0, Crowd.BODIES);
      IntStream.range(0, Crowd.BODIES)
          .filter(k -> ground[3][k] < 0.94 || ours.stops[k] == Stop.DROP)
          .forEach(compared::clear);
    }
    long different = compared.stream().filter(k -> differs(ours, k)).count();
    JoltScene.requireAgreement("walkers", different, compared.cardinality(), 0.01);
  }

  private static boolean differs(Crowd ours, int k) {
    RVec3 at = CHARACTERS[k].getPosition();
    double apart = Math.hypot(at.xx() - ours.xs[k], -at.zz() - ours.ys[k]);
    return apart > TICKS_COMPARED * Crowd.PACE / 2 || Math.abs(at.yy() - ours.zs[k]) > 0.4;
  }

  private static void walk() {
    for (int k = 0; k < Crowd.BODIES; k++) {
      VELOCITY.set((float) CROWD.dxs[k] / TICK, 0, (float) -CROWD.dys[k] / TICK);
      CHARACTERS[k].setLinearVelocity(VELOCITY);
      CHARACTERS[k].extendedUpdate(
          TICK, GRAVITY, STAIRS, ANY_LAYER, ANY_OBJECT, ANY_BODY, ANY_SHAPE, SCRATCH);
    }
    CROWD.endTick();
  }

  @Setup
  public void open() {
    load(1025);
  }

  @Benchmark
  @OperationsPerInvocation(Crowd.BODIES)
  public CharacterVirtual[] tick() {
    walk();
    return CHARACTERS;
  }
}
