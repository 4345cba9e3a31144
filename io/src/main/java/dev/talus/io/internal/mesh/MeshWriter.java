package dev.talus.io.internal.mesh;

import dev.talus.Mesh;
import dev.talus.io.internal.file.WholeFile;
import dev.talus.io.internal.mesh.gltf.GltfWriter;
import dev.talus.io.internal.mesh.model.ExportedMesh;
import dev.talus.io.internal.mesh.obj.ObjWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Chooses a mesh file's writer by its suffix. */
public final class MeshWriter {
  private MeshWriter() {}

  public static void write(Mesh mesh, Path file, boolean yUp, boolean invert, boolean overwrite)
      throws IOException {
    MeshFormat format = MeshFormat.of(file);
    if (mesh.triangleCount() == 0) {
      throw new IOException(file + " cannot be written: the mesh has no triangle");
    }
    ExportedMesh model = new ExportedMesh(mesh, yUp, invert);
    WholeFile.Payload content =
        switch (format) {
          case OBJ -> out -> ObjWriter.write(model, out);
          case GLTF -> new GltfWriter(model, yUp)::writeText;
          case GLB -> new GltfWriter(model, yUp)::writeBinary;
          case STL ->
              throw new IOException(file + ": STL can only be read; write .obj, .gltf or .glb");
          case null ->
              throw new IOException(
                  file + " is not named .obj, .gltf or .glb: choose one of those");
        };
    long leastBytes = (long) model.triangles.length * Short.BYTES;
    WholeFile.write(file, leastBytes, overwrite, content);
  }
}
