package dev.talus.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Triangles whose shared vertices are merged: the mesh that both Talus and Jolt are given. */
final class Welded {
  final double[] vertices;
  final int[] indices;

  /** Takes nine floats a triangle. */
  Welded(float[] corners) {
    Map<List<Float>, Integer> numbers = new LinkedHashMap<>();
    indices = new int[corners.length / 3];
    for (int n = 0; n < indices.length; n++) {
      indices[n] =
          numbers.computeIfAbsent(
              List.of(corners[3 * n], corners[3 * n + 1], corners[3 * n + 2]), _ -> numbers.size());
    }
    vertices =
        numbers.keySet().stream().flatMap(List::stream).mapToDouble(Float::doubleValue).toArray();
  }
}
