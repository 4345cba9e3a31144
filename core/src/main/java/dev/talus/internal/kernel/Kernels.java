package dev.talus.internal.kernel;

import dev.talus.internal.kernel.jit.Stage;
import dev.talus.internal.kernel.jit.WarmUp;
import java.util.List;
import java.util.stream.Stream;

/**
 * One implementation of every kernel: all vector code, or all scalar twins. {@link Dispatch} is the
 * only way to get one.
 */
public record Kernels(
    String name,
    HeightKernels heights,
    FaceKernels faces,
    BoxKernels boxes,
    TripleKernels triples) {
  static final Kernels SCALAR =
      new Kernels(
          "scalar",
          ScalarHeights.INSTANCE,
          ScalarFaces.INSTANCE,
          new ScalarBoxes(),
          new ScalarTriples());

  /** Loads the incubator's classes, so the caller has checked that they are there. */
  static Kernels vector() {
    return new Kernels(
        "vector-" + Species.BITS,
        new VectorHeights(),
        VectorFaces.INSTANCE,
        new VectorBoxes(),
        new VectorTriples());
  }

  List<Stage> warmUpStages() {
    return Stream.of(heights, faces, boxes, triples)
        .filter(WarmUp.Stages.class::isInstance)
        .flatMap(kernels -> ((WarmUp.Stages) kernels).warmUpStages().stream())
        .toList();
  }

  boolean isScalar() {
    return equals(SCALAR);
  }
}
