package dev.talus.internal.town;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The ground faces of a town, by tile. Immutable: a change makes a new index, which rebuilds the
 * tiles that the changed placements touch and shares the rest.
 */
public final class TownIndex {
  public static final TownIndex EMPTY = new TownIndex(Map.of(), Map.of(), 0);

  private record Entry(Placed placed, Set<Long> tileKeys) {}

  private final Map<Long, Entry> entries;
  private final Map<Long, Tile> tiles;
  private final int tilesBuilt;
  final TileTable table;

  private TownIndex(Map<Long, Entry> entries, Map<Long, Tile> tiles, int tilesBuilt) {
    this.entries = entries;
    this.tiles = tiles;
    this.tilesBuilt = tilesBuilt;
    this.table = new TileTable(tiles.values());
  }

  /** The index of another town, which may be an earlier or a later one. */
  public TownIndex with(Map<Long, Placed> placements) {
    Set<Long> changed = new HashSet<>(entries.keySet());
    placements.forEach(
        (id, placed) -> {
          Entry entry = entries.get(id);
          if (entry != null && entry.placed.equals(placed)) {
            changed.remove(id);
          } else {
            changed.add(id);
          }
        });
    return with(placements, changed);
  }

  TownIndex with(Map<Long, Placed> placements, Set<Long> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    Map<Long, Entry> nextEntries = new HashMap<>(entries);
    Map<Long, List<Piece>> stale = new HashMap<>();
    for (long id : changed) {
      Entry old = nextEntries.remove(id);
      if (old != null) {
        old.tileKeys.forEach(key -> stale.computeIfAbsent(key, _ -> unchangedPieces(key, changed)));
      }
      Placed placed = placements.get(id);
      if (placed != null) {
        Map<Long, Piece> pieces = placed.ground() ? Piece.cut(new Body(id, placed)) : Map.of();
        pieces.forEach(
            (key, piece) ->
                stale.computeIfAbsent(key, _ -> unchangedPieces(key, changed)).add(piece));
        nextEntries.put(id, new Entry(placed, Set.copyOf(pieces.keySet())));
      }
    }
    Map<Long, Tile> nextTiles = new HashMap<>(tiles);
    stale.forEach(
        (key, pieces) -> {
          // By id, so that a tile is the same whatever changes led to it.
          pieces.sort(Comparator.comparingLong(piece -> piece.body.id));
          nextTiles.compute(
              key, (_, _) -> pieces.isEmpty() ? null : TileBuilder.build(key, pieces));
        });
    return new TownIndex(nextEntries, nextTiles, stale.size());
  }

  private List<Piece> unchangedPieces(long key, Set<Long> changed) {
    Tile tile = tiles.get(key);
    List<Piece> pieces = new ArrayList<>(tile == null ? List.of() : tile.pieces);
    pieces.removeIf(piece -> changed.contains(piece.body.id));
    return pieces;
  }

  public boolean isEmpty() {
    return tiles.isEmpty();
  }

  /** How many tiles this index did not take over from the one that it was made from. */
  public int tilesBuilt() {
    return tilesBuilt;
  }
}
