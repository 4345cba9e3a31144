package dev.talus.io.internal.mesh;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of mesh file, named as their suffixes are. */
enum MeshFormat {
  OBJ,
  GLTF,
  GLB,
  STL;

  /** Null for another suffix. */
  static @Nullable MeshFormat of(Path file) {
    String name = file.toString().toUpperCase(Locale.ROOT);
    return Stream.of(values())
        .filter(format -> name.endsWith("." + format.name()))
        .findFirst()
        .orElse(null);
  }
}
