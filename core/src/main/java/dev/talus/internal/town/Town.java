package dev.talus.internal.town;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The placements of one revision.
 *
 * @param nextId the id of the next placement; ids are never used twice
 */
public record Town(SortedMap<Long, Placed> placements, long nextId) {
  public static final Town EMPTY = new Town(new TreeMap<>(), 1);

  public Town {
    placements = Collections.unmodifiableSortedMap(new TreeMap<>(placements));
  }

  /** The meshes that are placed, in the order of their first placements. */
  public Set<Shape> shapes() {
    return placements.values().stream()
        .map(Placed::shape)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
