package dev.talus.jme;

import com.jme3.scene.Spatial;
import dev.talus.Box;
import dev.talus.Changes;
import dev.talus.Mesh;
import dev.talus.Movers;
import dev.talus.Placement;
import dev.talus.Snapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a spatial for each placement and mover round a centre.
 *
 * @param <M> what a mesh is converted to, once for all its placements
 * @param <S> what stands for one placement
 */
abstract class TownWindow<M, S extends Spatial> implements ChangeFeed.Follower {
  /** Metres that the centre may always move before the town is searched again. */
  private static final double LEAST_SLACK = 8;

  /** Changes, beyond one for each placement held, that are cheaper to look up than a search. */
  private static final int FEW = 64;

  private record Key(Mesh mesh, boolean mirrored) {}

  private final class Model {
    final Key key;
    final BufferPool.Loan loan = pool.borrow();
    final double[] centre;
    final M converted;
    int users;

    Model(Key key) {
      this.key = key;
      CentredMesh mesh = CentredMesh.of(key.mesh, key.mirrored);
      centre = mesh.centre;
      converted = convert(mesh, loan);
    }
  }

  /** A placement that is held. */
  final class Item {
    final S spatial;
    private final Model model;
    private Placement placement;

    private Item(S spatial, Model model, Placement placement) {
      this.spatial = spatial;
      this.model = model;
      this.placement = placement;
    }

    Mesh mesh() {
      return model.key.mesh;
    }
  }

  final JmeView view;
  private final BufferPool pool;
  private final double slack;
  private final Map<Key, Model> models = new HashMap<>();
  private final Map<Long, Item> items = new HashMap<>();
  private final SequencedSet<Long> due = new LinkedHashSet<>();
  private long[] movers = {};

  /** What was last searched, or null if a search is due. */
  private @Nullable Box box;

  private double searchedX;
  private double searchedY;

  TownWindow(JmeView view, BufferPool pool) {
    this.view = view;
    this.pool = pool;
    slack = Math.max(LEAST_SLACK, view.distance / 8);
  }

  abstract M convert(CentredMesh mesh, BufferPool.Loan loan);

  abstract S instantiate(M converted);

  abstract void added(S spatial);

  /** Only its position or rotation, or its name, has changed. */
  void moved(S spatial) {}

  abstract void removed(S spatial);

  final @Nullable Item item(long id) {
    return items.get(id);
  }

  @Override
  public final void startAfresh() {
    box = null;
  }

  @Override
  public final void note(Changes changes) {
    if (!changes.townChanged()) {
      return;
    }
    long[] removed = changes.removedAmong(items.keySet());
    for (long[] ids : List.of(removed, changes.moved(), changes.placed())) {
      if (ids.length > items.size() + FEW) {
        box = null;
      } else {
        makeDue(ids);
      }
    }
  }

  private void makeDue(long[] ids) {
    for (long id : ids) {
      due.add(id);
    }
  }

  @Override
  public final void refresh(Snapshot now, double x, double y) {
    Box known = box;
    boolean near = Math.abs(x - searchedX) <= slack && Math.abs(y - searchedY) <= slack;
    Box held = known != null && near ? known : search(now, x, y);
    // No list of changes has the movers.
    makeDue(movers);
    movers = now.moversIn(held);
    makeDue(movers);
    while (!due.isEmpty()) {
      long id = due.getFirst();
      Placement placement = now.placement(id).orElse(null);
      boolean inside =
          Movers.isMover(id)
              ? Arrays.binarySearch(movers, id) >= 0
              : placement != null && placement.bounds().intersects(held);
      set(id, inside ? placement : null);
      due.removeFirst();
    }
  }

  private Box search(Snapshot now, double x, double y) {
    box = null;
    double reach = view.distance + slack;
    Box next = Box.of(x - reach, y - reach, x + reach, y + reach);
    Map<Long, Placement> found = now.placementsIn(next);
    movers = found.keySet().stream().mapToLong(id -> id).filter(Movers::isMover).toArray();
    for (long id : List.copyOf(items.keySet())) {
      if (!found.containsKey(id)) {
        set(id, null);
      }
    }
    found.forEach(this::set);
    due.clear();
    searchedX = x;
    searchedY = y;
    box = next;
    return next;
  }

  private void set(long id, @Nullable Placement placement) {
    Item old = items.get(id);
    if (placement == null
        || (placement.layers() & view.layers) == 0
        || placement.mesh().triangleCount() == 0) {
      remove(id, null);
    } else if (old == null
        || !old.mesh().equals(placement.mesh())
        || !Arrays.equals(old.placement.scales(), placement.scales())) {
      Key key = new Key(placement.mesh(), CentredMesh.isMirrored(placement));
      Model model = models.computeIfAbsent(key, Model::new);
      Item item = new Item(instantiate(model.converted), model, placement);
      item.spatial.setUserData(WorldNode.PLACEMENT, id);
      pose(item, placement);
      remove(id, key);
      added(item.spatial);
      model.users++;
      items.put(id, item);
    } else if (!old.placement.equals(placement)) {
      pose(old, placement);
      moved(old.spatial);
      old.placement = placement;
    }
  }

  private void pose(Item item, Placement placement) {
    item.spatial.setName(placement.name());
    item.spatial.setLocalTransform(CentredMesh.transform(item.model.centre, placement, view));
  }

  /** Removes any item with an id, and its model if that has no users left and is not to be kept. */
  private void remove(long id, @Nullable Key kept) {
    Item item = items.get(id);
    if (item == null) {
      return;
    }
    removed(item.spatial);
    items.remove(id);
    if (--item.model.users == 0 && !item.model.key.equals(kept)) {
      models.remove(item.model.key);
      item.model.loan.giveBack();
    }
  }

  @Override
  public final void close() {
    List.copyOf(items.keySet()).forEach(id -> remove(id, null));
    models.clear();
  }
}
