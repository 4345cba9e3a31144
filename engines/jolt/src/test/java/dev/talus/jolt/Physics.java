package dev.talus.jolt;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyInterface;
import com.github.stephengold.joltjni.JobSystemSingleThreaded;
import com.github.stephengold.joltjni.Jolt;
import com.github.stephengold.joltjni.MapObj2Bp;
import com.github.stephengold.joltjni.ObjVsBpFilter;
import com.github.stephengold.joltjni.ObjVsObjFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.SphereShape;
import com.github.stephengold.joltjni.TempAllocatorMalloc;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import dev.talus.Editor;
import dev.talus.Snapshot;
import dev.talus.World;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A real physics system that follows a world. Positions are Talus's. */
final class Physics implements AutoCloseable {
  static final int MOVING = 0;
  static final int STATIC = 1;
  static final float RADIUS = 0.5f;

  private static boolean loaded;

  /** The distance is NaN for a miss. */
  record RayHit(double distance, int body) {}

  final PhysicsSystem system;
  final BodyInterface bodies;
  final JoltWorld ground;
  private final TempAllocatorMalloc allocator;
  private final JobSystemSingleThreaded jobs;

  Physics() {
    this(JoltOptions.defaults(), 1000);
  }

  Physics(JoltOptions options, int maxBodies) {
    load();
    system = new PhysicsSystem();
    var trees = new MapObj2Bp(2, 2).add(MOVING, 0).add(STATIC, 1);
    var pairs = new ObjVsObjFilter(2).disablePair(STATIC, STATIC);
    system.init(maxBodies, 0, 256, 256, trees, new ObjVsBpFilter(2, 2), pairs);
    bodies = system.getBodyInterface();
    allocator = new TempAllocatorMalloc();
    jobs = new JobSystemSingleThreaded(Jolt.cMaxPhysicsJobs);
    ground = JoltWorld.create(system, STATIC, options);
  }

  @SuppressWarnings("restricted") // Jolt is a native library.
  private static synchronized void load() {
    assumeTrue(
        System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64"),
        "the tests have Jolt's native library only for Linux on x86-64");
    if (loaded) {
      return;
    }
    try (InputStream in =
        Jolt.class.getResourceAsStream("/linux/x86-64/com/github/stephengold/libjoltjni.so")) {
      Path library = Files.createTempFile("joltjni", ".so");
      Files.copy(in, library, StandardCopyOption.REPLACE_EXISTING);
      System.load(library.toString());
      Files.delete(library);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Jolt.registerDefaultAllocator();
    Jolt.newFactory();
    Jolt.registerTypes();
    loaded = true;
  }

  void follow(World world) {
    try (Snapshot now = world.snapshot()) {
      ground.update(now);
    }
  }

  void edit(World world, Editor<RuntimeException> editor) {
    world.publish(editor);
    follow(world);
  }

  /** Along a whole vector. */
  RayHit cast(double x, double y, double z, double dx, double dy, double dz) {
    try (var ray = new RRayCast(ground.toJolt(x, y, z), new Vec3(dx, dz, -dy));
        var result = new RayCastResult()) {
      return system.getNarrowPhaseQuery().castRay(ray, result)
          ? new RayHit(
              result.getFraction() * Math.sqrt(dx * dx + dy * dy + dz * dz), result.getBodyId())
          : new RayHit(Double.NaN, Jolt.cInvalidBodyId);
    }
  }

  /** Straight down from 500 m. */
  RayHit down(double x, double y) {
    return cast(x, y, 500, 0, 0, -1000);
  }

  double height(double x, double y) {
    return 500 - down(x, y).distance;
  }

  /** The address of the shape that is on top at a position. */
  long shapeAt(double x, double y) {
    try (var shape = bodies.getShape(down(x, y).body)) {
      return shape.targetVa();
    }
  }

  int ball(double x, double y, double z) {
    try (var settings =
        new BodyCreationSettings(
            new SphereShape(RADIUS),
            ground.toJolt(x, y, z),
            new Quat(),
            EMotionType.Dynamic,
            MOVING)) {
      return bodies.createAndAddBody(settings.setAngularDamping(2), EActivation.Activate);
    }
  }

  double[] position(int body) {
    return ground.toTalus(bodies.getPosition(body));
  }

  void step(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
      system.update(1 / 60f, 1, allocator, jobs);
    }
  }

  @Override
  public void close() {
    ground.close();
    system.close();
    jobs.close();
    allocator.close();
  }
}
