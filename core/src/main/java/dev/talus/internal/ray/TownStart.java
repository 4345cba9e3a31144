package dev.talus.internal.ray;

import static dev.talus.internal.index.BvhTraversal.DONE;

import dev.talus.internal.geometry.Facet;
import dev.talus.internal.geometry.Touch;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/**
 * Settles a ray that starts within {@link Touch#GAP} of the town's triangles. It hits at once if it
 * goes into one, and is otherwise put just in front of them.
 */
final class TownStart {
  /** A face that is left and one that is entered are a sheet if their cosine is under this. */
  private static final double BACK_TO_BACK = -0.999;

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal triangles = new BvhTraversal();
  private final Transform transform = new Transform();

  /** The triangles that the ray touches. */
  private Facet[] facets = {new Facet()};

  private long[] faces = new long[1];
  private int count;

  /** Whether a ray starts in touch with a triangle. */
  boolean touches(TriangleMesh mesh, int triangle, Transform pose, Ray ray) {
    Facet facet = facets[count];
    mesh.corners(triangle, pose, ray.x, ray.y, ray.z, facet.corners, 0);
    return facet.measure()
        && Math.abs(facet.height) <= Touch.GAP
        && facet.distanceTo(0, 0, 0) <= Touch.GAP;
  }

  void settle(TownIndex town, Ray ray) {
    gather(town, ray);
    int entered = -1;
    for (int n = 0; n < count; n++) {
      if (ray.goesInto(facets[n])
          && !isLeftBehind(facets[n], ray)
          && (entered < 0 || town.precedes(faces[n], faces[entered]))) {
        entered = n;
      }
    }
    if (entered >= 0) {
      ray.hit = true;
      ray.range = 0;
      ray.face = faces[entered];
    } else {
      leave(ray);
    }
    count = 0;
  }

  /**
   * Whether a face lies behind one that the ray leaves, as the side of a crate does for a ricochet
   * from the rim of its lid. The top of a two-sided floor is not behind its own underside.
   */
  private boolean isLeftBehind(Facet entered, Ray ray) {
    for (int n = 0; n < count; n++) {
      Facet left = facets[n];
      double cosine = left.nx * entered.nx + left.ny * entered.ny + left.nz * entered.nz;
      if (!ray.goesInto(left)
          && !(cosine < BACK_TO_BACK && entered.nz > Touch.ALONG)
          && entered.top(left.nx, left.ny, left.nz) + left.height <= Ray.CLEAR) {
        return true;
      }
    }
    return false;
  }

  private void leave(Ray ray) {
    double x = ray.x;
    double y = ray.y;
    double z = ray.z;
    for (int n = 0; n < count; n++) {
      Facet f = facets[n];
      if (!ray.goesInto(f)) {
        double moved = f.nx * (ray.x - x) + f.ny * (ray.y - y) + f.nz * (ray.z - z);
        ray.leave(f.nx, f.ny, f.nz, f.height + moved);
      }
    }
  }

  private void gather(TownIndex town, Ray ray) {
    count = 0;
    placements.prepare();
    triangles.prepare();
    for (int number = 0; number < town.tables(); number++) {
      TableIndex table = town.table(number);
      placements.alongRay(table.bvh, ray.x, ray.y, ray.z, 0, 0, 1, 0, Touch.GAP);
      for (int item = placements.next(); item != DONE; item = placements.next()) {
        if (town.sees(number, table.row(item), ray.layers, ray.ignored)) {
          gather(table, number, item, ray);
        }
      }
    }
    placements.forget();
    triangles.forget();
  }

  private void gather(TableIndex table, int number, int item, Ray ray) {
    MeshPart part = table.part(item);
    table.transform(item, transform);
    triangles.alongRay(part.bvh(), transform, ray.x, ray.y, ray.z, 0, 0, 1, 0, Touch.GAP);
    for (int n = triangles.nextTriangle(); n != DONE; n = triangles.nextTriangle()) {
      if (touches(part.mesh, n, transform, ray)) {
        faces[count] = TownIndex.face(number, item, n);
        if (count + 1 == faces.length) {
          grow();
        }
        count++;
      }
    }
  }

  private void grow() {
    Facet[] old = facets;
    faces = Arrays.copyOf(faces, 4 * old.length);
    facets = new Facet[faces.length];
    Arrays.setAll(facets, n -> n < old.length ? old[n] : new Facet());
  }
}
