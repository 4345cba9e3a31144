package dev.talus.internal.index;

import dev.talus.internal.geometry.Triangles;
import dev.talus.internal.page.Mixer;
import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/** Finds a mesh's shells: the sets of faces that are joined by vertices at the same position. */
final class Shells {
  private static final int HAS_UP = 1;
  private static final int HAS_DOWN = 2;

  private Shells() {}

  /**
   * For each triangle, twice a number that its shell shares, plus one if the shell faces both up
   * and down.
   */
  static int[] ofTriangles(TriangleMesh mesh) {
    int[] ofVertex = ofVertices(mesh.vertices(), mesh.triangles());
    byte[] facings = new byte[ofVertex.length];
    int[] shells = new int[mesh.triangleCount()];
    double[] normal = new double[3];
    for (int t = 0; t < shells.length; t++) {
      shells[t] = ofVertex[mesh.triangles()[3 * t]];
      mesh.areaNormal(t, normal);
      int facing = Triangles.facing(normal, 0);
      facings[shells[t]] |= (byte) (facing > 0 ? HAS_UP : facing < 0 ? HAS_DOWN : 0);
    }
    Arrays.setAll(shells, t -> 2 * shells[t] + (facings[shells[t]] == (HAS_UP | HAS_DOWN) ? 1 : 0));
    return shells;
  }

  /** Returns each vertex's representative, by union and find. */
  private static int[] ofVertices(double[] vertices, int[] triangles) {
    int[] parent = firstAtSamePosition(vertices);
    for (int n = 0; n < triangles.length; n += 3) {
      int root = find(parent, triangles[n]);
      root = join(parent, root, find(parent, triangles[n + 1]));
      join(parent, root, find(parent, triangles[n + 2]));
    }
    for (int vertex = 0; vertex < parent.length; vertex++) {
      parent[vertex] = find(parent, vertex);
    }
    return parent;
  }

  /**
   * An open hash table of vertex numbers, since a map of boxed positions takes ten times as long.
   */
  private static int[] firstAtSamePosition(double[] vertices) {
    int[] first = new int[vertices.length / 3];
    int[] table = new int[Integer.highestOneBit(first.length + 1) * 4];
    Arrays.fill(table, -1);
    for (int vertex = 0; vertex < first.length; vertex++) {
      int at = 3 * vertex;
      long hash = 0;
      for (int axis = 0; axis < 3; axis++) {
        hash = Mixer.mix(hash ^ Double.doubleToRawLongBits(vertices[at + axis]));
      }
      int slot = (int) hash & (table.length - 1);
      while (table[slot] >= 0
          && !Arrays.equals(vertices, at, at + 3, vertices, 3 * table[slot], 3 * table[slot] + 3)) {
        slot = (slot + 1) & (table.length - 1);
      }
      if (table[slot] < 0) {
        table[slot] = vertex;
      }
      first[vertex] = table[slot];
    }
    return first;
  }

  private static int find(int[] parent, int vertex) {
    int at = vertex;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  private static int join(int[] parent, int a, int b) {
    parent[Math.max(a, b)] = Math.min(a, b);
    return Math.min(a, b);
  }
}
