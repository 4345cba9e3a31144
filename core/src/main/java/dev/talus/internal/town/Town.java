package dev.talus.internal.town;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The placements of one revision. */
public final class Town {
  public static final Town EMPTY = new Town(new TreeMap<>(), 1);

  private final SortedMap<Long, PlacedMesh> placements;
  private final long nextId;

  public Town(SortedMap<Long, PlacedMesh> placements, long nextId) {
    this.placements = Collections.unmodifiableSortedMap(new TreeMap<>(placements));
    this.nextId = nextId;
  }

  public SortedMap<Long, PlacedMesh> placements() {
    return placements;
  }

  /** The id of the next placement; ids are never used twice. */
  public long nextId() {
    return nextId;
  }

  /** The meshes that are placed, in the order of their first placements. */
  public Set<TriangleMesh> meshes() {
    return placements.values().stream()
        .map(PlacedMesh::mesh)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
