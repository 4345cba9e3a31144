package dev.talus.io.internal.mesh.obj;

import dev.talus.io.internal.mesh.model.MeshBuilder;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads a Wavefront OBJ file. OBJ libraries round vertices to floats, which at map coordinates are
 * half a metre apart.
 */
public final class ObjReader {
  /** Nine digits cannot overflow. */
  private static final Pattern VERTEX_NUMBER = Pattern.compile("-?\\d{1,9}");

  private final MeshBuilder mesh;
  private final Map<String, Integer> materials = new HashMap<>();
  private int material;

  private ObjReader(MeshBuilder mesh) {
    this.mesh = mesh;
  }

  public static void read(Path file, MeshBuilder mesh) throws IOException {
    ObjReader obj = new ObjReader(mesh);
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

  private void readVertices(ObjStatements statements) throws IOException {
    double[] position = new double[3];
    while (statements.advance()) {
      String[] words = statements.words();
      if (words[0].equals("v")) {
        if (words.length < 4) {
          throw new IllegalArgumentException("a vertex needs three coordinates");
        }
        for (int axis = 0; axis < 3; axis++) {
          position[axis] = Words.number("a coordinate", words[axis + 1]);
        }
        // Weights and colours are not used. But a lost line end would shift every later vertex.
        if (Arrays.stream(words).skip(4).anyMatch(word -> word.matches("(?i)[vf]"))) {
          throw new IllegalArgumentException("two statements share a line");
        }
        mesh.vertex(position);
      }
    }
  }

  /** A pass of its own, because a face may come before its vertices. */
  private void readFaces(ObjStatements statements) throws IOException {
    int verticesSoFar = 0;
    while (statements.advance()) {
      String[] words = statements.words();
      switch (words[0]) {
        case "v" -> verticesSoFar++;
        case "usemtl" -> useMaterial(String.join(" ", words));
        case "f" -> addFace(words, verticesSoFar);
        default -> {}
      }
    }
  }

  private void useMaterial(String name) {
    material = materials.computeIfAbsent(name, _ -> materials.size());
    if (material > Character.MAX_VALUE) {
      throw new IllegalArgumentException("a mesh may have only 65536 materials");
    }
  }

  private void addFace(String[] words, int verticesSoFar) {
    if (words.length < 4) {
      // A point or a line has no area.
      return;
    }
    int[] corners = new int[words.length - 1];
    Arrays.setAll(corners, n -> vertexOf(words[n + 1], verticesSoFar));
    Polygon.add(mesh, corners, material);
  }

  /** A corner is vertex/texture/normal, and a negative vertex counts back from the face's line. */
  private int vertexOf(String corner, int verticesSoFar) {
    int slash = corner.indexOf('/');
    String digits = slash < 0 ? corner : corner.substring(0, slash);
    int number = VERTEX_NUMBER.matcher(digits).matches() ? Integer.parseInt(digits) : 0;
    if (number == 0) {
      throw new IllegalArgumentException(
          Words.quote(corner) + " is not the number of a vertex, counted from 1");
    }
    int index = number < 0 ? verticesSoFar + number : number - 1;
    if (index < 0 || index >= mesh.vertexCount()) {
      throw new IllegalArgumentException(
          "the corner %s is out of range: the file has %s vertices, counted from 1"
              .formatted(Words.quote(corner), mesh.vertexCount()));
    }
    return index;
  }
}
