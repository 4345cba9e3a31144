package dev.talus.io.internal;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.file.Path;

/** Chooses a mesh file's reader by its suffix. */
public final class MeshReader {
  private MeshReader() {}

  public static Mesh read(Path file, boolean yUp, boolean invert) throws IOException {
    LocalFiles.requireRegular(file);
    MeshBuilder builder = new MeshBuilder();
    switch (MeshFormat.of(file, "convert it to OBJ or glTF")) {
      case OBJ -> ObjMesh.read(file, builder);
      case GLTF, GLB -> GltfMesh.read(file, builder);
    }
    Mesh mesh = builder.build(yUp, invert);
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " has no triangle with an area");
    }
    return mesh;
  }
}
