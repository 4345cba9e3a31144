package dev.talus.cli.command.town;

import dev.talus.Box;
import dev.talus.Collision;
import dev.talus.Grid;
import dev.talus.Placement;
import dev.talus.Probe;
import dev.talus.Terrain;
import dev.talus.cli.console.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Says when a placed mesh is not where, or not what, its owner probably meant. */
final class PlacementNotes {
  private PlacementNotes() {}

  static List<String> about(Placement placement, Terrain terrain) {
    List<String> notes = new ArrayList<>();
    Grid grid = terrain.grid();
    Box land =
        Box.of(
            grid.x(grid.firstI()),
            grid.y(grid.firstJ()),
            grid.x(grid.lastI()),
            grid.y(grid.lastJ()));
    double[] vertices = inWorld(placement);
    if (!land.intersects(placement.bounds())) {
      notes.add(
          "the mesh lies outside the terrain, which runs from %s to %s"
              .formatted(
                  Numbers.point(land.minX(), land.minY()),
                  Numbers.point(land.maxX(), land.maxY())));
    } else if (isBuried(vertices, placement.bounds(), terrain)) {
      notes.add("the mesh lies wholly under the ground; --on primary counts Z from the ground");
    }
    if (placement.collision() != Collision.WALL && isInsideOut(placement, vertices)) {
      notes.add(
          "the mesh's top faces down, so nothing can stand on it; if its fronts are clockwise, place it with --invert");
    }
    return notes;
  }

  private static double[] inWorld(Placement placement) {
    double[] own = placement.mesh().vertices();
    double[] m = placement.matrix();
    double[] vertices = new double[own.length];
    for (int at = 0; at < own.length; at += 3) {
      for (int axis = 0; axis < 3; axis++) {
        vertices[at + axis] =
            m[axis] * own[at]
                + m[4 + axis] * own[at + 1]
                + m[8 + axis] * own[at + 2]
                + m[12 + axis];
      }
    }
    return vertices;
  }

  /** A bridge has both ends in its banks, so the ground under its middle counts too. */
  private static boolean isBuried(double[] vertices, Box bounds, Terrain terrain) {
    Probe ground = Probe.primary();
    double x = (bounds.minX() + bounds.maxX()) / 2;
    double y = (bounds.minY() + bounds.maxY()) / 2;
    return terrain.ground(ground, x, y) > bounds.minZ()
        && IntStream.range(0, vertices.length / 3)
            .allMatch(
                n ->
                    terrain.ground(ground, vertices[3 * n], vertices[3 * n + 1])
                        > vertices[3 * n + 2]);
  }

  /** Seen from above: either no face is a front, or on the whole the backs lie over the fronts. */
  private static boolean isInsideOut(Placement placement, double[] vertices) {
    int[] triangles = placement.mesh().triangles();
    double[] scales = placement.scales();
    // A mirrored mesh keeps its fronts, though its corners then run the other way.
    double mirrored = Math.signum(scales[0] * scales[1] * scales[2]);
    double fronts = 0;
    double backs = 0;
    double frontHeights = 0;
    double backHeights = 0;
    for (int t = 0; t < triangles.length; t += 3) {
      int a = 3 * triangles[t];
      int b = 3 * triangles[t + 1];
      int c = 3 * triangles[t + 2];
      double area =
          mirrored
              * ((vertices[b] - vertices[a]) * (vertices[c + 1] - vertices[a + 1])
                  - (vertices[b + 1] - vertices[a + 1]) * (vertices[c] - vertices[a]));
      double height = (vertices[a + 2] + vertices[b + 2] + vertices[c + 2]) / 3;
      fronts += Math.max(area, 0);
      backs += Math.max(-area, 0);
      frontHeights += Math.max(area, 0) * height;
      backHeights += Math.max(-area, 0) * height;
    }
    return backs > 1e-6
        && (fronts < 1e-6 * backs
            || (backs >= 0.999 * fronts && backHeights / backs > frontHeights / fronts + 1e-3));
  }
}
