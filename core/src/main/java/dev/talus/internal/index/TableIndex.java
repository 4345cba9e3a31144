package dev.talus.internal.index;

import dev.talus.Box;
import dev.talus.internal.geometry.BoxBuilder;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.town.PlacementTable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A BVH over one table of placements. Its items are their meshes' parts: item n is the first part
 * of row n, and the other parts of large meshes follow the rows.
 */
public final class TableIndex {
  /** Movers are sorted again once their nodes have grown by this much. */
  private static final double STALE_GROWTH = 1.4;

  private static final int CELLS_AN_ITEM = 128;
  private static final int CELLS_A_MOVER = 4;

  /** A megabyte of cells, unless there are more items than that. */
  private static final int MOST_CELLS = 1 << 18;

  private static final int FEW_MESHES = 16;

  public final PlacementTable table;
  public final Bvh bvh;

  private final MeshIndex[] meshes;

  /** A row and a part's number for each item after the rows. */
  private final int[] laterItems;

  // Filled as queries come. Threads may race, and all store the same objects.
  private final @Nullable MeshPart[] parts;
  private final @Nullable FaceGrid[] grids;
  private @Nullable PlacementGrid ground;

  /** For movers, the order of the items in the BVH, and its area when they were sorted. */
  private final int[] order;

  private final double sortedArea;

  private TableIndex(PlacementTable table, @Nullable TableIndex sameRows, boolean moves) {
    this.table = table;
    meshes =
        sameRows != null
            ? sameRows.meshes
            : table.meshes().stream().map(MeshIndex::of).toArray(MeshIndex[]::new);
    laterItems = sameRows != null ? sameRows.laterItems : laterItems();
    parts = sameRows != null ? sameRows.parts : new MeshPart[table.rows() + laterItems.length / 2];
    grids = sameRows != null ? sameRows.grids : new FaceGrid[parts.length];
    Transform transform = new Transform();
    ItemBoxes boxes =
        new ItemBoxes(
            parts.length, (item, box) -> transform(item, transform).enclose(bounds(item), box));
    int[] sorted = sameRows != null ? sameRows.order : PackedBvh.order(boxes);
    PackedBvh packed = new PackedBvh(boxes, sorted);
    boolean stale = sameRows != null && packed.area > STALE_GROWTH * sameRows.sortedArea;
    if (stale) {
      sorted = PackedBvh.order(boxes);
      packed = new PackedBvh(boxes, sorted);
    }
    bvh = packed.bvh;
    order = moves ? sorted : new int[0];
    sortedArea = sameRows == null || stale ? packed.area : sameRows.sortedArea;
  }

  static TableIndex of(PlacementTable table) {
    return new TableIndex(table, null, false);
  }

  /** For movers, taking over what it can from the index that this gave for them last time. */
  public static TableIndex ofMovers(PlacementTable table, @Nullable TableIndex before) {
    if (before != null && before.table.equals(table)) {
      return before;
    }
    return new TableIndex(
        table, before != null && before.table.hasRowsOf(table) ? before : null, true);
  }

  private int[] laterItems() {
    IntList items = new IntList();
    for (int row = 0; row < table.rows(); row++) {
      for (int part = 1; part < meshOf(row).bounds().size(); part++) {
        items.add(row);
        items.add(part);
      }
    }
    return items.toArray();
  }

  private MeshIndex meshOf(int row) {
    return meshes[table.meshNumber(row)];
  }

  public int items() {
    return parts.length;
  }

  /** Whether the items share a few small meshes, whose indexes a batch keeps in the cache. */
  public boolean staysCached() {
    return meshes.length <= FEW_MESHES && laterItems.length == 0;
  }

  public int row(int item) {
    return item < table.rows() ? item : laterItems[2 * (item - table.rows())];
  }

  private int partNumber(int item) {
    return item < table.rows() ? 0 : laterItems[2 * (item - table.rows()) + 1];
  }

  /** Sets a transform to an item's, and returns it. */
  public Transform transform(int item, Transform transform) {
    return table.poses().load(row(item), transform);
  }

  public MeshPart part(int item) {
    MeshPart part = parts[item];
    if (part == null) {
      part = meshOf(row(item)).part(partNumber(item));
      parts[item] = part;
    }
    return part;
  }

  /** For an item whose placement is upright. */
  public FaceGrid grid(int item) {
    FaceGrid grid = grids[item];
    return grid != null ? grid : loadGrid(item);
  }

  /**
   * Brings an item's pose and face grid into the cache, and returns a number that depends on them.
   */
  public double touch(int item) {
    FaceGrid grid = grids[item];
    return table.poses().altitude(row(item)) + (grid == null ? 0 : grid.scale + grid.nodes.length);
  }

  /** Likewise its pose and the start of its BVH. */
  public double touchForRays(int item) {
    MeshPart part = parts[item];
    return table.poses().altitude(row(item)) + (part == null ? 0 : part.touch());
  }

  /** And then the root of its BVH. */
  public int touchRoot(int item) {
    MeshPart part = parts[item];
    return part == null ? 0 : part.touchRoot();
  }

  private FaceGrid loadGrid(int item) {
    FaceGrid grid = part(item).grid(table.poses().scale(row(item)));
    grids[item] = grid;
    return grid;
  }

  /** The grid over the items that are ground. */
  public PlacementGrid ground() {
    PlacementGrid known = ground;
    return known != null ? known : buildGround();
  }

  private synchronized PlacementGrid buildGround() {
    if (ground == null) {
      int[] items = IntStream.range(0, items()).filter(item -> table.isGround(row(item))).toArray();
      // Movers get a new grid every tick, so theirs is coarse.
      long cells = (long) items.length * (order.length > 0 ? CELLS_A_MOVER : CELLS_AN_ITEM);
      ground =
          PlacementGrid.of(
              items, Math.clamp(cells, 1, Math.max(MOST_CELLS, items.length)), new Outlines());
    }
    return ground;
  }

  private final class Outlines implements PlacementGrid.Outlines {
    private final Transform transform = new Transform();
    private final BoxBuilder box = new BoxBuilder();

    @Override
    public BoxBuilder box(int item) {
      return transform(item, transform).enclose(bounds(item), box.clear());
    }

    @Override
    public boolean mayTouch(int item, double centreX, double centreY, double half) {
      int row = row(item);
      return !table.poses().isUpright(row)
          || table.poses().mayCover(row, bounds(item), centreX, centreY, half);
    }
  }

  /** In its mesh's coordinates. */
  public Box bounds(int item) {
    return meshOf(row(item)).bounds().get(partNumber(item));
  }

  /** Reads or builds whatever a query would, for an item. */
  void prepare(int item) {
    var _ = part(item).bvh();
    if (table.isGround(row(item)) && table.poses().isUpright(row(item))) {
      var _ = grid(item);
    }
  }
}
