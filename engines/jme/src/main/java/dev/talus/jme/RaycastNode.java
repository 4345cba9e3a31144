package dev.talus.jme;

import com.jme3.bounding.BoundingBox;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.export.JmeExporter;
import com.jme3.math.Ray;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.util.clone.Cloner;
import dev.talus.Hit;
import dev.talus.Rays;
import dev.talus.Snapshot;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node whose children show a part of a world, and which asks Talus where a ray meets them. */
final class RaycastNode extends Node {
  /** Metres. A ray that starts within 1 mm of a surface may hit it again. */
  private static final double PAST_HIT = 0.002;

  /** Finds the child that shows a hit. */
  interface Finder {
    @Nullable Pick find(Snapshot now, Hit hit);
  }

  private final Supplier<Snapshot> snapshots;
  private final JmeView view;
  private final Finder finder;
  private final Hit hit = new Hit();

  RaycastNode(
      String name, Supplier<Snapshot> snapshots, JmeView view, Rays.Target target, Finder finder) {
    super(name);
    this.snapshots = snapshots;
    this.view = view;
    this.finder = finder;
    hit.setTarget(target);
    hit.setLayers(view.layers);
  }

  @Override
  public int collideWith(Collidable other, CollisionResults results) {
    if (!(other instanceof Ray ray)) {
      return super.collideWith(other, results);
    }
    if (getQuantity() == 0) {
      return 0;
    }
    Vector3f start = worldToLocal(ray.origin, null);
    Transform toWorld = getWorldTransform();
    Vector3f direction =
        toWorld.getRotation().inverse().mult(ray.direction).divideLocal(toWorld.getScale());
    double range = Math.min(ray.limit, reach(ray.origin) / ray.direction.length());
    Pick pick;
    try (Snapshot now = snapshots.get()) {
      pick = firstShown(now, view.toTalus(start), direction, range * direction.length());
    }
    if (pick == null) {
      return 0;
    }
    Vector3f point = localToWorld(view.toJme(hit.x(), hit.y(), hit.z()), null);
    Vector3f normal = new Vector3f(hit.normalX(), hit.normalZ(), -hit.normalY());
    pick.setContactPoint(point);
    pick.setContactNormal(
        toWorld.getRotation().mult(normal.divideLocal(toWorld.getScale())).normalizeLocal());
    pick.setDistance(point.distance(ray.origin));
    results.addCollision(pick);
    return 1;
  }

  /** A distance beyond which nothing is shown, so that a miss does not cross the whole world. */
  private double reach(Vector3f from) {
    return getWorldBound() instanceof BoundingBox box
        ? 2 * (box.distanceTo(from) + box.getExtent(null).length())
        : Double.POSITIVE_INFINITY;
  }

  /** Passes through what is out of view, or has come since the last update. */
  private @Nullable Pick firstShown(Snapshot now, double[] from, Vector3f direction, double range) {
    double length = direction.length();
    double dx = direction.x / length;
    double dy = -direction.z / length;
    double dz = direction.y / length;
    double gone = 0;
    double step = PAST_HIT;
    while (gone <= range
        && now.cast(
            from[0] + gone * dx,
            from[1] + gone * dy,
            from[2] + gone * dz,
            dx,
            dy,
            dz,
            range - gone,
            hit)) {
      Pick pick = finder.find(now, hit);
      if (pick != null) {
        return pick;
      }
      // A grazing ray stays that near to the surface for a long way.
      step = hit.distance() < PAST_HIT ? 2 * step : PAST_HIT;
      gone += hit.distance() + step;
    }
    return null;
  }

  @Override
  public void cloneFields(Cloner cloner, Object original) {
    throw new UnsupportedOperationException("a node that follows a world cannot be cloned");
  }

  @Override
  public void write(JmeExporter exporter) {
    throw new UnsupportedOperationException("a node that follows a world cannot be saved");
  }
}
