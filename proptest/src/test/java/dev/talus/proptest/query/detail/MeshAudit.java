package dev.talus.proptest.query.detail;

import static org.assertj.core.api.Assertions.fail;

import dev.talus.Area;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Mesh;
import dev.talus.proptest.support.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;

/**
 * Compares meshes with a model at every point. Each triangle is clipped against each of the
 * terrain's, and on such a piece both are flat, so the error is greatest at one of its corners.
 */
final class MeshAudit {
  /** By index, with a height in metres. */
  private record Corner(double i, double j, double z) {}

  private record Edge(Corner from, Corner to) {}

  private final Reference model;
  private final Grid grid;
  private final double[] covered;
  private final Set<Edge> unpaired = new HashSet<>();
  private final boolean materials;

  /** The greatest error that has been found, in metres. */
  double worst;

  /** Whether every triangle has been one of the terrain's own. */
  boolean onlyHalfCells = true;

  MeshAudit(Reference model, boolean materials) {
    this.model = model;
    this.materials = materials;
    grid = model.grid;
    covered = new double[model.holes.length];
  }

  /** Checks the vertices, the winding, the materials, and the error against a function of x, y. */
  void add(Mesh mesh, DoubleBinaryOperator allowed) {
    double[] vertices = mesh.vertices();
    int[] triangles = mesh.triangles();
    int[] meshMaterials = mesh.materials();
    List<Corner> corners = new ArrayList<>();
    for (int at = 0; at < vertices.length; at += 3) {
      int i = (int) Math.round((vertices[at] - grid.originX()) / grid.stepX());
      int j = (int) Math.round((vertices[at + 1] - grid.originY()) / grid.stepY());
      corners.add(new Corner(i, j, vertices[at + 2]));
      require(
          vertices[at] == grid.x(i) && vertices[at + 1] == grid.y(j) && vertices[at + 2] == z(i, j),
          "a vertex is no sample",
          corners.getLast());
    }
    require(new HashSet<>(corners).size() == corners.size(), "a vertex is repeated", mesh);
    for (int t = 0; t < meshMaterials.length; t++) {
      List<Corner> face =
          List.of(
              corners.get(triangles[3 * t]),
              corners.get(triangles[3 * t + 1]),
              corners.get(triangles[3 * t + 2]));
      require(area(face) * grid.stepX() * grid.stepY() > 0, "a triangle faces down", face);
      add(area(face) > 0 ? face : face.reversed(), meshMaterials[t], allowed);
    }
  }

  private void add(List<Corner> face, int material, DoubleBinaryOperator allowed) {
    Corner a = face.get(0);
    Corner b = face.get(1);
    Corner c = face.get(2);
    for (Edge edge : List.of(new Edge(a, b), new Edge(b, c), new Edge(c, a))) {
      if (!unpaired.remove(new Edge(edge.to, edge.from))) {
        require(unpaired.add(edge), "two triangles overlap", edge);
      }
    }
    int left = (int) Math.min(a.i, Math.min(b.i, c.i));
    int bottom = (int) Math.min(a.j, Math.min(b.j, c.j));
    for (int j = bottom; j < Math.max(a.j, Math.max(b.j, c.j)); j++) {
      for (int i = left; i < Math.max(a.i, Math.max(b.i, c.i)); i++) {
        for (List<Corner> half : halves(i, j)) {
          List<Corner> piece = clip(clip(clip(half, a, b), b, c), c, a);
          double area = area(piece);
          if (area > 1e-9) {
            covered[model.cell(i, j)] += area;
            onlyHalfCells &= area == 0.5 && area(face) == 0.5;
            int expected = materials ? model.materials[model.cell(i, j)] : 0;
            require(material == expected, "a triangle has the wrong material", face);
            piece.forEach(point -> compare(face, point, allowed));
          }
        }
      }
    }
  }

