package dev.talus.io.internal.mesh.model;

import dev.talus.Mesh;
import java.util.ArrayList;
import java.util.List;

/**
 * A mesh as a file wants it: on the file's axes, and with the triangles of each material together.
 */
public final class ExportedMesh {
  /** A run of triangles, counted from 0. */
  public record Part(int material, int first, int count) {
    public String name() {
      return "material_" + material;
    }
  }

  public final double[] vertices;
  public final int[] triangles;
  public final List<Part> parts = new ArrayList<>();

  public ExportedMesh(Mesh mesh, boolean yUp, boolean invert) {
    vertices = mesh.vertices();
    for (int n = 0; yUp && n < vertices.length; n += 3) {
      double north = vertices[n + 1];
      vertices[n + 1] = vertices[n + 2];
      vertices[n + 2] = 0 - north;
    }
    int[] materials = mesh.materials();
    int[] next = findParts(materials);
    int[] given = mesh.triangles();
    triangles = new int[given.length];
    for (int t = 0; t < materials.length; t++) {
      int at = 3 * next[materials[t]]++;
      triangles[at] = given[3 * t];
      triangles[at + 1] = given[3 * t + (invert ? 2 : 1)];
      triangles[at + 2] = given[3 * t + (invert ? 1 : 2)];
    }
  }

  /** Returns where each material's triangles start. */
  private int[] findParts(int[] materials) {
    int[] starts = new int[Character.MAX_VALUE + 1];
    for (int material : materials) {
      starts[material]++;
    }
    int first = 0;
    for (int material = 0; material < starts.length; material++) {
      int count = starts[material];
      if (count > 0) {
        parts.add(new Part(material, first, count));
      }
      starts[material] = first;
      first += count;
    }
    return starts;
  }
}
