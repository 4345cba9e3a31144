package dev.talus.io.internal;

import dev.talus.Mesh;
import java.io.IOException;
import java.nio.file.Path;

/** Chooses a mesh file's writer by its suffix. */
public final class MeshWriter {
  private MeshWriter() {}

  public static void write(Mesh mesh, Path file, boolean yUp, boolean invert, boolean overwrite)
      throws IOException {
    MeshFormat format = MeshFormat.of(file, "choose one of those");
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " cannot be written: the mesh has no triangle");
    }
    Model model = new Model(mesh, yUp, invert);
    WholeFile.Content content =
        switch (format) {
          case OBJ -> out -> ObjOutput.write(model, out);
          case GLTF -> new GltfOutput(model, yUp)::writeText;
          case GLB -> new GltfOutput(model, yUp)::writeBinary;
        };
    long leastBytes = (long) model.triangles.length * Short.BYTES;
    WholeFile.write(file, leastBytes, overwrite, content);
  }
}
