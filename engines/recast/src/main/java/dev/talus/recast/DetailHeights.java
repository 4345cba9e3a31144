package dev.talus.recast;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.recast4j.detour.NavMesh;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.PolyMeshDetail;
import org.recast4j.recast.RecastConstants;

/**
 * Gives each polygon the triangles that Detour reads its altitudes from, by halving triangles until
 * they are close to the ground. Recast's own triangulation needs voxels, and on rough ground it
 * drops faces and says so on standard error.
 */
final class DetailHeights {
  /** The true altitude of a polygon at a position in its tile, given a rough one. */
  interface Ground {
    double altitude(int polygon, double x, double z, double rough);
  }

  /** Its number counts from its polygon's first. */
  private record Vertex(int number, double x, double y, double z) {
    double distance(Vertex other) {
      return Math.sqrt((x - other.x) * (x - other.x) + (z - other.z) * (z - other.z));
    }
  }

  /** The way from a vertex to the next of its triangle. */
  private record Edge(Vertex from, boolean isOutline) {}

  private static final int CELLS_BETWEEN_CHECKS = 8;

  private final Ground ground;
  private final double spacing;
  private final double tolerance;
  private final List<Vertex> vertices = new ArrayList<>();
  private final IntStream.Builder triangles = IntStream.builder();
  private int triangleCount;
  private int polygon;
  private int firstVertex;

  private DetailHeights(NavMeasures measures, Ground ground) {
    this.ground = ground;
    spacing = CELLS_BETWEEN_CHECKS * measures.cell;
    tolerance = measures.walker.height() / 16;
  }

  static PolyMeshDetail of(PolyMesh outlines, NavMeasures measures, Ground ground) {
    return new DetailHeights(measures, ground).build(outlines, measures);
  }

  private PolyMeshDetail build(PolyMesh outlines, NavMeasures measures) {
    IntStream.Builder ranges = IntStream.builder();
    for (polygon = 0; polygon < outlines.npolys; polygon++) {
      firstVertex = vertices.size();
      int firstTriangle = triangleCount;
      // Detour takes the first vertices to be the polygon's own.
      List<Vertex> corners = new ArrayList<>();
      for (int n = 0; n < TilePolygons.MAX_CORNERS; n++) {
        int corner = outlines.polys[2 * TilePolygons.MAX_CORNERS * polygon + n];
        if (corner != RecastConstants.RC_MESH_NULL_IDX) {
          corners.add(
              add(
                  outlines.verts[3 * corner] * measures.cell,
                  outlines.verts[3 * corner + 1] * measures.cellHeight + outlines.bmin[1],
                  outlines.verts[3 * corner + 2] * measures.cell));
        }
      }
      for (int n = 2; n < corners.size(); n++) {
        refine(
            new Edge(corners.getFirst(), n == 2),
            new Edge(corners.get(n - 1), true),
            new Edge(corners.get(n), n == corners.size() - 1));
      }
      ranges.add(firstVertex).add(vertices.size() - firstVertex);
      ranges.add(firstTriangle).add(triangleCount - firstTriangle);
    }
    PolyMeshDetail detail = new PolyMeshDetail();
    detail.nmeshes = outlines.npolys;
    detail.meshes = ranges.build().toArray();
    detail.ntris = triangleCount;
    detail.tris = triangles.build().toArray();
    detail.verts = new float[3 * vertices.size()];
    for (Vertex vertex : vertices) {
      int at = 3 * detail.nverts++;
      detail.verts[at] = (float) vertex.x;
      detail.verts[at + 1] = (float) vertex.y;
      detail.verts[at + 2] = (float) vertex.z;
    }
    return detail;
  }

  private Vertex add(double x, double y, double z) {
    vertices.add(new Vertex(vertices.size() - firstVertex, x, y, z));
    return vertices.getLast();
  }

  private void refine(Edge ab, Edge bc, Edge ca) {
    Vertex a = ab.from;
    Vertex b = bc.from;
    Vertex c = ca.from;
    double length = a.distance(b);
    if (length < b.distance(c) || length < c.distance(a)) {
      refine(bc, ca, ab);
    } else if (length <= spacing || isClose(a, b, c, (int) Math.ceil(length / spacing))) {
      triangles.add(a.number).add(b.number).add(c.number);
      triangles.add(flag(ab) | flag(bc) << 2 | flag(ca) << 4);
      triangleCount++;
    } else {
      double x = (a.x + b.x) / 2;
      double z = (a.z + b.z) / 2;
      Vertex middle = add(x, ground.altitude(polygon, x, z, (a.y + b.y) / 2), z);
      refine(ab, new Edge(middle, false), ca);
      refine(new Edge(middle, ab.isOutline), bc, new Edge(c, false));
    }
  }

  private static int flag(Edge edge) {
    return edge.isOutline ? NavMesh.DT_DETAIL_EDGE_BOUNDARY : 0;
  }

  /** Checks a lattice that cuts each edge into some parts. */
  private boolean isClose(Vertex a, Vertex b, Vertex c, int parts) {
    for (int toB = 0; toB <= parts; toB++) {
      for (int toC = 0; toB + toC <= parts; toC++) {
        int toA = parts - toB - toC;
        double x = (toA * a.x + toB * b.x + toC * c.x) / parts;
        double y = (toA * a.y + toB * b.y + toC * c.y) / parts;
        double z = (toA * a.z + toB * b.z + toC * c.z) / parts;
        if (Math.abs(ground.altitude(polygon, x, z, y) - y) > tolerance) {
          return false;
        }
      }
    }
    return true;
  }
}
