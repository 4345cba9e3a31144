package dev.talus.internal.town;

import java.util.Map;

/**
 * All the faces of a town: a tree over its placements, each of which points to its mesh's tree. A
 * mesh keeps that for as long as it is in use, so a changed town sorts placements and no triangles.
 */
public final class Solids {
  public static final Solids NONE = new Solids(Map.of());

  public final Solid[] all;
  public final BoxTree tree;

  Solids(Map<Long, Placed> placements) {
    Solid[] solids =
        placements.entrySet().stream()
            .map(entry -> new Solid(entry.getKey(), entry.getValue()))
            .toArray(Solid[]::new);
    all = solids;
    tree = new BoxTree(solids.length, (item, out) -> solids[item].box(out));
  }

  public boolean isEmpty() {
    return all.length == 0;
  }
}
