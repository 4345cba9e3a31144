package dev.talus.jme;

import com.jme3.bounding.BoundingBox;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.objects.PhysicsBody;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import dev.talus.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Consumer;

/**
 * Keeps a static body in a Minie physics space for each of some {@link CollisionMeshes}. It wakes
 * the bodies that sleep near a change, and lifts those that raised ground would bury. A body's user
 * object is its geometry.
 *
 * <p>Of the public classes, this alone needs Minie on the class path. The space must not be stepped
 * or queried during an update.
 */
public final class MinieBodies implements CollisionMeshes.Listener {
  /** Metres. With Minie's default, everything would rest 4 cm above the ground. */
  private static final float MARGIN = 0.001f;

  /** Metres from a change within which a body may have rested on what was there. */
  private static final float NEAR = 0.1f;

  private final PhysicsSpace space;
  private final Consumer<PhysicsRigidBody> setUp;
  private final MinieLifter lifter;
  private final Map<Geometry, PhysicsRigidBody> bodies = new HashMap<>();

  /** Each mesh's latest shape, which its placements share while they have the same scale. */
  private final Map<Mesh, MeshCollisionShape> shapes = new WeakHashMap<>();

  private final List<BoundingBox> disturbed = new ArrayList<>();

  /** With Minie's default friction, restitution and collision groups. */
  public MinieBodies(PhysicsSpace space) {
    this(space, _ -> {});
  }

  /** With a call for each new body before it is added, such as one that sets its friction. */
  public MinieBodies(PhysicsSpace space, Consumer<PhysicsRigidBody> setUp) {
    this.space = space;
    this.setUp = setUp;
    lifter = new MinieLifter(space);
  }

  @Override
  public void added(Geometry geometry) {
    PhysicsRigidBody body = new PhysicsRigidBody(shapeOf(geometry), PhysicsBody.massForStatic);
    body.setUserObject(geometry);
    setUp.accept(body);
    enter(body, geometry);
    bodies.put(geometry, body);
    if (isTile(geometry)) {
      lifter.tileEntered(body);
    }
  }

  private static boolean isTile(Geometry geometry) {
    return Objects.equals(geometry.getUserData(WorldNode.PLACEMENT), Placement.NONE);
  }

  private MeshCollisionShape shapeOf(Geometry geometry) {
    Vector3f scale = geometry.getLocalScale();
    MeshCollisionShape shape = shapes.get(geometry.getMesh());
    if (shape == null || !shape.getScale(null).equals(scale)) {
      shape = new MeshCollisionShape(geometry.getMesh());
      shape.setMargin(MARGIN);
      shape.setScale(scale);
      shapes.put(geometry.getMesh(), shape);
    }
    return shape;
  }

  @Override
  public void removed(Geometry geometry) {
    PhysicsRigidBody body = Objects.requireNonNull(bodies.remove(geometry));
    if (isTile(geometry)) {
      lifter.tileLeaves(body);
    }
    leave(body);
  }

  /** A body that stayed in the space would be looked for in its old place until the next step. */
  @Override
  public void moved(Geometry geometry) {
    PhysicsRigidBody body = Objects.requireNonNull(bodies.get(geometry));
    leave(body);
    enter(body, geometry);
  }

  private void enter(PhysicsRigidBody body, Geometry geometry) {
    body.setPhysicsLocation(geometry.getLocalTranslation());
    body.setPhysicsRotation(geometry.getLocalRotation());
    space.addCollisionObject(body);
    disturbed.add(body.boundingBox(null));
  }

  private void leave(PhysicsRigidBody body) {
    disturbed.add(body.boundingBox(null));
    space.removeCollisionObject(body);
  }

  /** Bullet would let a body sleep on in mid-air. */
  @Override
  public void finished() {
    for (PhysicsRigidBody body : space.getRigidBodyList()) {
      if (body.isDynamic() && !body.isActive()) {
        BoundingBox near = body.boundingBox(null);
        near.setXExtent(near.getXExtent() + NEAR);
        near.setYExtent(near.getYExtent() + NEAR);
        near.setZExtent(near.getZExtent() + NEAR);
        if (disturbed.stream().anyMatch(near::intersectsBoundingBox)) {
          body.activate();
        }
      }
    }
    disturbed.clear();
    lifter.endUpdate();
  }
}