  private void compare(List<Corner> face, Corner ground, DoubleBinaryOperator allowed) {
    double height = 0;
    for (int n = 0; n < 3; n++) {
      height += face.get(n).z * side(face.get((n + 1) % 3), face.get((n + 2) % 3), ground);
    }
    double error = Math.abs(height / (2 * area(face)) - ground.z);
    double x = grid.originX() + ground.i * grid.stepX();
    double y = grid.originY() + ground.j * grid.stepY();
    require(error <= allowed.applyAsDouble(x, y) + 1e-7, "the error is too great", ground);
    worst = Math.max(worst, error);
  }

  /** Each cell with ground among some samples is covered once, no other is, and no seam is open. */
  void assertCoversExactly(Area samples) {
    for (int j = grid.firstJ(); j < grid.lastJ(); j++) {
      for (int i = grid.firstI(); i < grid.lastI(); i++) {
        if (Math.abs(covered[model.cell(i, j)] - (hasGround(samples, i, j) ? 1 : 0)) > 1e-6) {
          fail("cell (%s, %s) is covered %s times", i, j, covered[model.cell(i, j)]);
        }
      }
    }
    for (Edge edge : unpaired) {
      double i = (edge.from.i + edge.to.i) / 2 + 1e-3 * (edge.to.j - edge.from.j);
      double j = (edge.from.j + edge.to.j) / 2 - 1e-3 * (edge.to.i - edge.from.i);
      require(!hasGround(samples, (int) Math.floor(i), (int) Math.floor(j)), "a crack", edge);
    }
  }

  private boolean hasGround(Area samples, int i, int j) {
    return i >= samples.i()
        && j >= samples.j()
        && i < samples.i() + samples.columns() - 1
        && j < samples.j() + samples.rows() - 1
        && !model.holes[model.cell(i, j)]
        && !Double.isNaN(z(i, j) + z(i + 1, j) + z(i, j + 1) + z(i + 1, j + 1));
  }

  private double z(int i, int j) {
    return model.heights[model.sample(i, j)];
  }

  private List<List<Corner>> halves(int i, int j) {
    Corner a = new Corner(i, j, z(i, j));
    Corner b = new Corner(i + 1, j, z(i + 1, j));
    Corner c = new Corner(i + 1, j + 1, z(i + 1, j + 1));
    Corner d = new Corner(i, j + 1, z(i, j + 1));
    boolean main = grid.fold() == Fold.MAIN || (grid.fold() != Fold.ANTI && (i + j) % 2 == 0);
    return main
        ? List.of(List.of(a, b, c), List.of(a, c, d))
        : List.of(List.of(a, b, d), List.of(b, c, d));
  }

  /** The part of a polygon on the left of a line. */
  private static List<Corner> clip(List<Corner> polygon, Corner from, Corner to) {
    List<Corner> kept = new ArrayList<>(5);
    for (int n = 0; n < polygon.size(); n++) {
      Corner p = polygon.get(n);
      Corner q = polygon.get((n + 1) % polygon.size());
      double sideP = side(from, to, p);
      double sideQ = side(from, to, q);
      if (sideP >= 0) {
        kept.add(p);
      }
      if (sideP * sideQ < 0) {
        double t = sideP / (sideP - sideQ);
        kept.add(new Corner(p.i + t * (q.i - p.i), p.j + t * (q.j - p.j), p.z + t * (q.z - p.z)));
      }
    }
    return kept;
  }

  private static double side(Corner from, Corner to, Corner point) {
    return (to.i - from.i) * (point.j - from.j) - (to.j - from.j) * (point.i - from.i);
  }

  private static double area(List<Corner> polygon) {
    double twice = 0;
    for (int n = 2; n < polygon.size(); n++) {
      twice += side(polygon.getFirst(), polygon.get(n - 1), polygon.get(n));
    }
    return twice / 2;
  }

  private void require(boolean holds, String fault, Object where) {
    if (!holds) {
      fail("%s at %s of %s", fault, where, grid);
    }
  }
}
