package dev.talus.internal.town;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A town that an edit is changing. It is indexed only if the edit probes it. */
public final class TownDraft {
  private final SortedMap<Long, Placed> placements;
  private final Set<Long> unindexed = new HashSet<>();
  private @Nullable TownIndex index;
  private long nextId;
  private boolean changed;

  public TownDraft(Town original) {
    this.placements = new TreeMap<>(original.placements());
    this.nextId = original.nextId();
  }

  public long place(Placed placed) {
    put(nextId, placed);
    return nextId++;
  }

  public void move(long id, Placed placed) {
    requireKnown(id);
    put(id, placed);
  }

  public void remove(long id) {
    requireKnown(id);
    placements.remove(id);
    noteChange(id);
  }

  private void put(long id, Placed placed) {
    new Body(id, placed).requireIndexable();
    placements.put(id, placed);
    noteChange(id);
  }

  private void noteChange(long id) {
    unindexed.add(id);
    changed = true;
  }

  private void requireKnown(long id) {
    if (!placements.containsKey(id)) {
      throw new IllegalArgumentException("there is no placement " + id);
    }
  }

  public SortedMap<Long, Placed> placements() {
    return Collections.unmodifiableSortedMap(placements);
  }

  public TownIndex index(TownIndex ofOriginal) {
    index = (index == null ? ofOriginal : index).with(placements, unindexed);
    unindexed.clear();
    return index;
  }

  /** Null if nothing was changed. */
  public @Nullable Town result() {
    return changed ? new Town(placements, nextId) : null;
  }
}
