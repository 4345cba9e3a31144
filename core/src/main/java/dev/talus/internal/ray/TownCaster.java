package dev.talus.internal.ray;

import dev.talus.internal.town.BoxSearch;
import dev.talus.internal.town.Solid;
import dev.talus.internal.town.Solids;

/**
 * Casts rays at the town, each in the coordinates of the meshes that it comes near.
 *
 * <p>A triangle is looked at along the ray, and is hit if it then covers the ray's origin. Faces
 * that share an edge work out the same number for it, so nothing passes between them.
 */
final class TownCaster {
  /** In metres: a near miss is a hit, which closes the seams between separately placed meshes. */
  private static final double SLACK = 1e-7;

  private final BoxSearch placements = new BoxSearch();
  private final BoxSearch faces = new BoxSearch();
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
  void cast(Solids town, Ray[] rays, int count, boolean sight) {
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

  private void cast(Solids town, Ray ray, boolean sight) {
    placements.alongRay(
        town.tree, ray.x, ray.y, ray.z, ray.dx, ray.dy, ray.dz, ray.range, 4 * SLACK);
    double flat = Math.sqrt(ray.dx * ray.dx + ray.dy * ray.dy);
    double east = flat > 1e-100 ? -ray.dy / flat : 1;
    double north = flat > 1e-100 ? ray.dx / flat : 0;
    level = flat;
    for (int place = placements.next(); place != BoxSearch.DONE; place = placements.next()) {
      Solid solid = town.all[place];
      enter(solid, ray, east, north);
      for (int face = faces.next(); face != BoxSearch.DONE; face = faces.next()) {
        double distance = distance(solid.vertices, solid.triangles, face) * solid.scale;
        if (distance < ray.range || (distance == ray.range && winsTie(ray, place, face))) {
          if (sight && endsOnPlane(ray, solid, face, distance)) {
            continue;
          }
          ray.hit = true;
          ray.range = distance;
          ray.solid = place;
          ray.triangle = face;
          if (sight) {
            return;
          }
          faces.shorten(distance * solid.perScale);
          placements.shorten(distance);
        }
      }
    }
  }

  /** Such a face hides nothing. This covers ceilings, into which a sight line has been raised. */
  private boolean endsOnPlane(Ray ray, Solid solid, int face, double distance) {
    solid.normal(face, normal);
    double approach = Math.abs(normal[0] * ray.dx + normal[1] * ray.dy + normal[2] * ray.dz);
    double allowed = 2 * Ray.rounding(ray.z + ray.dz * distance) * Math.abs(normal[2]);
    return Math.min(distance, ray.range - distance) * approach < allowed;
  }

  /** The terrain wins, then the lower id and the earlier triangle, in whatever order they come. */
  private static boolean winsTie(Ray ray, int place, int face) {
    return !ray.hit || place < ray.solid || (place == ray.solid && face < ray.triangle);
  }

  private void enter(Solid solid, Ray ray, double east, double north) {
    x = solid.meshX(ray.x - solid.x, ray.y - solid.y) * solid.perScale;
    y = solid.meshY(ray.x - solid.x, ray.y - solid.y) * solid.perScale;
    z = (ray.z - solid.z) * solid.perScale;
    dx = solid.meshX(ray.dx, ray.dy);
    dy = solid.meshY(ray.dx, ray.dy);
    dz = ray.dz;
    acrossX = solid.meshX(east, north);
    acrossY = solid.meshY(east, north);
    slack = SLACK * solid.perScale;
    faces.alongRay(solid.tree, x, y, z, dx, dy, dz, ray.range * solid.perScale, 4 * slack);
  }

  /** In the mesh's units, or NaN for a miss. */
  private double distance(double[] vertices, int[] triangles, int face) {
    int a = 3 * triangles[3 * face];
    int b = 3 * triangles[3 * face + 1];
    int c = 3 * triangles[3 * face + 2];
    double ap = sideways(vertices, a);
    double aq = upwards(vertices, a);
    double bp = sideways(vertices, b);
    double bq = upwards(vertices, b);
    double cp = sideways(vertices, c);
    double cq = upwards(vertices, c);
    double weightA = bp * cq - bq * cp;
    double weightB = cp * aq - cq * ap;
    double weightC = ap * bq - aq * bp;
    double area = weightA + weightB + weightC;
    double turn = Math.copySign(1, area);
    double allowedA = slack * (Math.abs(bp - cp) + Math.abs(bq - cq));
    double allowedB = slack * (Math.abs(cp - ap) + Math.abs(cq - aq));
    double allowedC = slack * (Math.abs(ap - bp) + Math.abs(aq - bq));
    long outside =
        Double.doubleToRawLongBits(turn * weightA + allowedA)
            | Double.doubleToRawLongBits(turn * weightB + allowedB)
            | Double.doubleToRawLongBits(turn * weightC + allowedC);
    // A face that is seen edge on has only rounding for an area. Its neighbours' slack covers it.
    if (outside < 0
        || turn * area <= 1e-3 * (allowedA + allowedB + allowedC)
        || isBeside(ap, bp, cp)
        || isBeside(aq, bq, cq)) {
      return Double.NaN;
    }
    weightA = Math.max(0, turn * weightA);
    weightB = Math.max(0, turn * weightB);
    weightC = Math.max(0, turn * weightC);
    double first = along(vertices, a);
    double distance =
        first
            + (weightB * (along(vertices, b) - first) + weightC * (along(vertices, c) - first))
                / (weightA + weightB + weightC);
    return distance >= -slack ? Math.max(0, distance) : Double.NaN;
  }

  /** Widened edges meet far beyond a sharp corner, and this cuts that tip off. */
  private boolean isBeside(double a, double b, double c) {
    return Math.min(a, Math.min(b, c)) > slack || Math.max(a, Math.max(b, c)) < -slack;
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
}
