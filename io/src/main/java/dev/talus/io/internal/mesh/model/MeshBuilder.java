package dev.talus.io.internal.mesh.model;

import dev.talus.Mesh;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Gathers a mesh. It checks {@link Mesh}'s limits as it goes, while a reader still knows its place.
 */
public final class MeshBuilder {
  public static final int MAX_COUNT = 1 << 24;

  private static final double MAX_COORDINATE = 1e9;

  private double[] vertices = new double[3 * 64];
  private int[] triangles = new int[3 * 64];
  private int[] materials = new int[64];
  private int vertexCount;
  private int triangleCount;
  private final BitSet twoSided = new BitSet();
  private boolean addsTwoSided;

  public int vertexCount() {
    return vertexCount;
  }

  public double coordinate(int vertex, int axis) {
    return vertices[3 * vertex + axis];
  }

  public void vertex(double[] position) {
    requireRoom(vertexCount, "vertices");
    if (3 * vertexCount == vertices.length) {
      vertices = Arrays.copyOf(vertices, 2 * vertices.length);
    }
    for (int axis = 0; axis < 3; axis++) {
      if (!(Math.abs(position[axis]) <= MAX_COORDINATE)) {
        throw new IllegalArgumentException(
            "a vertex has the coordinate "
                + position[axis]
                + ", which is not a finite number within ±1e9");
      }
      vertices[3 * vertexCount + axis] = position[axis];
    }
    vertexCount++;
  }

  /** Whether the triangles that follow can be seen from both sides. */
  public void setTwoSided(boolean twoSided) {
    addsTwoSided = twoSided;
  }

  public void triangle(int a, int b, int c, int material) {
    requireRoom(triangleCount, "triangles");
    if (material != (char) material) {
      throw new IllegalArgumentException("material " + material + " is not from 0 to 65535");
    }
    if (triangleCount == materials.length) {
      triangles = Arrays.copyOf(triangles, 2 * triangles.length);
      materials = Arrays.copyOf(materials, 2 * materials.length);
    }
    triangles[3 * triangleCount] = a;
    triangles[3 * triangleCount + 1] = b;
    triangles[3 * triangleCount + 2] = c;
    twoSided.set(triangleCount, addsTwoSided);
    materials[triangleCount++] = material;
  }

  private static void requireRoom(int count, String things) {
    if (count == MAX_COUNT) {
      throw new IllegalArgumentException("a mesh may have only " + MAX_COUNT + " " + things);
    }
  }

  public Mesh build(boolean yUp, boolean invert) {
    if (!twoSided.isEmpty()) {
      for (int n :
          new TwoSidedFaces(vertices, vertexCount, triangles, twoSided)
              .withBacksInSight(yUp ? 1 : 2)) {
        triangle(triangles[3 * n], triangles[3 * n + 2], triangles[3 * n + 1], materials[n]);
      }
    }
    double[] positions = Arrays.copyOf(vertices, 3 * vertexCount);
    int[] corners = Arrays.copyOf(triangles, 3 * triangleCount);
    if (yUp) {
      for (int n = 0; n < positions.length; n += 3) {
        positions[n + 1] = -vertices[n + 2];
        positions[n + 2] = vertices[n + 1];
      }
    }
    if (invert) {
      for (int n = 0; n < corners.length; n += 3) {
        corners[n + 1] = triangles[n + 2];
        corners[n + 2] = triangles[n + 1];
      }
    }
    return Mesh.of(positions, corners, Arrays.copyOf(materials, triangleCount));
  }
}
