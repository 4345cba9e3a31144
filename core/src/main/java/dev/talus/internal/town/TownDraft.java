package dev.talus.internal.town;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A town that an edit is changing. */
public final class TownDraft {
  private final SortedMap<Long, PlacedMesh> placements;
  private final Set<Long> recent = new HashSet<>();

  private long nextId;
  private boolean changed;

  public TownDraft(Town original) {
    this.placements = new TreeMap<>(original.placements());
    this.nextId = original.nextId();
  }

  public long place(PlacedMesh placed) {
    put(nextId, placed);
    return nextId++;
  }

  public void move(long id, PlacedMesh placed) {
    requireKnown(id);
    put(id, placed);
  }

  public void remove(long id) {
    requireKnown(id);
    placements.remove(id);
    noteChange(id);
  }

  private void put(long id, PlacedMesh placed) {
    placed.requireIndexable();
    placements.put(id, placed);
    noteChange(id);
  }

  private void noteChange(long id) {
    recent.add(id);
    changed = true;
  }

  private void requireKnown(long id) {
    if (!placements.containsKey(id)) {
      throw new IllegalArgumentException("there is no placement " + id);
    }
  }

  public SortedMap<Long, PlacedMesh> placements() {
    return Collections.unmodifiableSortedMap(placements);
  }

  /** The ids that have been placed, moved or removed since this was last asked. */
  public Set<Long> takeChanges() {
    Set<Long> ids = Set.copyOf(recent);
    recent.clear();
    return ids;
  }

  /** Null if nothing was changed. */
  public @Nullable Town result() {
    return changed ? new Town(placements, nextId) : null;
  }
}
