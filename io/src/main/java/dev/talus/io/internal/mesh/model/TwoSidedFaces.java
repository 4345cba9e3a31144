package dev.talus.io.internal.mesh.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Finds the two-sided triangles that need a back. Many exporters call every material two-sided, and
 * backs on a closed solid would only put floors inside it and double its cost.
 */
final class TwoSidedFaces {
  /** Files hold floats, so what differs by this share of the model's size is the same. */
  private static final double ROUNDING = 0x1p-18;

  private record Spot(long x, long y, long z) {}

  private final double[] vertices;
  private final int[] triangles;
  private final int[] chosen;
  private final double grain;

  /** For each vertex, the first at the same position: files split vertices along seams. */
  private final int[] welded;

  /** A union-find forest over the triangles. Those that share an edge make a shell. */
  private final int[] parents;

  TwoSidedFaces(double[] vertices, int vertexCount, int[] triangles, BitSet twoSided) {
    this.vertices = vertices;
    this.triangles = triangles;
    chosen = twoSided.stream().toArray();
    grain =
        ROUNDING
            * IntStream.range(0, 3 * vertexCount)
                .mapToDouble(n -> Math.abs(vertices[n] - vertices[n % 3]))
                .max()
                .orElse(1);
    Map<Spot, Integer> first = new HashMap<>();
    welded = new int[vertexCount];
    Arrays.setAll(
        welded,
        v -> first.computeIfAbsent(new Spot(grains(v, 0), grains(v, 1), grains(v, 2)), _ -> v));
    parents = IntStream.range(0, twoSided.length()).toArray();
  }

  /**
   * All but those of solids. A solid's fronts face outwards, and it is closed, or is a tube of
   * walls whose hidden top and bottom were left out.
   */
  int[] withBacksInSight(int up) {
    long[] edges = new long[3 * chosen.length];
    Arrays.setAll(
        edges, k -> edge(corner(chosen[k / 3], k % 3), corner(chosen[k / 3], (k + 1) % 3)));
    Arrays.sort(edges);
    int[] owners = new int[edges.length];
    for (int k = 0; k < edges.length; k++) {
      owners[
              Arrays.binarySearch(
                  edges, edge(corner(chosen[k / 3], k % 3), corner(chosen[k / 3], (k + 1) % 3)))] =
          chosen[k / 3];
    }
    BitSet besideDoors = new BitSet();
    for (int k = 0; k < edges.length; k++) {
      int triangle = chosen[k / 3];
      int from = corner(triangle, k % 3);
      int to = corner(triangle, (k + 1) % 3);
      int twin = Arrays.binarySearch(edges, edge(to, from));
      if (twin >= 0) {
        parents[shellOf(triangle)] = shellOf(owners[twin]);
      } else if (Math.abs(offset(from, to, up)) > grain) {
        besideDoors.set(triangle);
      }
    }
    Map<Integer, Sums> shells = new HashMap<>();
    for (int n : chosen) {
      Sums sums = shells.computeIfAbsent(shellOf(n), _ -> new Sums());
      sums.hasDoor |= besideDoors.get(n);
      add(n, corner(shellOf(n), 0), sums);
    }
    return IntStream.of(chosen)
        .filter(n -> !Objects.requireNonNull(shells.get(shellOf(n))).isSolid(up))
        .toArray();
  }

  /** Of one shell's triangles, each times a constant. */
  private static final class Sums {
    /** The sum of the normals, which is the size and the direction of the shell's opening. */
    final double[] opening = new double[3];

    double area;
    double volume;
    boolean hasDoor;

    boolean isSolid(int up) {
      return volume > 0 && !hasDoor && Math.abs(opening[up]) < 1e-4 * area;
    }
  }

  private long grains(int vertex, int axis) {
    return Math.round(offset(0, vertex, axis) / grain);
  }

  private static long edge(int from, int to) {
    return (long) from << 32 | to;
  }

  private int corner(int triangle, int n) {
    return welded[triangles[3 * triangle + n]];
  }

  private int shellOf(int triangle) {
    int at = triangle;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  private void add(int triangle, int apex, Sums sums) {
    int a = corner(triangle, 0);
    int b = corner(triangle, 1);
    int c = corner(triangle, 2);
    double[] normal = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      normal[axis] =
          offset(a, b, next) * offset(a, c, last) - offset(a, b, last) * offset(a, c, next);
      sums.opening[axis] += normal[axis];
      sums.volume += offset(apex, a, axis) * normal[axis];
    }
    sums.area += Math.hypot(normal[0], Math.hypot(normal[1], normal[2]));
  }

  private double offset(int from, int to, int axis) {
    return vertices[3 * to + axis] - vertices[3 * from + axis];
  }
}
