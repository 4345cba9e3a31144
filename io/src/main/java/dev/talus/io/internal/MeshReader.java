package dev.talus.io.internal;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Chooses a mesh file's reader by its suffix. */
public final class MeshReader {
  private MeshReader() {}

  public static Mesh read(Path file, boolean yUp, boolean invert) throws IOException {
    LocalFiles.requireRegular(file);
    MeshBuilder builder = new MeshBuilder();
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".obj")) {
      ObjMesh.read(file, builder);
    } else if (name.endsWith(".gltf") || name.endsWith(".glb")) {
      GltfMesh.read(file, builder);
    } else {
      throw new IOException(file + " is not named .obj, .gltf or .glb: convert it to OBJ or glTF");
    }
    Mesh mesh = builder.build(yUp, invert);
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " has no triangle with an area");
    }
    return mesh;
  }
}
