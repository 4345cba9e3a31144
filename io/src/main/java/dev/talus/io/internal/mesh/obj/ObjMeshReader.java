package dev.talus.io.internal.mesh.obj;

import de.javagl.obj.BasicWritableObj;
import de.javagl.obj.ObjFace;
import de.javagl.obj.ObjReader;
import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads a Wavefront OBJ file. */
public final class ObjMeshReader {
  private final MeshBuilder mesh;
  private final Map<String, Integer> materials = new HashMap<>();
  private int material;

  private ObjMeshReader(MeshBuilder mesh) {
    this.mesh = mesh;
  }

  public static void read(Path file, MeshBuilder mesh) throws IOException {
    ObjMeshReader obj = new ObjMeshReader(mesh);
    pass(file, obj::readVertices);
    pass(file, obj::readFaces);
  }

  private interface Pass {
    void over(ObjStatements statements) throws IOException;
  }

  private static void pass(Path file, Pass pass) throws IOException {
    try (ObjStatements statements = new ObjStatements(file)) {
      try {
        pass.over(statements);
      } catch (IllegalArgumentException e) {
        throw statements.error(String.valueOf(e.getMessage()));
      }
    }
  }

  /** The library rounds to floats, which at map coordinates are half a metre apart. */
  private void readVertices(ObjStatements statements) throws IOException {
    double[] position = new double[3];
    while (statements.advance()) {
      String[] words = statements.words();
      if (words[0].equals("v")) {
        if (words.length < 4) {
          throw new IllegalArgumentException("a vertex needs three coordinates");
        }
        for (int axis = 0; axis < 3; axis++) {
          position[axis] = Text.number("a coordinate", words[axis + 1]);
        }
        for (int n = 4; n < words.length; n++) {
          Text.number("a weight or colour", words[n]);
        }
        mesh.vertex(position);
      }
    }
  }

  private void readFaces(ObjStatements statements) throws IOException {
    BasicWritableObj listener = new BasicWritableObj();
    listener.setMaterialGroupNameConsumer(this::useMaterial);
    listener.setFaceConsumer(face -> addFace(face, statements.words()));
    ObjReader.read(statements, listener);
  }

  private void useMaterial(String name) {
    material = materials.computeIfAbsent(name, _ -> materials.size());
    if (material > Character.MAX_VALUE) {
      throw new IllegalArgumentException("a mesh may have only 65536 materials");
    }
  }

  private void addFace(ObjFace face, String[] words) {
    int[] corners = new int[face.getNumVertices()];
    for (int n = 0; n < corners.length; n++) {
      corners[n] = face.getVertexIndex(n);
      if (corners[n] < 0 || corners[n] >= mesh.vertexCount()) {
        throw new IllegalArgumentException(
            "the corner %s is out of range: the file has %s vertices, counted from 1"
                .formatted(Text.quote(words[n + 1]), mesh.vertexCount()));
      }
    }
    Polygon.add(mesh, corners, material);
  }
}
