package dev.talus.internal.town;

import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A town that an edit is changing. It holds only the changes. */
public final class TownDraft {
  private final Town base;
  private final long revision;

  /** By id; empty for a removal. */
  private final SortedMap<Long, Optional<PlacedMesh>> changes = new TreeMap<>();

  /** Those that {@link #view} does not have yet. */
  private final SortedMap<Long, Optional<PlacedMesh>> unseen = new TreeMap<>();

  private Town view;
  private long nextId;

  /** The revision is the one that the edit will make. */
  public TownDraft(Town base, long revision) {
    this.base = base;
    this.revision = revision;
    view = base;
    nextId = base.nextId();
  }

  public long place(PlacedMesh placed) {
    long id = nextId;
    put(id, placed);
    return id;
  }

  public void move(long id, PlacedMesh placed) {
    requireKnown(id);
    put(id, placed);
  }

  public void remove(long id) {
    requireKnown(id);
    change(id, Optional.empty());
  }

  /** Adds or replaces the placement with an id that another world gave it. */
  public void put(long id, PlacedMesh placed) {
    requireUsable(id);
    placed.requireWithinLimits();
    nextId = Math.max(nextId, id + 1);
    // The town's own source may have its index already.
    change(id, Optional.of(base.inUse(placed.mesh()).map(placed::with).orElse(placed)));
  }

  /** Gives out only greater ids from now on. */
  public void reserveIds(long last) {
    if (last >= nextId) {
      requireUsable(last);
      nextId = last + 1;
      // Only a table stores the next id. No cursor is told of this removal, since none saw the id.
      change(last, Optional.empty());
    }
  }

  private static void requireUsable(long id) {
    if (id < 1 || MoverTable.isMover(id)) {
      throw new IllegalArgumentException("a placement cannot have the id " + id);
    }
  }

  private void change(long id, Optional<PlacedMesh> placed) {
    changes.put(id, placed);
    unseen.put(id, placed);
  }

  private void requireKnown(long id) {
    if (changes.containsKey(id) ? changes.get(id).isEmpty() : base.history(id) == null) {
      throw new IllegalArgumentException("there is no placement " + id);
    }
  }

  /** The town as the edit has changed it so far. */
  public Town view() {
    if (!unseen.isEmpty()) {
      view = view.changedBy(table(unseen), nextId);
      unseen.clear();
    }
    return view;
  }

  public long revision() {
    return revision;
  }

  public boolean isChanged() {
    return !changes.isEmpty();
  }

  /** The meshes of the base that lose a placement, or keep it in another pose. */
  public Stream<MeshSource> meshesTouched() {
    return changes.keySet().stream()
        .map(base::get)
        .filter(Objects::nonNull)
        .map(PlacedMesh::mesh)
        .distinct();
  }

  /** The town to commit, in which only the newest table is new. */
  public Town result() {
    return base.changedBy(table(changes), nextId);
  }

  private PlacementTable table(SortedMap<Long, Optional<PlacedMesh>> some) {
    TableBuilder table =
        new TableBuilder((int) some.values().stream().filter(Optional::isPresent).count());
    some.forEach(
        (id, placed) -> {
          History before = base.history(id);
          long first = before == null ? revision : before.placed();
          placed.ifPresentOrElse(
              p -> table.add(id, p, new History(first, revision, meshChange(id, before, p))),
              () -> table.addRemoved(id, new History(first, revision)));
        });
    return table.build(revision);
  }

  private long meshChange(long id, @Nullable History before, PlacedMesh placed) {
    if (before == null) {
      return 0;
    }
    boolean same = Objects.requireNonNull(base.get(id)).mesh().equals(placed.mesh());
    return same ? before.meshChanged() : revision;
  }
}
