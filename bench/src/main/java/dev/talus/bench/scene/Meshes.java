package dev.talus.bench.scene;

import dev.talus.Mesh;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Meshes that Talus and the peers can be given alike. */
public final class Meshes {
  private Meshes() {}

  /**
   * Takes nine coordinates a triangle, rounds them to the floats that the peers use, and merges
   * equal vertices.
   */
  static Mesh weld(double[] corners) {
    Map<List<Float>, Integer> numbers = new LinkedHashMap<>();
    int[] indices = new int[corners.length / 3];
    for (int n = 0; n < indices.length; n++) {
      List<Float> vertex =
          List.of((float) corners[3 * n], (float) corners[3 * n + 1], (float) corners[3 * n + 2]);
      indices[n] = numbers.computeIfAbsent(vertex, _ -> numbers.size());
    }
    return Mesh.of(
        numbers.keySet().stream().flatMap(List::stream).mapToDouble(Float::doubleValue).toArray(),
        indices);
  }

  public static float[] floatVertices(Mesh mesh) {
    double[] vertices = mesh.vertices();
    float[] floats = new float[vertices.length];
    for (int n = 0; n < floats.length; n++) {
      floats[n] = (float) vertices[n];
    }
    return floats;
  }
}
