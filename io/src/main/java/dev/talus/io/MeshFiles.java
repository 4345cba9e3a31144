package dev.talus.io;

import dev.talus.Mesh;
import dev.talus.io.internal.mesh.MeshReader;
import dev.talus.io.internal.mesh.MeshWriter;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Reads and writes meshes as OBJ and glTF 2 files, and reads STL. It opens local files only, and no
 * material or texture.
 */
public final class MeshFiles {
  private MeshFiles() {}

  /** As {@link #read(Path, MeshOptions)}, with the default options. */
  public static Mesh read(Path file) throws IOException {
    return read(file, MeshOptions.defaults());
  }

  /**
   * Reads all the triangles of a file whose name ends in {@code .obj}, {@code .gltf}, {@code .glb}
   * or {@code .stl}, in any letter case. A triangle's material is the file's number for it, counted
   * from 0.
   *
   * @throws IOException naming the file and the place in it, if it is damaged, compressed or too
   *     large, or has no triangle with an area
   */
  public static Mesh read(Path file, MeshOptions options) throws IOException {
    return MeshReader.read(file, options.up, options.invert);
  }

  /** As {@link #write(Mesh, Path, MeshOptions)}, with the default options. */
  public static void write(Mesh mesh, Path file) throws IOException {
    write(mesh, file, MeshOptions.defaults());
  }

  /**
   * Writes a mesh as one file, whose name ends in {@code .obj}, {@code .gltf} or {@code .glb}. It
   * appears whole or not at all. Material n is named {@code material_n}, and those in use are
   * listed in rising order.
   *
   * <p>OBJ keeps every coordinate exactly. glTF holds floats, so a mesh that lies far from the
   * origin is stored around its own middle, under a node that moves it back in doubles. That keeps
   * a millimetre in meshes up to 32 km across, wherever they are.
   *
   * @throws IOException naming the file, if it cannot be written or the mesh has no triangle
   */
  public static void write(Mesh mesh, Path file, MeshOptions options) throws IOException {
    MeshWriter.write(mesh, file, options.up != MeshOptions.Up.Z, options.invert, options.overwrite);
  }
}
