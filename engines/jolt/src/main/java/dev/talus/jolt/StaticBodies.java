package dev.talus.jolt;

import com.github.stephengold.joltjni.AaBox;
import com.github.stephengold.joltjni.BodyCreationSettings;
import com.github.stephengold.joltjni.BodyInterface;
import com.github.stephengold.joltjni.BroadPhaseLayerFilter;
import com.github.stephengold.joltjni.ObjectLayerFilter;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.Quat;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import com.github.stephengold.joltjni.readonly.ConstShape;
import dev.talus.Box;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Adds, changes and removes static bodies, and afterwards wakes what slept near them. */
final class StaticBodies {
  /** A body may sleep this many metres from what holds it up. */
  private static final float WAKE_MARGIN = 0.1f;

  private static final int FEW_BODIES = 64;

  private final PhysicsSystem system;
  private final BodyInterface bodies;
  private final int objectLayer;
  private final Origin origin;
  private final List<Box> disturbed = new ArrayList<>();
  private int addedSinceOptimizing;

  StaticBodies(PhysicsSystem system, int objectLayer, Origin origin) {
    this.system = system;
    this.objectLayer = objectLayer;
    this.origin = origin;
    bodies = system.getBodyInterface();
  }

  /** Refuses unless the system can take so many more bodies. */
  void requireRoom(int count, String what) {
    if (count > system.getMaxBodies() - system.getNumBodies()) {
      throw new IllegalStateException(
          ("the physics system holds %s of at most %s bodies, and needs %s more for %s: give"
                  + " PhysicsSystem.init a larger maximum, or JoltWorld.setRegion a smaller region")
              .formatted(system.getNumBodies(), system.getMaxBodies(), count, what));
    }
  }

  /** The body takes a reference of its own to the shape. */
  int add(ConstShape shape, RVec3 position, Quat rotation, Consumer<BodyCreationSettings> step) {
    try (var settings =
        new BodyCreationSettings(shape, position, rotation, EMotionType.Static, objectLayer)) {
      step.accept(settings);
      addedSinceOptimizing++;
      return bodies.createAndAddBody(settings, EActivation.DontActivate);
    }
  }

  void reshape(int body, ConstShape shape) {
    bodies.setShape(body, shape, false, EActivation.DontActivate);
  }

  void move(int body, RVec3 position, Quat rotation) {
    bodies.setPositionAndRotation(body, position, rotation, EActivation.DontActivate);
  }

  void remove(int body) {
    bodies.removeBody(body);
    bodies.destroyBody(body);
  }

  /** Notes a box of the world for {@link #settle}. Jolt wakes nothing for a static body. */
  void disturb(Box box) {
    disturbed.add(box);
  }

  /** Ends a round of changes. */
  void settle() {
    // Bodies that are added one by one form a chain until the next step, and queries crawl along
    // it. Optimizing costs as much as all the bodies, so it waits for a share of them.
    if (addedSinceOptimizing >= Math.max(FEW_BODIES, system.getNumBodies() / 8)) {
      system.optimizeBroadPhase();
      addedSinceOptimizing = 0;
    }
    try (var anyTree = new BroadPhaseLayerFilter();
        var anyLayer = new ObjectLayerFilter()) {
      for (Box box : disturbed) {
        try (AaBox around = origin.toJolt(box)) {
          around.expandBy(Vec3.sReplicate(WAKE_MARGIN));
          bodies.activateBodiesInAaBox(around, anyTree, anyLayer);
        }
      }
    }
    disturbed.clear();
  }
}
