package dev.talus.internal.ray;

import dev.talus.Placement;
import dev.talus.internal.geometry.RayFrame;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.town.TriangleMesh;

/** Casts rays at the town, each in the coordinates of the meshes that it comes near. */
final class TownCaster {
  /** In metres: a box is searched if a ray passes it by, or starts, no farther off. */
  private static final double SLACK = Touch.GAP;

  /**
   * So many rays go together: enough for their cache misses to overlap, and few enough for what
   * they fetch to stay in the cache.
   */
  private static final int GROUP = 32;

  /** How many items each ray names before any is searched. Nearly all rays end within these. */
  private static final int FIRST_ITEMS = 3;

  final Transform transform = new Transform();
  final TownStart start = new TownStart();

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal faces = new BvhTraversal();
  private final RayFrame frame = new RayFrame();
  private final double[] normal = new double[3];

  /** Pairs of a ray and an item that it comes near, ray after ray. */
  private final int[] pairRays = new int[GROUP * FIRST_ITEMS];

  private final int[] pairItems = new int[pairRays.length];

  /** Where each of those rays enters the item's box. */
  private final double[] pairEntries = new double[pairRays.length];

  /** The rays that come near more items than were paired. */
  private final int[] unfinished = new int[GROUP];

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  double prefetched;

  /** A sight line that has a hit looks for no nearer one. */
  void cast(TownIndex town, Ray[] rays, int first, int end, boolean sight) {
    placements.prepare();
    faces.prepare();
    for (int table = 0; table < town.tables(); table++) {
      for (int from = first; from < end; from += GROUP) {
        cast(town, table, rays, from, Math.min(end, from + GROUP), sight);
      }
    }
    placements.forget();
    faces.forget();
  }

  private void cast(TownIndex town, int table, Ray[] rays, int from, int to, boolean sight) {
    int pairs = 0;
    int left = 0;
    for (int k = from; k < to; k++) {
      Ray ray = rays[k];
      if (isOpen(ray, sight)
          && town.table(table)
              .bvh
              .mayMeet(ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range)) {
        start(town, table, ray);
        int item = nextItem(town, table, ray);
        for (int last = pairs + FIRST_ITEMS;
            item != BvhTraversal.DONE && pairs < last;
            item = nextItem(town, table, ray)) {
          pairRays[pairs] = k;
          pairEntries[pairs] = placements.entry();
          pairItems[pairs++] = item;
        }
        unfinished[left] = k;
        left += item == BvhTraversal.DONE ? 0 : 1;
      }
    }
    prefetch(town.table(table), pairs);
    for (int n = 0; n < pairs; n++) {
      Ray ray = rays[pairRays[n]];
      if (isOpen(ray, sight) && pairEntries[n] <= ray.range) {
        castAtPart(town, table, pairItems[n], ray, sight);
      }
    }
    for (int n = 0; n < left; n++) {
      finish(town, table, rays[unfinished[n]], sight);
    }
  }

  private static boolean isOpen(Ray ray, boolean sight) {
    return ray.range >= 0 && !(sight && ray.hit);
  }

  private void start(TownIndex town, int table, Ray ray) {
    placements.alongRay(
        town.table(table).bvh, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, SLACK);
  }

  /** The next item that a ray sees, or {@link BvhTraversal#DONE}. */
  private int nextItem(TownIndex town, int number, Ray ray) {
    TableIndex table = town.table(number);
    boolean all = ray.ignored == Placement.NONE && town.seesAll(number, ray.layers);
    int item = placements.next();
    while (!all
        && item != BvhTraversal.DONE
        && !town.sees(number, table.row(item), ray.layers, ray.ignored)) {
      item = placements.next();
    }
    return item;
  }

  private void prefetch(TableIndex table, int pairs) {
    double sum = 0;
    for (int n = 0; n < pairs; n++) {
      sum += table.touchForRays(pairItems[n]);
    }
    for (int n = 0; n < pairs; n++) {
      sum += table.touchRoot(pairItems[n]);
    }
    prefetched = sum;
  }

  /** Goes along a ray once more, as far as its hit. */
  private void finish(TownIndex town, int table, Ray ray, boolean sight) {
    start(town, table, ray);
    for (int item = nextItem(town, table, ray);
        item != BvhTraversal.DONE && isOpen(ray, sight);
        item = nextItem(town, table, ray)) {
      castAtPart(town, table, item, ray, sight);
      placements.shorten(ray.range);
    }
  }

  private void castAtPart(TownIndex town, int number, int item, Ray ray, boolean sight) {
    MeshPart part = town.table(number).part(item);
    town.table(number).transform(item, transform);
    double unitsAMetre =
        faces.alongRay(
            part.bvh(), transform, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, SLACK);
    frame.set(transform, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz);
    int[] corners = part.mesh.triangles();

    for (int triangle = faces.nextTriangle();
        triangle != BvhTraversal.DONE;
        triangle = faces.nextTriangle()) {
      if (faces.entry() <= 0 && !ray.townSettled) {
        ray.touchesTown |= start.touches(part.mesh, triangle, transform, ray);
      }
      double distance =
          frame.distance(
              part.mesh.vertices(),
              3 * corners[3 * triangle],
              3 * corners[3 * triangle + 1],
              3 * corners[3 * triangle + 2]);
      long face = TownIndex.face(number, item, triangle);
      if ((distance < ray.range || (distance == ray.range && winsTie(town, ray, face)))
          && !(sight && endsOnPlane(ray, part.mesh, triangle, distance))) {
        ray.hit = true;
        ray.range = distance;
        ray.face = face;
        if (sight) {
          break;
        }
        faces.shorten(distance * unitsAMetre);
      }
    }
  }

  /** Such a face hides nothing. This covers ceilings, into which a sight line has been raised. */
  private boolean endsOnPlane(Ray ray, TriangleMesh mesh, int triangle, double distance) {

    mesh.normal(triangle, transform, normal);
    double approach = Math.abs(normal[0] * ray.dx + normal[1] * ray.dy + normal[2] * ray.dz);
    double allowed = 2 * Ray.rounding(ray.z + ray.dz * distance) * Math.abs(normal[2]);
    return Math.min(distance, ray.range - distance) * approach < allowed;
  }

  /** The terrain wins, then the lower id and the earlier triangle, in whatever order they come. */
  private static boolean winsTie(TownIndex town, Ray ray, long face) {
    if (ray.face == TownIndex.NO_FACE) {
      return !ray.hit;
    }
    long id = town.id(face);
    return id != town.id(ray.face)
        ? id < town.id(ray.face)
        : town.triangle(face) < town.triangle(ray.face);
  }

  long vectorTests() {
    return placements.vectorTests() + faces.vectorTests();
  }
}
