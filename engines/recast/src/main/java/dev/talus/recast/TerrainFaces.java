package dev.talus.recast;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.Snapshot;
import java.util.ArrayList;
import java.util.List;

/**
 * The terrain's triangles in a box. They come from the samples, since {@link Snapshot#mesh} works
 * on whole pages and would cost a small tile ten times as much.
 *
 * @param isWhole whether there is ground all over the box
 */
record TerrainFaces(List<NavFace> faces, boolean isWhole) {
  static final TerrainFaces NONE = new TerrainFaces(List.of(), false);

  private static final int MAX_SAMPLES = 1 << 20;

  /**
   * Reads the cells that reach into the box.
   *
   * @throws IllegalArgumentException if they are too many
   */
  static TerrainFaces read(Snapshot now, Box box) {
    Grid grid = now.grid();
    double stepX = Math.abs(grid.stepX());
    double stepY = Math.abs(grid.stepY());
    Area area =
        grid.area(box.minX() - stepX, box.minY() - stepY, box.maxX() + stepX, box.maxY() + stepY);
    int columns = area.columns() - 1;
    int rows = area.rows() - 1;
    if (columns < 1 || rows < 1) {
      return NONE;
    }
    double[] vertices = vertices(now, area);
    boolean[] holes = new boolean[columns * rows];
    now.getHoles(area.i(), area.j(), columns, rows, holes);

    List<NavFace> faces = new ArrayList<>();
    // With one step negative, a cell's corners run the other way round.
    boolean isMirrored = grid.stepX() * grid.stepY() < 0;
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int first = row * area.columns() + column;
        int above = first + area.columns();
        int[] round = {
          first, isMirrored ? above : first + 1, above + 1, isMirrored ? first + 1 : above
        };
        if (!holes[row * columns + column] && haveData(vertices, round)) {
          int fold = foldsFromFirst(grid, area.i() + column, area.j() + row) ? 0 : 1;
          faces.add(face(vertices, round[fold], round[fold + 1], round[fold + 2]));
          faces.add(face(vertices, round[fold + 2], round[(fold + 3) % 4], round[fold]));
        }
      }
    }
    int last = vertices.length - 3;
    Box read = Box.of(vertices[0], vertices[1], vertices[last], vertices[last + 1]);
    return new TerrainFaces(faces, faces.size() == 2 * holes.length && holds(read, box));
  }

  private static double[] vertices(Snapshot now, Area area) {
    long samples = (long) area.columns() * area.rows();
    if (samples > MAX_SAMPLES) {
      throw new IllegalArgumentException(
          "a tile would have %s samples of this terrain, and the most is %s: take smaller cells"
              .formatted(samples, MAX_SAMPLES));
    }
    float[] heights = new float[(int) samples];
    now.getHeights(area.i(), area.j(), area.columns(), area.rows(), heights);
    double[] vertices = new double[3 * heights.length];
    for (int n = 0; n < heights.length; n++) {
      vertices[3 * n] = now.grid().x(area.i() + n % area.columns());
      vertices[3 * n + 1] = now.grid().y(area.j() + n / area.columns());
      vertices[3 * n + 2] = heights[n];
    }
    return vertices;
  }

  private static boolean haveData(double[] vertices, int[] corners) {
    for (int corner : corners) {
      if (Double.isNaN(vertices[3 * corner + 2])) {
        return false;
      }
    }
    return true;
  }

  private static boolean foldsFromFirst(Grid grid, int i, int j) {
    return grid.fold() == Fold.CHECKERBOARD ? (i + j) % 2 == 0 : grid.fold() == Fold.MAIN;
  }

  private static NavFace face(double[] vertices, int a, int b, int c) {
    return new NavFace(NavFace.corners(vertices, a, b, c), NavFace.Kind.TERRAIN);
  }

  private static boolean holds(Box outer, Box inner) {
    return outer.minX() <= inner.minX()
        && outer.minY() <= inner.minY()
        && outer.maxX() >= inner.maxX()
        && outer.maxY() >= inner.maxY();
  }
}
