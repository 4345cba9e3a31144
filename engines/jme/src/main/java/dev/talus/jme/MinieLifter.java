package dev.talus.jme;

import com.jme3.bounding.BoundingBox;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the dynamic bodies that rising ground reaches, which would otherwise fall out of the world.
 * Each keeps its height above the ground, so a stack stays a stack.
 */
final class MinieLifter {
  /** Metres. Bullet itself pushes a body out of less. */
  private static final float LEAST_RISE = 0.02f;

  private record Rider(PhysicsRigidBody body, BoundingBox bounds) {
    float bottom() {
      return bounds.getCenter().y - bounds.getYExtent();
    }
  }

  private final PhysicsSpace space;

  /** The ground that was under each body whose tile has gone. */
  private final Map<Rider, Float> oldGround = new LinkedHashMap<>();

  /** From the lowest up, or null until an update needs them. */
  private @Nullable List<Rider> riders;

  MinieLifter(PhysicsSpace space) {
    this.space = space;
  }

  /** Call it while the tile is still in the space. */
  void tileLeaves(PhysicsRigidBody tile) {
    if (riders == null) {
      riders =
          space.getRigidBodyList().stream()
              .filter(PhysicsRigidBody::isDynamic)
              .map(body -> new Rider(body, body.boundingBox(null)))
              .sorted(Comparator.comparingDouble(Rider::bottom))
              .toList();
    }
    oldGround.clear();
    BoundingBox tileBounds = tile.boundingBox(null);
    for (Rider rider : riders) {
      float ground = height(tile, tileBounds, rider);
      // Otherwise it was underground already, as in a tunnel.
      if (ground < rider.bounds.getMax(null).y) {
        oldGround.put(rider, ground);
      }
    }
  }

  /** A tile that replaces another enters straight after that has left. */
  void tileEntered(PhysicsRigidBody tile) {
    BoundingBox tileBounds = tile.boundingBox(null);
    List<BoundingBox> swept = new ArrayList<>();
    oldGround.forEach(
        (rider, before) -> {
          float ground = height(tile, tileBounds, rider);
          float rise = ground - before;
          if (rise > LEAST_RISE
              && (ground > rider.bottom()
                  || swept.stream().anyMatch(rider.bounds::intersectsBoundingBox))) {
            // A body on the seam of two tiles rises once, since its place is known from before.
            float done = rider.body.boundingBox(null).getCenter().y - rider.bounds.getCenter().y;
            rider.body.setPhysicsLocation(
                rider.body.getPhysicsLocation(null).addLocal(0, rise - done, 0));
            rider.body.activate();
            swept.add(
                new BoundingBox(
                    rider.bounds.getMin(null), rider.bounds.getMax(null).addLocal(0, rise, 0)));
          }
        });
    oldGround.clear();
  }

  void endUpdate() {
    riders = null;
    oldGround.clear();
  }

  /** A tile's height at the middle of a body. NaN if it has no ground there for that body. */
  private float height(PhysicsRigidBody tile, BoundingBox tileBounds, Rider rider) {
    Vector3f middle = rider.bounds.getCenter().clone().setY(tileBounds.getCenter().y);
    if (tileBounds.intersects(middle) && collide(tile, rider.body)) {
      float reach = tileBounds.getYExtent() + 1;
      for (PhysicsRayTestResult hit :
          space.rayTestRaw(middle.add(0, reach, 0), middle.add(0, -reach, 0))) {
        if (hit.getCollisionObject().equals(tile)) {
          return middle.y + reach * (1 - 2 * hit.getHitFraction());
        }
      }
    }
    return Float.NaN;
  }

  private static boolean collide(PhysicsRigidBody a, PhysicsRigidBody b) {
    return (a.getCollideWithGroups() & b.getCollisionGroup()) != 0
        || (b.getCollideWithGroups() & a.getCollisionGroup()) != 0;
  }
}
