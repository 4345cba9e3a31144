package dev.talus.proptest.support;

import dev.talus.Collision;
import dev.talus.Mesh;
import dev.talus.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Collects triangles, each with vertices of its own, as many exporters write them. */
public final class Buildings {
  private final List<double[]> triangles = new ArrayList<>();

  public Buildings triangle(double[] a, double[] b, double[] c) {
    triangles.add(new double[] {a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]});
    return this;
  }

  public Buildings quad(double[] a, double[] b, double[] c, double[] d) {
    return triangle(a, b, c).triangle(a, c, d);
  }

  public static double[] p(double x, double y, double z) {
    return new double[] {x, y, z};
  }

  public Buildings floor(double x0, double y0, double x1, double y1, double z) {
    return quad(p(x0, y0, z), p(x1, y0, z), p(x1, y1, z), p(x0, y1, z));
  }

  public Buildings hollowBox(
      double x0, double y0, double x1, double y1, double bottom, double top) {
    double[][] ring = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
    for (int n = 0; n < 4; n++) {
      double[] a = ring[n];
      double[] b = ring[(n + 1) % 4];
      quad(p(a[0], a[1], bottom), p(b[0], b[1], bottom), p(b[0], b[1], top), p(a[0], a[1], top));
    }
    return floor(x0, y0, x1, y1, top);
  }

  public Buildings box(double x0, double y0, double x1, double y1, double bottom, double top) {
    return hollowBox(x0, y0, x1, y1, bottom, top).floor(x1, y0, x0, y1, bottom);
  }

  /** A closed box around the origin. */
  public Buildings slab(double width, double bottom, double top) {
    return box(-width / 2, -width / 2, width / 2, width / 2, bottom, top);
  }

  /** An up-facing sheet of n x n quads from the origin. */
  public Buildings sheet(int n, double cell, Lift lift) {
    for (int j = 0; j < n; j++) {
      for (int i = 0; i < n; i++) {
        quad(
            p(i * cell, j * cell, lift.at(i, j)),
            p((i + 1) * cell, j * cell, lift.at(i + 1, j)),
            p((i + 1) * cell, (j + 1) * cell, lift.at(i + 1, j + 1)),
            p(i * cell, (j + 1) * cell, lift.at(i, j + 1)));
      }
    }
    return this;
  }

  public interface Lift {
    double at(int i, int j);
  }

  /** A triangle's material is its number, cut to 16 bits. */
  public Mesh mesh() {
    double[] vertices = triangles.stream().flatMapToDouble(Arrays::stream).toArray();
    return Mesh.of(
        vertices,
        IntStream.range(0, 3 * triangles.size()).toArray(),
        IntStream.range(0, triangles.size()).map(n -> n & 0xffff).toArray());
  }

  public Placement placed() {
    return Placement.of(mesh());
  }

  /** The same surface with its triangles in another order, each starting at another corner. */
  public static Mesh shuffled(Mesh mesh, Random random) {
    int[] old = mesh.triangles();
    List<Integer> order = new ArrayList<>(IntStream.range(0, old.length / 3).boxed().toList());
    Collections.shuffle(order, random);
    int[] triangles = new int[old.length];
    for (int n = 0; n < order.size(); n++) {
      int first = random.nextInt(3);
      for (int corner = 0; corner < 3; corner++) {
        triangles[3 * n + corner] = old[3 * order.get(n) + (first + corner) % 3];
      }
    }
    return Mesh.of(mesh.vertices(), triangles);
  }

  /** Overlapping slabs, columns, sheds, loose faces and rough sheets, within 40 m of a centre. */
  public static List<Placement> randomTown(Random random, double x, double y) {
    List<Placement> town = new ArrayList<>();
    for (int n = random.nextInt(1, 14); n > 0; n--) {
      Buildings building = new Buildings();
      for (int parts = random.nextInt(1, 7); parts > 0; parts--) {
        building.addRandomPart(random);
      }
      town.add(
          building
              .placed()
              .at(
                  x + random.nextDouble(-15, 15),
                  y + random.nextDouble(-15, 15),
                  random.nextDouble(-2, 2))
              .withTurn(
                  random.nextInt(4) == 0
                      ? 90.0 * random.nextInt(-4, 5)
                      : random.nextDouble(-400, 400))
              .withScale(random.nextDouble(0.5, 1.4))
              .withCollision(
                  List.of(Collision.GROUND, Collision.BOTH, Collision.BOTH, Collision.WALL)
                      .get(random.nextInt(4))));
    }
    return town;
  }

  private void addRandomPart(Random random) {
    double x = random.nextDouble(-8, 2);
    double y = random.nextDouble(-8, 2);
    double east = x + random.nextDouble(0.3, 10);
    double north = y + random.nextDouble(0.3, 10);
    double z = random.nextDouble(-4, 9);
    double phase = random.nextDouble(6);
    switch (random.nextInt(7)) {
      case 0, 1 -> box(x, y, east, north, z, z + random.nextDouble(0.1, 0.6));
      case 2 -> box(x, y, east, north, z - 4, z + random.nextDouble(4));
      case 3 -> hollowBox(x, y, east, north, z - 4, z);
      case 4 ->
          triangle(
              p(x, y, z),
              p(east, random.nextDouble(-8, 8), z + phase),
              p(random.nextDouble(-8, 8), north, z - 1));
      case 5 -> floor(x, y, east, north, z).floor(east, y, x, north, z);
      default ->
          sheet(
              12,
              0.3 + phase / 20,
              (i, j) -> z + StrictMath.sin(phase + i * 0.7) * StrictMath.cos(j * 0.4));
    }
  }
}
