package dev.talus.io.internal.mesh;

import dev.talus.Mesh;
import dev.talus.io.MeshOptions;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.mesh.gltf.GltfReader;
import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.mesh.obj.ObjReader;
import dev.talus.io.internal.mesh.stl.StlReader;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Chooses a mesh file's reader by its suffix. */
public final class MeshReader {
  private MeshReader() {}

  /** Without an axis, STL has z up, as in CAD programs, and the others y. */
  public static Mesh read(Path file, MeshOptions.@Nullable Up up, boolean invert)
      throws IOException {
    LocalFiles.requireRegular(file);
    MeshBuilder builder = new MeshBuilder();
    MeshFormat format = MeshFormat.of(file);
    switch (format) {
      case null ->
          throw new IOException(
              file + " is not named .obj, .gltf, .glb or .stl: convert it to one of those");
      case STL -> StlReader.read(file, builder);
      case OBJ -> ObjReader.read(file, builder);
      case GLTF, GLB -> GltfReader.read(file, builder);
    }
    Mesh mesh;
    try {
      mesh = builder.build(up == null ? format != MeshFormat.STL : up == MeshOptions.Up.Y, invert);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " has no triangle with an area");
    }
    return mesh;
  }
}
