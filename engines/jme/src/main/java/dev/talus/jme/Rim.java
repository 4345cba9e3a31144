package dev.talus.jme;

import dev.talus.Area;
import dev.talus.Detail;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.Snapshot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The cell beyond the last column and row of a grid that clamps. It is solid for Talus's rays, and
 * fills an OpenSimulator region out to 256 m.
 */
final class Rim {
  private Rim() {}

  /** As {@link Snapshot#mesh(Area, Detail)}, with any rim that adjoins the samples. */
  static Mesh meshWithRim(Snapshot now, Area samples, Detail detail) {
    Grid grid = now.grid();
    Mesh mesh = now.mesh(samples, detail);
    if (grid.clamps() && samples.i() + samples.columns() > grid.lastI()) {
      mesh = extrude(mesh, 0, grid.x(grid.lastI()), grid.x(grid.lastI() + 1));
    }
    if (grid.clamps() && samples.j() + samples.rows() > grid.lastJ()) {
      mesh = extrude(mesh, 1, grid.y(grid.lastJ()), grid.y(grid.lastJ() + 1));
    }
    return mesh;
  }

  /** Draws out the mesh's own edges along a border, so no level of detail leaves a crack. */
  private static Mesh extrude(Mesh mesh, int axis, double border, double end) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    int[] materials = mesh.materials();
    DoubleStream.Builder moreVertices = DoubleStream.builder();
    Map<Integer, Integer> outer = new HashMap<>();
    for (int at = 0; at < vertices.length; at += 3) {
      if (Math.abs(vertices[at + axis] - border) < Math.abs(end - border) / 2) {
        outer.put(at / 3, vertices.length / 3 + outer.size());
        for (int n = 0; n < 3; n++) {
          moreVertices.add(n == axis ? end : vertices[at + n]);
        }
      }
    }
    IntStream.Builder moreTriangles = IntStream.builder();
    IntStream.Builder moreMaterials = IntStream.builder();
    for (int corner = 0; corner < triangles.length; corner++) {
      int from = triangles[corner];
      int to = triangles[corner % 3 == 2 ? corner - 2 : corner + 1];
      Integer outerFrom = outer.get(from);
      Integer outerTo = outerFrom == null ? null : outer.get(to);
      if (outerFrom != null && outerTo != null) {
        moreTriangles.add(to).add(from).add(outerFrom).add(to).add(outerFrom).add(outerTo);
        moreMaterials.add(materials[corner / 3]).add(materials[corner / 3]);
      }
    }
    return outer.isEmpty()
        ? mesh
        : Mesh.of(
            DoubleStream.concat(Arrays.stream(vertices), moreVertices.build()).toArray(),
            IntStream.concat(Arrays.stream(triangles), moreTriangles.build()).toArray(),
            IntStream.concat(Arrays.stream(materials), moreMaterials.build()).toArray());
  }
}
