package dev.talus.io.internal.mesh.gltf;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of a glTF file. The library's own class has floats, too coarse for map coordinates. */
record GltfNode(
    @Nullable List<Integer> children,
    @Nullable Integer mesh,
    @Nullable Integer skin,
    @Nullable List<Double> weights,
    @Nullable List<Double> matrix,
    @Nullable List<Double> translation,
    @Nullable List<Double> rotation,
    @Nullable List<Double> scale,
    @Nullable Map<String, Object> extensions) {

  boolean isInstanced() {
    return extensions != null && extensions.containsKey("EXT_mesh_gpu_instancing");
  }

  /** The index is for messages. */
  Affine transform(int index) {
    if (matrix != null) {
      return new Affine(numbers(matrix, new double[16], index));
    }
    return Affine.of(
        numbers(translation, new double[3], index),
        numbers(rotation, new double[] {0, 0, 0, 1}, index),
        numbers(scale, new double[] {1, 1, 1}, index));
  }

  private static double[] numbers(@Nullable List<Double> given, double[] standard, int index) {
    if (given == null) {
      return standard;
    }
    if (given.size() != standard.length || given.contains(null)) {
      throw new IllegalArgumentException(
          "node %s has a transform that is not %s numbers".formatted(index, standard.length));
    }
    return given.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
