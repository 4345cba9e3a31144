package dev.talus.jme;

import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.talus.Snapshot;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows the terrain, the town and the movers round a camera, and follows their changes.
 *
 * {@snippet :
 * WorldNode node = new WorldNode(world::snapshot, JmeView.within(1000), _ -> grass);
 * rootNode.attachChild(node);
 *
 * // In each frame:
 * try (Snapshot now = world.snapshot()) {
 *   node.update(now, cam.getLocation());
 * }
 * }
 *
 * <p>A ray that is collided with this node, or with a parent of it, gets a {@link Pick} for its
 * first hit on the terrain and one for its first on the town. Only what is shown can be picked.
 * Other collidables meet the drawn triangles, as in any node.
 *
 * <p>The node may be moved, rotated, and scaled alike in all directions. It cannot be cloned or
 * saved. It pins no revision between calls, and is for one thread at a time.
 */
public final class WorldNode extends Node implements AutoCloseable {
  /** The key of the user data, a {@code Long}, in which a spatial has its placement's id. */
  public static final String PLACEMENT = "placement";

  private final JmeView view;
  private final BufferPool pool = new BufferPool();
  private final ShownTerrain terrain;
  private final ShownTown town;
  private final ChangeFeed feed;

  /** A node whose terrain and town get the same materials. */
  public WorldNode(Supplier<Snapshot> snapshots, JmeView view, IntFunction<Material> materials) {
    this(snapshots, view, materials, materials);
  }

  /**
   * A node that is empty until its first update.
   *
   * @param snapshots takes a new snapshot for a pick, which then closes it: {@code world::snapshot}
   * @param terrainMaterials gives the engine's material for one of Talus's. It is asked for each
   *     new geometry, so it should hand out the same objects again
   * @param townMaterials likewise for placements and movers
   */
  public WorldNode(
      Supplier<Snapshot> snapshots,
      JmeView view,
      IntFunction<Material> terrainMaterials,
      IntFunction<Material> townMaterials) {
    super("Talus world");
    this.view = view;
    terrain = new ShownTerrain(snapshots, view, terrainMaterials, pool);
    town = new ShownTown(snapshots, view, townMaterials, pool);
    feed = new ChangeFeed(terrain, town);
    attachChild(terrain.node);
    attachChild(town.node);
  }

  /**
   * Shows a snapshot, and builds only what edits or the camera's move have outdated. The snapshot
   * may be an older one, or of another world. If this throws, the next call does what was left.
   *
   * <p>A geometry that is taken out of the scene has an empty mesh from then on.
   *
   * @param camera its position in the scene's world coordinates
   * @throws IllegalArgumentException if the camera is over 1,000 km from the view's origin, or the
   *     view's distance takes in over 16,384 pages
   * @throws IllegalStateException if the node or the snapshot is closed
   */
  public void update(Snapshot now, Vector3f camera) {
    feed.update(now, view.centre(worldToLocal(camera, null)));
  }

  /** The child that holds the pages. Use it to pick only the terrain, or to set its shadow mode. */
  public Node terrain() {
    return terrain.node;
  }

  /** Likewise, the child that holds the placements and movers. */
  public Node town() {
    return town.node;
  }

  /** The node that shows a placement or a mover, or null if it is not in view. */
  public @Nullable Node placement(long id) {
    TownWindow<MaterialParts, Node>.Item item = town.item(id);
    return item == null ? null : item.spatial;
  }

  /** Empties the node, and lets go of its pages and buffers. Closing again does nothing. */
  @Override
  public void close() {
    feed.close();
    pool.clear();
  }
}
