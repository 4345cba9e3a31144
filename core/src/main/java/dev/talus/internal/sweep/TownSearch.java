package dev.talus.internal.sweep;

import static dev.talus.internal.index.BvhTraversal.DONE;
import static dev.talus.internal.sweep.ShapeQuery.MARGIN;

import dev.talus.Placement;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;

/**
 * Finds the town's triangles that shapes may meet. It casts each centre through the BVHs, whose
 * boxes are grown by the shape.
 *
 * <p>A group of shapes first {@link #list}s the placements that they come near, so that the cache
 * misses on those meshes overlap.
 */
final class TownSearch {
  /** How many items a shape lists. One that comes near more is searched on its own. */
  private static final int LISTED = 4;

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal faces = new BvhTraversal();
  private final Transform transform = new Transform();
  private final Contact trial = new Contact();

  /** For each shape, where its items end. They start where the last shape's do. */
  private final int[] ends = new int[ShapeBlock.SHAPES + 1];

  private final boolean[] crowded = new boolean[ShapeBlock.SHAPES];
  private final int[] tables = new int[ShapeBlock.SHAPES * LISTED];
  private final int[] items = new int[tables.length];

  /** Where the shape comes to each item's box. */
  private final double[] entries = new double[tables.length];

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  double prefetched;

  void prepare() {
    placements.prepare();
    faces.prepare();
  }

  void forget() {
    placements.forget();
    faces.forget();
  }

  void list(TownIndex town, ShapeQuery[] queries, int count) {
    int size = 0;
    for (int k = 0; k < count; k++) {
      ShapeQuery query = queries[k];
      int most = size + LISTED;
      int item = DONE;
      for (int table = 0; table < town.tables() && query.isValid() && item == DONE; table++) {
        start(town.table(table), query);
        for (item = next(town, table, query);
            item != DONE && size < most;
            item = next(town, table, query)) {
          tables[size] = table;
          entries[size] = placements.entry();
          items[size++] = item;
        }
      }
      crowded[k] = item != DONE;
      ends[k + 1] = size;
    }
    prefetch(town, size);
  }

  private void prefetch(TownIndex town, int size) {
    double sum = 0;
    for (int n = 0; n < size; n++) {
      sum += town.table(tables[n]).touchForRays(items[n]);
    }
    for (int n = 0; n < size; n++) {
      sum += town.table(tables[n]).touchRoot(items[n]);
    }
    prefetched = sum;
  }

  /** Searches for the shape that was listed as number k. */
  void listed(TownIndex town, int k, ShapeQuery query, ShapeQuery.Collector collector) {
    if (crowded[k]) {
      all(town, query, collector);
      return;
    }
    for (int n = ends[k]; n < ends[k + 1]; n++) {
      if (entries[n] <= query.limit) {
        search(town, tables[n], items[n], query, collector);
      }
    }
  }

  void all(TownIndex town, ShapeQuery query, ShapeQuery.Collector collector) {
    for (int table = 0; table < town.tables(); table++) {
      start(town.table(table), query);
      for (int item = next(town, table, query); item != DONE; item = next(town, table, query)) {
        search(town, table, item, query, collector);
        placements.shorten(query.limit);
      }
    }
  }

  private void start(TableIndex table, ShapeQuery q) {
    placements.alongSweep(
        table.bvh,
        q.x,
        q.y,
        q.z,
        q.dx,
        q.dy,
        q.dz,
        q.limit,
        q.collider.reachX + MARGIN,
        q.collider.reachY + MARGIN,
        q.collider.reachZ + MARGIN);
  }

  /** The next item that a shape sees. */
  private int next(TownIndex town, int table, ShapeQuery query) {
    int item = placements.next();
    if (item == DONE || (query.ignored == Placement.NONE && town.seesAll(table, query.layers))) {
      return item;
    }
    while (item != DONE
        && !town.sees(table, town.table(table).row(item), query.layers, query.ignored)) {
      item = placements.next();
    }
    return item;
  }

  private void search(
      TownIndex town, int table, int item, ShapeQuery query, ShapeQuery.Collector collector) {
    MeshPart part = town.table(table).part(item);
    double unitsAMetre = enter(part, town.table(table).transform(item, transform), query);
    for (int triangle = faces.nextTriangle(); triangle != DONE; triangle = faces.nextTriangle()) {
      part.mesh.corners(triangle, transform, query.x, query.y, query.z, trial.facet.corners, 0);
      trial.face = TownIndex.face(table, item, triangle);
      collector.meet(query, trial);
      faces.shorten(query.limit * unitsAMetre);
    }
  }

  /** Starts in a mesh's BVH, and returns how many of its units a metre of the path is. */
  private double enter(MeshPart part, Transform mesh, ShapeQuery q) {
    double x = mesh.alongX(q.dx, q.dy, q.dz);
    double y = mesh.alongY(q.dx, q.dy, q.dz);
    double z = mesh.alongZ(q.dx, q.dy, q.dz);
    double length = Math.sqrt(x * x + y * y + z * z);
    double per = 1 / length;
    double margin = MARGIN * mesh.unitsAMetre();
    Collider shape = q.collider;
    faces.alongSweep(
        part.bvh(),
        mesh.meshX(q.x, q.y, q.z),
        mesh.meshY(q.x, q.y, q.z),
        mesh.meshZ(q.x, q.y, q.z),
        x * per,
        y * per,
        z * per,
        q.limit * length,
        margin + shape.reach(mesh.alongX(1, 0, 0), mesh.alongX(0, 1, 0), mesh.alongX(0, 0, 1)),
        margin + shape.reach(mesh.alongY(1, 0, 0), mesh.alongY(0, 1, 0), mesh.alongY(0, 0, 1)),
        margin + shape.reach(mesh.alongZ(1, 0, 0), mesh.alongZ(0, 1, 0), mesh.alongZ(0, 0, 1)));
    return length;
  }

  long vectorTests() {
    return placements.vectorTests() + faces.vectorTests();
  }
}
