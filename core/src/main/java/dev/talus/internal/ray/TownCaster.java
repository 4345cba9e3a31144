package dev.talus.internal.ray;

import dev.talus.Placement;
import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.MeshPart;
import dev.talus.internal.index.TableIndex;
import dev.talus.internal.index.TownIndex;
import dev.talus.internal.town.TriangleMesh;

/** Casts rays at the town, each in the coordinates of the meshes that it comes near. */
final class TownCaster {
  /** In metres: a box is searched if a ray passes it by no more than this. */
  private static final double SLACK = 4 * LineTriangle.SEAM;

  final Transform transform = new Transform();

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal faces = new BvhTraversal();
  private final double[] corners = new double[Triangles.DOUBLES];

  // A level unit vector across the ray at hand, and the ray's own level part.
  private double acrossX;
  private double acrossY;
  private double level;

  /** A sight line that has a hit looks for no nearer one. */
  void cast(TownIndex town, Ray[] rays, int count, boolean sight) {
    placements.prepare();
    faces.prepare();
    for (int table = 0; table < town.tables(); table++) {
      for (int k = 0; k < count; k++) {
        Ray ray = rays[k];
        if (ray.range >= 0 && !(sight && ray.hit)) {
          cast(town, table, ray, sight);
        }
      }
    }
    placements.forget();
    faces.forget();
  }

  private void cast(TownIndex town, int number, Ray ray, boolean sight) {
    TableIndex table = town.table(number);
    placements.alongRay(table.bvh, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, SLACK);
    for (int item = placements.next(); item != BvhTraversal.DONE; item = placements.next()) {
      int row = table.row(item);
      if (town.sees(number, row, ray.layers)
          && (ray.ignored == Placement.NONE || table.table.id(row) != ray.ignored)
          && castAtPart(town, number, item, ray, sight)) {
        if (sight) {
          return;
        }
        placements.shorten(ray.range);
      }
    }
  }

  /** Returns whether the ray has a new hit. */
  private boolean castAtPart(TownIndex town, int number, int item, Ray ray, boolean sight) {
    MeshPart part = town.table(number).part(item);
    town.table(number).transform(item, transform);
    double unitsAMetre =
        faces.alongRay(
            part.bvh(), transform, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, SLACK);
    level = Math.sqrt(ray.dx * ray.dx + ray.dy * ray.dy);
    acrossX = level > 1e-100 ? -ray.dy / level : 1;
    acrossY = level > 1e-100 ? ray.dx / level : 0;
    boolean hit = false;
    for (int triangle = faces.next(); triangle != BvhTraversal.DONE; triangle = faces.next()) {
      part.mesh.corners(triangle, transform, ray.x, ray.y, ray.z, corners, 0);
      double distance = distance(ray);
      long face = TownIndex.face(number, item, triangle);
      if ((distance < ray.range || (distance == ray.range && winsTie(town, ray, face)))
          && !(sight && endsOnPlane(ray, part.mesh, triangle, distance))) {
        hit = true;
        ray.hit = true;
        ray.range = distance;
        ray.face = face;
        if (sight) {
          break;
        }
        faces.shorten(distance * unitsAMetre);
      }
    }
    return hit;
  }

  /** Such a face hides nothing. This covers ceilings, into which a sight line has been raised. */
  private boolean endsOnPlane(Ray ray, TriangleMesh mesh, int triangle, double distance) {
    double[] normal = corners;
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

  /** Metres to the triangle whose corners are at hand, or NaN for a miss. */
  private double distance(Ray ray) {
    double distance =
        LineTriangle.touch(
            sideways(0),
            upwards(ray, 0),
            along(ray, 0),
            sideways(3),
            upwards(ray, 3),
            along(ray, 3),
            sideways(6),
            upwards(ray, 6),
            along(ray, 6));
    return distance >= -LineTriangle.SEAM ? Math.max(0, distance) : Double.NaN;
  }

  private double sideways(int at) {
    return corners[at] * acrossX + corners[at + 1] * acrossY;
  }

  private double upwards(Ray ray, int at) {
    return corners[at + 2] * level - (corners[at] * acrossY - corners[at + 1] * acrossX) * ray.dz;
  }

  private double along(Ray ray, int at) {
    return corners[at] * ray.dx + corners[at + 1] * ray.dy + corners[at + 2] * ray.dz;
  }

  long vectorTests() {
    return placements.vectorTests() + faces.vectorTests();
  }
}
