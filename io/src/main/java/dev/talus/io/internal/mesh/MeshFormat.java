package dev.talus.io.internal.mesh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The kinds of mesh file, named as their suffixes are. */
enum MeshFormat {
  OBJ,
  GLTF,
  GLB;

  static MeshFormat of(Path file, String advice) throws IOException {
    for (MeshFormat format : values()) {
      if (file.toString().toUpperCase(Locale.ROOT).endsWith("." + format.name())) {
        return format;
      }
    }
    throw new IOException(file + " is not named .obj, .gltf or .glb: " + advice);
  }
}
