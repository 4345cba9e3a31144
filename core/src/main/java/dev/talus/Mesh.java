package dev.talus;

import dev.talus.internal.town.Shape;

/**
 * Triangles to place in a world, in metres with z up. Anticlockwise is a triangle's front.
 *
 * <p>A mesh is immutable and equal to any other with the same content. A world stores it once,
 * however often it is placed. It may have 16,777,216 triangles and as many vertices, with
 * coordinates within ±10<sup>9</sup>.
 */
public final class Mesh {
  final Shape shape;

  Mesh(Shape shape) {
    this.shape = shape;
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
    return new Mesh(Shape.of(vertices, triangles, materials));
  }

  /** The number of triangles that have an area. */
  public int triangleCount() {
    return shape.triangleCount();
  }

  /** A copy of the vertices' coordinates. */
  public double[] vertices() {
    return shape.vertices().clone();
  }

  /** A copy of the triangles' vertex numbers. */
  public int[] triangles() {
    return shape.triangles().clone();
  }

  /** A copy of the triangles' materials. */
  public int[] materials() {
    return shape.materials().clone();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Mesh mesh && shape.equals(mesh.shape);
  }

  @Override
  public int hashCode() {
    return shape.hashCode();
  }

  @Override
  public String toString() {
    return "Mesh[" + triangleCount() + " triangles]";
  }
}
