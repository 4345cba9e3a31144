package dev.talus.internal.ray;

import dev.talus.internal.geometry.LineTriangle;
import dev.talus.internal.geometry.Transform;
import dev.talus.internal.index.Bvh;
import dev.talus.internal.index.BvhTraversal;
import dev.talus.internal.index.TownBvh;
import dev.talus.internal.town.PlacedMesh;
import dev.talus.internal.town.TriangleMesh;

/** Casts rays at the town, each in the coordinates of the meshes that it comes near. */
final class TownCaster {

  private final BvhTraversal placements = new BvhTraversal();
  private final BvhTraversal faces = new BvhTraversal();
  private final double[] normal = new double[3];

  // The ray in the mesh at hand.
  private double x;
  private double y;
  private double z;
  private double dx;
  private double dy;
  private double dz;
  private double slack;

  // A level unit vector across the ray, and the ray's own level part.
  private double acrossX;
  private double acrossY;
  private double level;

  /** A sight line that has a hit looks for no nearer one. */
  void cast(TownBvh town, Ray[] rays, int count, boolean sight) {
    placements.prepare();
    faces.prepare();
    for (int k = 0; k < count; k++) {
      Ray ray = rays[k];
      if (ray.range >= 0 && !(sight && ray.hit)) {
        cast(town, ray, sight);
      }
    }
    placements.forget();
    faces.forget();
  }

  private void cast(TownBvh town, Ray ray, boolean sight) {
    placements.alongRay(
        town.top(), ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, 4 * LineTriangle.SEAM);
    double flat = Math.sqrt(ray.dx * ray.dx + ray.dy * ray.dy);
    double east = flat > 1e-100 ? -ray.dy / flat : 1;
    double north = flat > 1e-100 ? ray.dx / flat : 0;
    level = flat;
    for (int place = placements.next(); place != BvhTraversal.DONE; place = placements.next()) {
      PlacedMesh placed = town.placement(place);
      enter(placed.transform(), town.faces(place), ray, east, north);
      for (int face = faces.next(); face != BvhTraversal.DONE; face = faces.next()) {
        double distance = distance(placed.mesh(), face) * placed.transform().scale();
        if (distance < ray.range || (distance == ray.range && winsTie(ray, place, face))) {
          if (sight && endsOnPlane(ray, placed, face, distance)) {
            continue;
          }
          ray.hit = true;
          ray.range = distance;
          ray.placement = place;
          ray.triangle = face;
          if (sight) {
            return;
          }
          faces.shorten(distance * placed.transform().perScale());
          placements.shorten(distance);
        }
      }
    }
  }

  /** Such a face hides nothing. This covers ceilings, into which a sight line has been raised. */
  private boolean endsOnPlane(Ray ray, PlacedMesh placed, int face, double distance) {
    placed.normal(face, normal);
    double approach = Math.abs(normal[0] * ray.dx + normal[1] * ray.dy + normal[2] * ray.dz);
    double allowed = 2 * Ray.rounding(ray.z + ray.dz * distance) * Math.abs(normal[2]);
    return Math.min(distance, ray.range - distance) * approach < allowed;
  }

  /** The terrain wins, then the lower id and the earlier triangle, in whatever order they come. */
  private static boolean winsTie(Ray ray, int place, int face) {
    return !ray.hit || place < ray.placement || (place == ray.placement && face < ray.triangle);
  }

  private void enter(Transform transform, Bvh bvh, Ray ray, double east, double north) {
    x = transform.meshX(ray.x, ray.y);
    y = transform.meshY(ray.x, ray.y);
    z = transform.meshZ(ray.z);
    dx = transform.alongX(ray.dx, ray.dy);
    dy = transform.alongY(ray.dx, ray.dy);
    dz = ray.dz;
    acrossX = transform.alongX(east, north);
    acrossY = transform.alongY(east, north);
    slack = LineTriangle.SEAM * transform.perScale();
    faces.alongRay(bvh, x, y, z, dx, dy, dz, ray.range * transform.perScale(), 4 * slack);
  }

  /** In the mesh's units, or NaN for a miss. */
  private double distance(TriangleMesh mesh, int face) {
    double[] v = mesh.vertices();
    int a = 3 * mesh.triangles()[3 * face];
    int b = 3 * mesh.triangles()[3 * face + 1];
    int c = 3 * mesh.triangles()[3 * face + 2];
    double distance =
        LineTriangle.touch(
            sideways(v, a),
            upwards(v, a),
            along(v, a),
            sideways(v, b),
            upwards(v, b),
            along(v, b),
            sideways(v, c),
            upwards(v, c),
            along(v, c),
            slack);
    return distance >= -slack ? Math.max(0, distance) : Double.NaN;
  }

  private double sideways(double[] vertices, int at) {
    return (vertices[at] - x) * acrossX + (vertices[at + 1] - y) * acrossY;
  }

  private double upwards(double[] vertices, int at) {
    double ahead = (vertices[at] - x) * acrossY - (vertices[at + 1] - y) * acrossX;
    return (vertices[at + 2] - z) * level - ahead * dz;
  }

  private double along(double[] vertices, int at) {
    return (vertices[at] - x) * dx + (vertices[at + 1] - y) * dy + (vertices[at + 2] - z) * dz;
  }

  long vectorTests() {
    return placements.vectorTests() + faces.vectorTests();
  }
}
