package dev.talus.io.internal.scene;

import dev.talus.Collision;
import dev.talus.Mesh;
import dev.talus.Placement;
import dev.talus.io.internal.file.LocalFiles;
import dev.talus.io.internal.mesh.MeshReader;
import dev.talus.io.internal.scene.SceneXml.Element;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns {@code FREEFORM} elements into meshes, reading each file once. */
final class SceneMeshes {
  private static final String OBSP = ".obsp";

  private record MeshKey(Path file, boolean invert) {}

  private final Path scene;
  private final Map<MeshKey, Mesh> meshes = new HashMap<>();

  SceneMeshes(Path scene) {
    this.scene = scene;
  }

  List<Placement> of(Element freeform) throws IOException {
    if (freeform.get("filename").isEmpty()) {
      throw new IllegalArgumentException("a FREEFORM needs a filename");
    }
    Collision collision = collision(freeform);
    boolean invert = inverts(freeform);
    List<Placement> placements = new ArrayList<>();
    for (String name : List.of(freeform.get("filename"), freeform.get("filename2"))) {
      if (!name.isEmpty()) {
        MeshKey source = new MeshKey(find(name), invert);
        Mesh mesh = meshes.get(source);
        if (mesh == null) {
          mesh = MeshReader.read(source.file(), null, invert);
          meshes.put(source, mesh);
        }
        placements.add(
            Placement.of(mesh)
                .withCollision(collision)
                .withName(source.file().getFileName().toString()));
      }
    }
    return placements;
  }

  private static Collision collision(Element freeform) {
    return switch (freeform.lowerCase("collision")) {
      case "", "both" -> Collision.BOTH;
      case "verticaldown" -> Collision.GROUND;
      case "horizontal" -> Collision.WALL;
      case String other ->
          throw new IllegalArgumentException(
              "collision is "
                  + Words.quote(other)
                  + ", not verticaldown, horizontal, both or none");
    };
  }

  private static boolean inverts(Element freeform) {
    return switch (freeform.lowerCase("normalsorientation")) {
      case "", "default" -> false;
      case "invert" -> true;
      case String other ->
          throw new IllegalArgumentException(
              "normalsorientation is " + Words.quote(other) + ", not default or invert");
    };
  }

  private Path find(String name) throws IOException {
    if (!name.toLowerCase(Locale.ROOT).endsWith(OBSP)) {
      Path file = LocalFiles.find(scene, name);
      if (file == null) {
        throw new IllegalArgumentException(Words.quote(name) + ": no such file");
      }
      return file;
    }
    for (String suffix : List.of(".obj", ".glb", ".gltf")) {
      Path file = LocalFiles.find(scene, name.substring(0, name.length() - OBSP.length()) + suffix);
      if (file != null) {
        return file;
      }
    }
    throw new IllegalArgumentException(
        Words.quote(name)
            + " is an OpenBSP map, which cannot be read: export it as OBJ or glTF, to the same name with .obj, .glb or .gltf");
  }
}
