package dev.talus.internal.index;

import dev.talus.internal.geometry.Box;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.TriangleMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The ground of a town, in two levels: {@link TownTile}s find placements, and each mesh's {@link
 * FaceGrid} finds faces. Immutable: a change makes a new index, which rebuilds the tiles that the
 * changed placements touch and shares the rest.
 */
public final class GroundIndex {
  public static final GroundIndex EMPTY = new GroundIndex(Map.of(), new Slots(), Map.of(), 0);

  private static final int CACHED_FLOATS = 1 << 18;

  /** Numbers the placements from 1, since storing a number costs no garbage collector's barrier. */
  public static final class Slots {
    private @Nullable PlacedGrid[] placements = new PlacedGrid[1];
    private int firstFree = 1;

    public PlacedGrid get(int slot) {
      return Objects.requireNonNull(placements[slot]);
    }

    private Slots copy() {
      Slots copy = new Slots();
      copy.placements = placements.clone();
      return copy;
    }

    private int add(PlacedGrid placement) {
      while (firstFree < placements.length && placements[firstFree] != null) {
        firstFree++;
      }
      if (firstFree == placements.length) {
        placements = Arrays.copyOf(placements, 2 * firstFree);
      }
      placements[firstFree] = placement;
      return firstFree;
    }
  }

  /** The slot is 0 for a placement with no ground. */
  private record Entry(PlacedMesh placed, int slot) {}

  private record GridKey(TriangleMesh mesh, double scale) {}

  private final Map<Long, Entry> entries;
  private final Map<Long, TownTile> tiles;
  private final Map<GridKey, FaceGrid> grids;
  private final int tilesBuilt;
  public final Slots slots;
  public final TileTable table;

  /** Whether the faces are too many for a core's own cache. */
  public final boolean isLarge;

  private GroundIndex(
      Map<Long, Entry> entries, Slots slots, Map<Long, TownTile> tiles, int tilesBuilt) {
    this.entries = entries;
    this.slots = slots;
    this.tiles = tiles;
    this.tilesBuilt = tilesBuilt;
    this.table = new TileTable(tiles.values());
    this.grids = gridsOf(slots);
    this.isLarge =
        grids.values().stream().mapToLong(grid -> grid.packs.length).sum() > CACHED_FLOATS;
  }

  /** The index of another town, which may be an earlier or a later one. */
  public GroundIndex with(Map<Long, PlacedMesh> placements) {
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

  /** The same, given the ids that differ. */
  public GroundIndex with(Map<Long, PlacedMesh> placements, Set<Long> changed) {
    if (changed.isEmpty()) {
      return this;
    }
    Map<Long, Entry> nextEntries = new HashMap<>(entries);
    Slots nextSlots = slots.copy();
    Map<Long, List<Integer>> stale = new HashMap<>();
    for (long id : changed) {
      Entry old = nextEntries.remove(id);
      if (old != null && old.slot != 0) {
        nextSlots.placements[old.slot] = null;
        forEachTile(
            slots.get(old.slot), key -> stale.computeIfAbsent(key, _ -> unchanged(key, changed)));
      }
    }
    Map<GridKey, FaceGrid> nextGrids = new HashMap<>(grids);
    for (long id : changed) {
      PlacedMesh placed = placements.get(id);
      if (placed != null) {
        PlacedGrid placement = placement(id, placed, nextGrids);
        int slot = placement == null ? 0 : nextSlots.add(placement);
        nextEntries.put(id, new Entry(placed, slot));
        if (placement != null) {
          forEachTile(
              placement, key -> stale.computeIfAbsent(key, _ -> unchanged(key, changed)).add(slot));
        }
      }
    }
    Map<Long, TownTile> nextTiles = new HashMap<>(tiles);
    stale.forEach((key, listed) -> nextTiles.compute(key, (_, _) -> tile(key, listed, nextSlots)));
    return new GroundIndex(nextEntries, nextSlots, nextTiles, stale.size());
  }

  private static Map<GridKey, FaceGrid> gridsOf(Slots slots) {
    Map<GridKey, FaceGrid> grids = new HashMap<>();
    for (PlacedGrid placement : slots.placements) {
      if (placement != null) {
        grids.put(new GridKey(placement.placed.mesh(), placement.grid.scale), placement.grid);
      }
    }
    return grids;
  }

  private static @Nullable PlacedGrid placement(
      long id, PlacedMesh placed, Map<GridKey, FaceGrid> grids) {
    if (!placed.isGround()) {
      return null;
    }
    FaceGrid grid =
        grids.computeIfAbsent(
            new GridKey(placed.mesh(), FaceGrid.scaleFor(placed.transform().scale())),
            key -> FaceGridBuilder.build(new ProjectedFaces(key.mesh, key.scale)));
    return grid.isEmpty() ? null : new PlacedGrid(id, placed, grid);
  }

  private static void forEachTile(PlacedGrid placement, LongConsumer action) {
    Box box = placement.bounds();
    for (int j = TownTile.number(box.min(1)); j <= TownTile.number(box.max(1)); j++) {
      for (int i = TownTile.number(box.min(0)); i <= TownTile.number(box.max(0)); i++) {
        if (placement.mayTouch(
            (i + 0.5) * TownTile.SIDE, (j + 0.5) * TownTile.SIDE, TownTile.SIDE / 2)) {
          action.accept(TownTile.key(i, j));
        }
      }
    }
  }

  private List<Integer> unchanged(long key, Set<Long> changed) {
    List<Integer> kept = new ArrayList<>();
    TownTile tile = tiles.get(key);
    for (int slot : tile == null ? new int[0] : tile.slots) {
      if (!changed.contains(slots.get(slot).id)) {
        kept.add(slot);
      }
    }
    return kept;
  }

  private static @Nullable TownTile tile(long key, List<Integer> listed, Slots slots) {
    listed.sort(Comparator.comparingLong(slot -> slots.get(slot).id));
    return listed.isEmpty()
        ? null
        : new TownTile(key, listed.stream().mapToInt(Integer::intValue).toArray(), slots);
  }

  public boolean isEmpty() {
    return tiles.isEmpty();
  }

  /** How many tiles this index did not take over from the one that it was made from. */
  public int tilesBuilt() {
    return tilesBuilt;
  }
}
