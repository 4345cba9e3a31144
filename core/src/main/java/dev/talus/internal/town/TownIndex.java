package dev.talus.internal.town;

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
 * The ground of a town, in two levels: {@link Tile}s find placements, and each mesh's {@link
 * FaceGrid} finds faces. Immutable: a change makes a new index, which rebuilds the tiles that the
 * changed placements touch and shares the rest.
 */
public final class TownIndex {
  public static final TownIndex EMPTY = new TownIndex(Map.of(), new Slots(), Map.of(), 0);

  private static final int CACHED_FLOATS = 1 << 18;

  /** Numbers the instances from 1, since storing a number costs no garbage collector's barrier. */
  static final class Slots {
    private @Nullable Instance[] instances = new Instance[1];
    private int firstFree = 1;

    Instance get(int slot) {
      return Objects.requireNonNull(instances[slot]);
    }

    private Slots copy() {
      Slots copy = new Slots();
      copy.instances = instances.clone();
      return copy;
    }

    private int add(Instance instance) {
      while (firstFree < instances.length && instances[firstFree] != null) {
        firstFree++;
      }
      if (firstFree == instances.length) {
        instances = Arrays.copyOf(instances, 2 * firstFree);
      }
      instances[firstFree] = instance;
      return firstFree;
    }
  }

  /** The slot is 0 for a placement with no ground. */
  private record Entry(Placed placed, int slot) {}

  private record GridKey(Shape shape, double scale) {}

  private final Map<Long, Entry> entries;
  private final Map<Long, Tile> tiles;
  private final Map<GridKey, FaceGrid> grids;
  private final int tilesBuilt;
  final Slots slots;
  final TileTable table;

  /** Whether the faces are too many for a core's own cache. */
  final boolean isLarge;

  private TownIndex(Map<Long, Entry> entries, Slots slots, Map<Long, Tile> tiles, int tilesBuilt) {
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
    Slots nextSlots = slots.copy();
    Map<Long, List<Integer>> stale = new HashMap<>();
    for (long id : changed) {
      Entry old = nextEntries.remove(id);
      if (old != null && old.slot != 0) {
        nextSlots.instances[old.slot] = null;
        forEachTile(
            slots.get(old.slot), key -> stale.computeIfAbsent(key, _ -> unchanged(key, changed)));
      }
    }
    Map<GridKey, FaceGrid> nextGrids = new HashMap<>(grids);
    for (long id : changed) {
      Placed placed = placements.get(id);
      if (placed != null) {
        Instance instance = instance(id, placed, nextGrids);
        int slot = instance == null ? 0 : nextSlots.add(instance);
        nextEntries.put(id, new Entry(placed, slot));
        if (instance != null) {
          forEachTile(
              instance, key -> stale.computeIfAbsent(key, _ -> unchanged(key, changed)).add(slot));
        }
      }
    }
    Map<Long, Tile> nextTiles = new HashMap<>(tiles);
    stale.forEach((key, listed) -> nextTiles.compute(key, (_, _) -> tile(key, listed, nextSlots)));
    return new TownIndex(nextEntries, nextSlots, nextTiles, stale.size());
  }

  private static Map<GridKey, FaceGrid> gridsOf(Slots slots) {
    Map<GridKey, FaceGrid> grids = new HashMap<>();
    for (Instance instance : slots.instances) {
      if (instance != null) {
        grids.put(new GridKey(instance.body.placed.shape(), instance.grid.scale), instance.grid);
      }
    }
    return grids;
  }

  private static @Nullable Instance instance(long id, Placed placed, Map<GridKey, FaceGrid> grids) {
    if (!placed.ground()) {
      return null;
    }
    FaceGrid grid =
        grids.computeIfAbsent(
            new GridKey(placed.shape(), FaceGrid.scaleFor(placed.pose().scale())),
            key -> FaceGridBuilder.build(new Faces(key.shape, key.scale)));
    return grid.isEmpty() ? null : new Instance(new Body(id, placed), grid);
  }

  private static void forEachTile(Instance instance, LongConsumer action) {
    double[] box = instance.bounds();
    for (int j = Tile.number(box[1]); j <= Tile.number(box[3]); j++) {
      for (int i = Tile.number(box[0]); i <= Tile.number(box[2]); i++) {
        if (instance.mayTouch((i + 0.5) * Tile.SIDE, (j + 0.5) * Tile.SIDE, Tile.SIDE / 2)) {
          action.accept(Tile.key(i, j));
        }
      }
    }
  }

  private List<Integer> unchanged(long key, Set<Long> changed) {
    List<Integer> kept = new ArrayList<>();
    Tile tile = tiles.get(key);
    for (int slot : tile == null ? new int[0] : tile.slots) {
      if (!changed.contains(slots.get(slot).body.id)) {
        kept.add(slot);
      }
    }
    return kept;
  }

  private static @Nullable Tile tile(long key, List<Integer> listed, Slots slots) {
    listed.sort(Comparator.comparingLong(slot -> slots.get(slot).body.id));
    return listed.isEmpty()
        ? null
        : new Tile(key, listed.stream().mapToInt(Integer::intValue).toArray(), slots);
  }

  public boolean isEmpty() {
    return tiles.isEmpty();
  }

  /** How many tiles this index did not take over from the one that it was made from. */
  public int tilesBuilt() {
    return tilesBuilt;
  }
}
