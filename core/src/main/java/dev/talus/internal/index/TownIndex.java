package dev.talus.internal.index;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.PlacementTable;
import dev.talus.internal.town.Segment;
import dev.talus.internal.town.Town;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * What queries search in a town: an index for each of its tables. Another revision's index takes
 * over those of the tables that both have, so a change costs only its own table.
 *
 * <p>A <em>face</em> names one triangle of one placement in a long, which needs no object and no
 * garbage collector's barrier.
 */
public final class TownIndex {
  public static final TownIndex EMPTY = new TownIndex(Town.EMPTY, new TableIndex[0]);

  /** Stands for the terrain, and for a miss. */
  public static final long NO_FACE = 0;

  private final Town town;
  private final Segment[] segments;
  private final TableIndex[] tables;

  private TownIndex(Town town, TableIndex[] tables) {
    this.town = town;
    this.tables = tables;
    segments = town.segments().toArray(Segment[]::new);
  }

  /** The index of another town, which may be an earlier or a later one. */
  public TownIndex with(Town other) {
    return other.equals(town)
        ? this
        : new TownIndex(
            other,
            other.segments().stream()
                .map(segment -> indexOf(segment.table()))
                .toArray(TableIndex[]::new));
  }

  private TableIndex indexOf(PlacementTable table) {
    return Arrays.stream(tables)
        .filter(known -> known.table.equals(table))
        .findFirst()
        .orElseGet(() -> TableIndex.of(table));
  }

  public TownIndex withMovers(TableIndex movers) {
    TableIndex[] all = Arrays.copyOf(tables, tables.length + 1);
    all[tables.length] = movers;
    return new TownIndex(town.withMovers(movers.table), all);
  }

  public boolean isEmpty() {
    return tables.length == 0 || (tables.length == 1 && tables[0].items() == 0);
  }

  public int tables() {
    return tables.length;
  }

  public TableIndex table(int number) {
    return tables[number];
  }

  /** Whether a row of a table is part of this town, and on one of some layers. */
  public boolean sees(int table, int row, int layers) {
    return (tables[table].table.layers(row) & layers) != 0 && !segments[table].isStale(row);
  }

  /** The same for a query that ignores one placement. */
  public boolean sees(int table, int row, int layers, long ignored) {
    return sees(table, row, layers) && tables[table].table.id(row) != ignored;
  }

  /** Whether {@link #sees} holds for every row of a table, as it mostly does. */
  public boolean seesAll(int table, int layers) {
    return (tables[table].table.commonLayers() & layers) != 0 && segments[table].isWhole();
  }

  /** Reads or builds everything that a query might have to. */
  public void prepare() {
    for (int table = 0; table < tables.length; table++) {
      var _ = tables[table].ground();
      for (int item = 0; item < tables[table].items(); item++) {
        if (!segments[table].isStale(tables[table].row(item))) {
          tables[table].prepare(item);
        }
      }
    }
  }

  /** At least the items that reach into a box, in the order of their ids. */
  public List<Item> itemsNear(Box box, IntPredicate layers) {
    List<Item> items = new ArrayList<>();
    BvhTraversal search = new BvhTraversal();
    for (int table = 0; table < tables.length; table++) {
      search.inBox(tables[table].bvh, new BoxBuilder().add(box));
      for (int item = search.next(); item != BvhTraversal.DONE; item = search.next()) {
        int row = tables[table].row(item);
        if (!segments[table].isStale(row) && layers.test(tables[table].table.layers(row))) {
          items.add(new Item(tables[table], item));
        }
      }
    }
    items.sort(Comparator.comparingLong(Item::id).thenComparingInt(Item::number));
    return items;
  }

  /** The ids, in order, of at least the placements that reach into a box. */
  public long[] idsNear(Box box) {
    return itemsNear(box, _ -> true).stream().mapToLong(Item::id).distinct().toArray();
  }

  /** A box around each placement, by id, from the boxes of its mesh's parts. */
  public SortedMap<Long, Box> placementBounds() {
    SortedMap<Long, Box> boxes = new TreeMap<>();
    Transform transform = new Transform();
    BoxBuilder box = new BoxBuilder();
    for (int table = 0; table < tables.length; table++) {
      TableIndex index = tables[table];
      for (int item = 0; item < index.items(); item++) {
        if (!segments[table].isStale(index.row(item))) {
          boxes.merge(
              index.table.id(index.row(item)),
              index.transform(item, transform).enclose(index.bounds(item), box.clear()).build(),
              (known, part) -> box.add(known).build());
        }
      }
    }
    return boxes;
  }

  /** One part of one placement. */
  public record Item(TableIndex table, int number) {
    public long id() {
      return table.table.id(table.row(number));
    }
  }

  /** The triangle counts within its part, which has under 2^16. */
  public static long face(int table, int item, int triangle) {
    return (table + 1L) << 48 | (long) item << Character.SIZE | triangle;
  }

  public TableIndex tableOf(long face) {
    return tables[(int) (face >>> 48) - 1];
  }

  public static int item(long face) {
    return (int) (face >>> Character.SIZE);
  }

  private MeshPart part(long face) {
    return tableOf(face).part(item(face));
  }

  /** The id of a face's placement. */
  public long id(long face) {
    return tableOf(face).table.id(tableOf(face).row(item(face)));
  }

  /** Orders faces by placement and part, in the same way however the town is cut into tables. */
  public boolean precedes(long face, long other) {
    return id(face) != id(other) ? id(face) < id(other) : face < other;
  }

  /** A face's number in its mesh. */
  public int triangle(long face) {
    return part(face).numberInMesh((char) face);
  }

  public int material(long face) {
    return part(face).mesh.materials()[(char) face];
  }

  /** A face's unit normal in the world, on its front. */
  public void normal(long face, Transform scratch, double[] out) {
    part(face).mesh.normal((char) face, tableOf(face).transform(item(face), scratch), out);
  }
}
