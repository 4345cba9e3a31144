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
import java.util.Arrays;

/** Casts rays at the town, each in the coordinates of the meshes that it comes near. */
final class TownCaster {
  /** In metres: a box is searched if a ray passes it by, or starts, no farther off. */
  private static final double SLACK = Touch.GAP;

  /**
   * So many rays go together: enough for their cache misses to overlap, and few enough for what
   * they fetch to stay in the cache.
   */
  private static final int GROUP = 32;

  final Transform transform = new Transform();
  final TownStart start = new TownStart();

  /** One for each ray of a group, so that each can stop at an item and go on later. */
  private final BvhTraversal[] placements = new BvhTraversal[GROUP];

  private final BvhTraversal faces = new BvhTraversal();
  private final RayFrame frame = new RayFrame();
  private final double[] normal = new double[3];

  /** The rays that are still searching, by their places in the group, and the item of each. */
  private final int[] searching = new int[GROUP];

  private final int[] items = new int[GROUP];

  /** Keeps the compiler from dropping the loads of {@link #prefetch}. */
  double prefetched;

  TownCaster() {
    Arrays.setAll(placements, _ -> new BvhTraversal());
  }

  /** A sight line that has a hit looks for no nearer one. */
  void cast(TownIndex town, Ray[] rays, int first, int end, boolean sight) {
    int used = Math.min(GROUP, end - first);
    for (int k = 0; k < used; k++) {
      placements[k].prepare();
    }
    faces.prepare();
    for (int table = 0; table < town.tables(); table++) {
      for (int from = first; from < end; from += GROUP) {
        cast(town, table, rays, from, Math.min(end, from + GROUP), sight);
      }
    }
    for (int k = 0; k < used; k++) {
      placements[k].forget();
    }
    faces.forget();
  }

  /** In rounds: each ray names its next item, all are fetched, and then each is searched. */
  private void cast(TownIndex town, int number, Ray[] rays, int from, int to, boolean sight) {
    TableIndex table = town.table(number);
    int count = 0;
    for (int k = 0; k < to - from; k++) {
      Ray ray = rays[from + k];
      if (!isOpen(ray, sight)
          || !table.bvh.mayMeet(ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range)) {
        continue;
      }
      if (table.items() == 1) {
        // The root of the mesh's own BVH turns a ray away as quickly as the table's would.
        if (town.sees(number, 0, ray.layers, ray.ignored)) {
          castAtPart(town, number, 0, ray, sight);
        }
      } else {
        placements[k].alongRay(
            table.bvh, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, SLACK);
        count = listNextItem(town, number, ray, k, count);
      }
    }
    while (count > 0) {
      prefetch(table, count);
      int listed = count;
      count = 0;
      for (int n = 0; n < listed; n++) {
        int k = searching[n];
        Ray ray = rays[from + k];
        castAtPart(town, number, items[n], ray, sight);
        if (isOpen(ray, sight)) {
          placements[k].shorten(ray.range);
          count = listNextItem(town, number, ray, k, count);
        }
      }
    }
  }

  private static boolean isOpen(Ray ray, boolean sight) {
    return ray.range >= 0 && !(sight && ray.hit);
  }

  /** Lists the next item that ray k sees, if there is one, and returns the list's new length. */
  private int listNextItem(TownIndex town, int number, Ray ray, int k, int count) {
    TableIndex table = town.table(number);
    boolean all = ray.ignored == Placement.NONE && town.seesAll(number, ray.layers);
    int item = placements[k].next();
    while (!all
        && item != BvhTraversal.DONE
        && !town.sees(number, table.row(item), ray.layers, ray.ignored)) {
      item = placements[k].next();
    }
    searching[count] = k;
    items[count] = item;
    return item == BvhTraversal.DONE ? count : count + 1;
  }

  private void prefetch(TableIndex table, int count) {
    double sum = 0;
    for (int n = 0; n < count; n++) {
      sum += table.touchForRays(items[n]);
    }
    for (int n = 0; n < count; n++) {
      sum += table.touchRoot(items[n]);
    }
    prefetched = sum;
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
    return Arrays.stream(placements).mapToLong(BvhTraversal::vectorTests).sum()
        + faces.vectorTests();
  }
}
