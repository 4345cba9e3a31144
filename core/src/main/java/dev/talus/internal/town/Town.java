package dev.talus.internal.town;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The placements of one revision. */
public final class Town {
  public static final Town EMPTY = new Town(new TreeMap<>(), 1);

  private final SortedMap<Long, Placed> placements;
  private final long nextId;
  private @Nullable Solids solids;

  public Town(SortedMap<Long, Placed> placements, long nextId) {
    this.placements = Collections.unmodifiableSortedMap(new TreeMap<>(placements));
    this.nextId = nextId;
  }

  public SortedMap<Long, Placed> placements() {
    return placements;
  }

  /** The id of the next placement; ids are never used twice. */
  public long nextId() {
    return nextId;
  }

  /** The index for rays and walking, built when it is first asked for. */
  public synchronized Solids solids() {
    if (solids == null) {
      solids = new Solids(placements);
    }
    return solids;
  }

  /** The meshes that are placed, in the order of their first placements. */
  public Set<Shape> shapes() {
    return placements.values().stream()
        .map(Placed::shape)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
