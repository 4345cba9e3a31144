package dev.talus.internal.sweep;

import dev.talus.internal.batch.Pool;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.index.terrain.HeightBounds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes shapes through the searches a block at a time. Without bounds, the terrain is left out. */
final class ShapeBlock extends Pool.Item {
  private static final Pool<ShapeBlock> POOL = new Pool<>(ShapeBlock::new);

  /** Enough for the cache misses of each stage to overlap, and few enough to stay in the cache. */
  static final int SHAPES = 32;

  final ShapeQuery[] queries = new ShapeQuery[SHAPES];
  final FirstHit[] hits = new FirstHit[SHAPES];
  final ContactSet contacts = new ContactSet();
  final NearestSurface nearest = new NearestSurface();
  final Transform rotation = new Transform();
  final TownSearch townSearch = new TownSearch();

  private final HeightPrefetch heights = new HeightPrefetch();
  private final TerrainSearch terrainSearch = new TerrainSearch();

  /** How many of the hits may know a town. */
  private int used;

  private ShapeBlock() {
    Arrays.setAll(queries, _ -> new ShapeQuery());
    Arrays.setAll(hits, _ -> new FirstHit());
  }

  static ShapeBlock borrow() {
    ShapeBlock block = POOL.borrow();
    block.townSearch.prepare();
    return block;
  }

  /** Fills the hits. The town comes first, since a metre of path costs less there. */
  void sweep(@Nullable HeightBounds bounds, TownIndex town, int count) {
    used = Math.max(used, count);
    townSearch.list(town, queries, count);
    for (int k = 0; k < count; k++) {
      hits[k].start(town, queries[k]);
      townSearch.listed(town, k, queries[k], hits[k]);
    }
    prefetchTerrain(bounds, count);
    for (int k = 0; k < count; k++) {
      ShapeQuery query = queries[k];
      searchTerrain(bounds, query, hits[k]);
      while (hits[k].retracts(query)) {
        searchTerrain(bounds, query, hits[k]);
        townSearch.all(town, query, hits[k]);
      }
    }
  }

  /** Comes before {@link #findContacts} of each shape. */
  void listContacts(@Nullable HeightBounds bounds, TownIndex town, int count) {
    prefetchTerrain(bounds, count);
    townSearch.list(town, queries, count);
  }

  /** Fills the contacts for one shape, and returns how many it has. */
  int findContacts(@Nullable HeightBounds bounds, TownIndex town, int k) {
    contacts.start(town);
    searchTerrain(bounds, queries[k], contacts);
    townSearch.listed(town, k, queries[k], contacts);
    return contacts.weed(queries[k].collider);
  }

  private void prefetchTerrain(@Nullable HeightBounds bounds, int count) {
    if (bounds != null && count > 1) {
      heights.touch(bounds.cells, queries, count);
    }
  }

  private void searchTerrain(
      @Nullable HeightBounds bounds, ShapeQuery query, ShapeQuery.Collector collector) {
    if (bounds != null && query.isValid()) {
      terrainSearch.search(bounds, query, collector);
    }
  }

  /** Lets go of the town, which the pool must not keep alive. */
  @Override
  public void close() {
    for (; used > 0; used--) {
      hits[used - 1].forget();
    }
    contacts.start(TownIndex.EMPTY);
    townSearch.forget();
    super.close();
  }

  static long vectorNodes() {
    return POOL.sum(block -> block.townSearch.vectorTests());
  }
}
