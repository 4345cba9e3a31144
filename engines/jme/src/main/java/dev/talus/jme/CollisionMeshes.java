package dev.talus.jme;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Detail;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.HashMap;
import java.util.Map;

/**
 * The exact triangles round a point, for a physics engine such as Minie. They come as geometries
 * that are in no scene and have no material: one for each tile of 32 x 32 cells, and one for each
 * placement and mover. Scales are positive, and placements of one mesh share the engine's mesh.
 * {@link WorldNode#PLACEMENT} gives a geometry's id, which is {@link Placement#NONE} for a tile.
 *
 * <p>It needs no {@link WorldNode}, so a server can use it alone. It pins no revision between
 * calls, and is for one thread at a time.
 */
public final class CollisionMeshes implements AutoCloseable {
  /** A physics engine indexes a tile again for each edit, and a page has 16 times the triangles. */
  private static final int TILE_CELLS = 32;

  private static final int MAX_PAGES = 4096;
  private static final Detail EXACT = Detail.within(0).withMaterials(false);

  /**
   * Makes bodies follow, as {@link MinieBodies} does. If a method throws, the next update takes up
   * the work again.
   */
  public interface Listener {
    /** A geometry has come into range or into being, or replaces one that was just removed. */
    void added(Geometry geometry);

    /** A geometry has gone. After this call its mesh may be emptied. */
    void removed(Geometry geometry);

    /**
     * A geometry has the same mesh and scale, and perhaps another translation or rotation. By
     * default it is removed and added again.
     */
    default void moved(Geometry geometry) {
      removed(geometry);
      added(geometry);
    }

    /** Ends an update, or the closing, in which any of the other methods was called. */
    default void finished() {}
  }

  private final JmeView view;
  private final Listener listener;
  private final BufferPool pool = new BufferPool();
  private final ChangeFeed feed;
  private boolean changed;

  /** Has no meshes until its first update. The view's detail and texture size do not count. */
  public CollisionMeshes(JmeView view, Listener listener) {
    this.view = view;
    this.listener = listener;
    feed = new ChangeFeed(new Tiles(), new Placements());
  }

  /**
   * Tells the listener what edits, movers or the centre's move have changed. The snapshot may be an
   * older one, or of another world.
   *
   * @param centre in the coordinates of {@link JmeView#toJme}, which the geometries have too
   * @throws IllegalArgumentException if the centre is over 1,000 km from the view's origin, or the
   *     view's distance takes in over 4,096 pages
   * @throws IllegalStateException if this or the snapshot is closed
   */
  public void update(Snapshot now, Vector3f centre) {
    feed.update(now, view.centre(centre));
    finish();
  }

  /** Removes every geometry through the listener. Closing again does nothing. */
  @Override
  public void close() {
    feed.close();
    pool.clear();
    finish();
  }

  private void finish() {
    if (changed) {
      listener.finished();
      changed = false;
    }
  }

  private Listener tell() {
    changed = true;
    return listener;
  }

  private static Mesh mesh(float[] positions, int[] triangles, BufferPool.Loan loan) {
    Mesh mesh = loan.mesh(triangles, loan.floats(VertexBuffer.Type.Position, 3, positions));
    mesh.updateBound();
    return mesh;
  }

  private record Tile(Geometry geometry, BufferPool.Loan loan) {}

  private final class Tiles extends TileWindow {
    private final Map<Area, Tile> tiles = new HashMap<>();

    Tiles() {
      super(CollisionMeshes.this.view, TILE_CELLS, MAX_PAGES);
    }

    @Override
    public void note(Changes changes) {
      for (Changes.Patch patch : changes.patches()) {
        if (patch.heightsChanged() || patch.holesChanged()) {
          invalidate(tileOf(patch.area().i(), patch.area().j()));
        }
      }
    }

    @Override
    void build(Snapshot now, Area area) {
      dev.talus.Mesh exact = Rim.meshWithRim(now, area, EXACT);
      drop(area);
      if (exact.triangleCount() > 0) {
        BufferPool.Loan loan = pool.borrow();
        Mesh mesh = mesh(view.toJme(exact.vertices()), exact.triangles(), loan);
        Geometry geometry = new Geometry("tile " + area.i() + ", " + area.j(), mesh);
        geometry.setUserData(WorldNode.PLACEMENT, Placement.NONE);
        tell().added(geometry);
        tiles.put(area, new Tile(geometry, loan));
      }
    }

    @Override
    void drop(Area area) {
      Tile tile = tiles.get(area);
      if (tile != null) {
        tell().removed(tile.geometry);
        tiles.remove(area);
        tile.loan.giveBack();
      }
    }
  }

  private final class Placements extends TownWindow<Mesh, Geometry> {
    Placements() {
      super(CollisionMeshes.this.view, pool);
    }

    @Override
    Mesh convert(CentredMesh centred, BufferPool.Loan loan) {
      return mesh(centred.positions, centred.triangles, loan);
    }

    @Override
    Geometry instantiate(Mesh mesh) {
      return new Geometry("", mesh);
    }

    @Override
    void added(Geometry geometry) {
      tell().added(geometry);
    }

    @Override
    void moved(Geometry geometry) {
      tell().moved(geometry);
    }

    @Override
    void removed(Geometry geometry) {
      tell().removed(geometry);
    }
  }
}
