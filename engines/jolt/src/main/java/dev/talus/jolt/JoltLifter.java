package dev.talus.jolt;

import com.github.stephengold.joltjni.AaBox;
import com.github.stephengold.joltjni.AllHitCollideShapeBodyCollector;
import com.github.stephengold.joltjni.BodyInterface;
import com.github.stephengold.joltjni.BodyLockRead;
import com.github.stephengold.joltjni.PhysicsSystem;
import com.github.stephengold.joltjni.RRayCast;
import com.github.stephengold.joltjni.RVec3;
import com.github.stephengold.joltjni.RayCastResult;
import com.github.stephengold.joltjni.TransformedShape;
import com.github.stephengold.joltjni.Vec3;
import com.github.stephengold.joltjni.enumerate.EActivation;
import com.github.stephengold.joltjni.enumerate.EMotionType;
import dev.talus.Box;
import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Lifts the dynamic bodies that rising ground reaches, which would otherwise fall out of the world.
 * Each keeps its height above the ground, so a stack stays a stack.
 */
final class JoltLifter {
  /** Metres. Jolt itself lets bodies sink in this far. */
  private static final double LEAST_RISE = 0.02;

  private static final float RAY_LENGTH = 2 * Origin.REACH;

  private record Rider(int body, Box bounds) {}

  private final PhysicsSystem system;
  private final BodyInterface bodies;
  private final Origin origin;

  /** Tiles overlap, and a body must rise only once in an update. */
  private final Set<Integer> lifted = new HashSet<>();

  JoltLifter(PhysicsSystem system, Origin origin) {
    this.system = system;
    this.origin = origin;
    bodies = system.getBodyInterface();
  }

  /** Call it while the tile's body still has its old shape. */
  void liftFrom(int tile, Box column, Snapshot now) {
    List<Box> swept = new ArrayList<>();
    for (Rider rider : ridersOf(tile, column)) {
      Box box = rider.bounds;
      double x = (box.minX() + box.maxX()) / 2;
      double y = (box.minY() + box.maxY()) / 2;
      double ground = now.height(x, y);
      if (ground > box.minZ() || swept.stream().anyMatch(box::intersects)) {
        // It is NaN for a body that was underground already, as in a tunnel.
        double rise = ground - heightBelow(tile, x, y, box.maxZ());
        if (rise > LEAST_RISE && lifted.add(rider.body)) {
          RVec3 at = bodies.getPosition(rider.body);
          bodies.setPosition(
              rider.body, new RVec3(at.xx(), at.yy() + rise, at.zz()), EActivation.Activate);
          swept.add(
              new Box(
                  box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ() + rise));
        }
      }
    }
  }

  void endUpdate() {
    lifted.clear();
  }

  /** The dynamic bodies in a column that can collide with a tile, from the lowest up. */
  private List<Rider> ridersOf(int tile, Box column) {
    int layer = bodies.getObjectLayer(tile);
    try (AaBox around = origin.toJolt(column);
        var found = new AllHitCollideShapeBodyCollector();
        var trees = system.getDefaultBroadPhaseLayerFilter(layer);
        var layers = system.getDefaultLayerFilter(layer)) {
      system.getBroadPhaseQuery().collideAaBox(around, found, trees, layers);
      return Arrays.stream(found.getHits())
          .filter(body -> bodies.getMotionType(body) == EMotionType.Dynamic)
          .mapToObj(body -> new Rider(body, bounds(body)))
          .sorted(Comparator.comparingDouble(rider -> rider.bounds.minZ()))
          .toList();
    }
  }

  private Box bounds(int body) {
    try (TransformedShape shape = shapeOf(body);
        AaBox box = shape.getWorldSpaceBounds()) {
      return origin.toTalus(box);
    }
  }

  /** NaN if the tile has no ground below the point. */
  private double heightBelow(int tile, double x, double y, double z) {
    try (TransformedShape shape = shapeOf(tile);
        var ray = new RRayCast(origin.toJolt(x, y, z), new Vec3(0, -RAY_LENGTH, 0));
        var hit = new RayCastResult()) {
      return shape.castRay(ray, hit) ? z - hit.getFraction() * RAY_LENGTH : Double.NaN;
    }
  }

  private TransformedShape shapeOf(int body) {
    try (var lock = new BodyLockRead(system.getBodyLockInterfaceNoLock(), body)) {
      return lock.getBody().getTransformedShape();
    }
  }
}
