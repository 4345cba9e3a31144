package dev.talus;

import dev.talus.internal.town.TriangleMesh;
import java.util.Arrays;

/**
 * Triangles to place in a world, in metres with z up. Anticlockwise is a triangle's front.
 *
 * <p>A mesh is immutable and equal to any other with the same content. A world stores it once,
 * however often it is placed. It may have 16,777,216 triangles and as many vertices, with
 * coordinates within ±10<sup>9</sup>.
 */
public final class Mesh {
  private static final int[] BOX_TRIANGLES = {
    0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3,
    7, 1, 7, 5
  };

  final TriangleMesh data;

  Mesh(TriangleMesh data) {
    this.data = data;
  }

  /** As {@link #of(double[], int[], int[])}, with material 0 throughout. */
  public static Mesh of(double[] vertices, int[] triangles) {
    return of(vertices, triangles, new int[triangles.length / 3]);
  }

  /**
   * Copies the arrays, leaving out triangles that have no area.
   *
   * @param vertices x, y and z of each vertex
   * @param triangles three vertex numbers, counted from 0, for each triangle
   * @param materials one for each triangle, from 0 to 65,535
   * @throws IllegalArgumentException naming the first vertex that is not finite or triangle that is
   *     out of range, or if the lengths do not fit together
   */
  public static Mesh of(double[] vertices, int[] triangles, int[] materials) {
    return new Mesh(TriangleMesh.of(vertices, triangles, materials));
  }

  /**
   * A closed box that is centred on the origin, from its whole lengths along x, y and z in metres.
   *
   * @throws IllegalArgumentException unless each is above 0 and at most 10<sup>9</sup>
   */
  public static Mesh box(double x, double y, double z) {
    if (!(x > 0 && y > 0 && z > 0)) {
      throw new IllegalArgumentException("a box cannot measure %s x %s x %s".formatted(x, y, z));
    }
    double[] half = {x / 2, y / 2, z / 2};
    // Bit n of a corner's number says whether it is on the far side along axis n.
    double[] corners = new double[24];
    Arrays.setAll(corners, n -> (((n / 3) >> (n % 3)) & 1) == 0 ? -half[n % 3] : half[n % 3]);
    return of(corners, BOX_TRIANGLES);
  }

  /** The number of triangles that have an area. */
  public int triangleCount() {
    return data.triangleCount();
  }

  /**
   * The SHA-256 of its {@linkplain Encoding#of(Mesh) bytes}, in lower-case hexadecimal. It names
   * the mesh in worlds, deltas and SQL tables. It is worked out at most once, and a mesh that came
   * from a world has it already.
   */
  public String hash() {
    return data.hash();
  }

  /** A copy of the vertices' coordinates. */
  public double[] vertices() {
    return data.vertices().clone();
  }

  /** A copy of the triangles' vertex numbers. */
  public int[] triangles() {
    return data.triangles().clone();
  }

  /** A copy of the triangles' materials. */
  public int[] materials() {
    return data.materials().clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Mesh mesh && data.equals(mesh.data);
  }

  @Override
  public int hashCode() {
    return data.hashCode();
  }

  @Override
  public String toString() {
    return "Mesh[" + triangleCount() + " triangles]";
  }
}
