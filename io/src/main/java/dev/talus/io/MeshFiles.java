package dev.talus.io;

import dev.talus.Mesh;
import dev.talus.io.internal.MeshReader;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Reads meshes from OBJ and glTF 2 files. It opens local files only, and no material or texture.
 */
public final class MeshFiles {
  private MeshFiles() {}

  /** As {@link #read(Path, MeshOptions)}, with the default options. */
  public static Mesh read(Path file) throws IOException {
    return read(file, MeshOptions.defaults());
  }

  /**
   * Reads all the triangles of a file whose name ends in {@code .obj}, {@code .gltf} or {@code
   * .glb}, in any letter case. A triangle's material is the file's number for it, counted from 0.
   *
   * @throws IOException naming the file and the place in it, if it is damaged, compressed or too
   *     large, or has no triangle with an area
   */
  public static Mesh read(Path file, MeshOptions options) throws IOException {
    return MeshReader.read(file, options.up == MeshOptions.Up.Y, options.invert);
  }
}
