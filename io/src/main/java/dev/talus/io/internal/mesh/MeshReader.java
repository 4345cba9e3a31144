package dev.talus.io.internal.mesh;

import dev.talus.Mesh;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.mesh.gltf.GltfReader;
import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.mesh.obj.ObjReader;
import java.io.IOException;
import java.nio.file.Path;

/** Chooses a mesh file's reader by its suffix. */
public final class MeshReader {
  private MeshReader() {}

  public static Mesh read(Path file, boolean yUp, boolean invert) throws IOException {
    LocalFiles.requireRegular(file);
    MeshBuilder builder = new MeshBuilder();
    switch (MeshFormat.of(file, "convert it to OBJ or glTF")) {
      case OBJ -> ObjReader.read(file, builder);
      case GLTF, GLB -> GltfReader.read(file, builder);
    }
    Mesh mesh = builder.build(yUp, invert);
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " has no triangle with an area");
    }
    return mesh;
  }
}
