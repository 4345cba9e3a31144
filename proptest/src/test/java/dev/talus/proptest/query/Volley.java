package dev.talus.proptest.query;

import dev.talus.Rays;
import dev.talus.Snapshot;
import dev.talus.proptest.query.Soup.Vec;
import java.util.Arrays;
import java.util.Random;

/** A batch of rays, and everything that a cast can say about them. */
final class Volley {
  final int count;
  final double[][] origins;
  final double[][] ways;
  final float[] ranges;
  final float[] distances;
  final double[][] points;
  final float[][] normals;
  final int[] materials;
  final long[] placements;
  final int[] triangles;
  final boolean[] backFaces;
  final boolean[] blocked;

  Volley(int count) {
    this.count = count;
    origins = new double[3][count];
    ways = new double[3][count];
    ranges = new float[count];
    distances = new float[count];
    points = new double[3][count];
    normals = new float[3][count];
    materials = new int[count];
    placements = new long[count];
    triangles = new int[count];
    backFaces = new boolean[count];
    blocked = new boolean[count];
  }

  /** Rays in and around a box, many of them level, upright or along an axis. */
  static Volley around(Random random, int count, Vec least, Vec greatest) {
    Volley volley = new Volley(count);
    for (int k = 0; k < count; k++) {
      Vec from = near(random, least, greatest, 0.3);
      Vec way = near(random, least, greatest, 0).minus(from);
      way =
          switch (random.nextInt(10)) {
            case 0 -> new Vec(0, 0, way.z());
            case 1 -> new Vec(way.x(), way.y(), 0);
            case 2 -> new Vec(0, way.y(), way.z());
            case 3 -> new Vec(way.x() * 1e-7, way.y() * 1e-9, way.z());
            default -> way;
          };
      float range = (float) way.length() * random.nextFloat(1.5f);
      volley.set(k, from, way, random.nextBoolean() ? range : Float.POSITIVE_INFINITY);
    }
    return volley;
  }

  private static Vec near(Random random, Vec least, Vec greatest, double beyond) {
    Vec size = greatest.minus(least);
    return least.plus(
        new Vec(
            size.x() * random.nextDouble(-beyond, 1 + beyond),
            size.y() * random.nextDouble(-beyond, 1 + beyond),
            size.z() * random.nextDouble(-beyond, 1 + beyond)));
  }

  void set(int k, Vec from, Vec way, float range) {
    origins[0][k] = from.x();
    origins[1][k] = from.y();
    origins[2][k] = from.z();
    ways[0][k] = way.x();
    ways[1][k] = way.y();
    ways[2][k] = way.z();
    ranges[k] = range;
  }

  static Vec at(double[][] coordinates, int k) {
    return new Vec(coordinates[0][k], coordinates[1][k], coordinates[2][k]);
  }

  Vec normal(int k) {
    return new Vec(normals[0][k], normals[1][k], normals[2][k]);
  }

  Rays rays() {
    return Rays.of(origins[0], origins[1], origins[2], ways[0], ways[1], ways[2])
        .withRanges(ranges);
  }

  Volley cast(Snapshot now, Rays.Target target) {
    return cast(now, rays().withTarget(target));
  }

  /** Casts {@link #rays}, to which the caller has added options. */
  Volley cast(Snapshot now, Rays rays) {
    now.cast(
        rays,
        Rays.Hits.of(distances)
            .withPoints(points[0], points[1], points[2])
            .withNormals(normals[0], normals[1], normals[2])
            .withMaterials(materials)
            .withPlacements(placements)
            .withTriangles(triangles)
            .withBackFaces(backFaces));
    now.blocked(rays, blocked);
    return this;
  }

  int digest() {
    return Arrays.deepHashCode(
        new Object[] {
          distances, points, normals, materials, placements, triangles, backFaces, blocked
        });
  }
}
