package dev.talus.recast;

import dev.talus.Area;
import dev.talus.Box;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.HeightBlock;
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
    if (area.columns() == 0 || area.rows() == 0) {
      return NONE;
    }
    HeightBlock block = grid.block(withRim(grid, area));
    double[] vertices = vertices(now, block);
    int columns = block.columns() - 1;
    int rows = block.rows() - 1;
    List<NavFace> faces = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        int first = row * block.columns() + column;
        int above = first + block.columns();
        double x = (vertices[3 * first] + vertices[3 * first + 3]) / 2;
        double y = (vertices[3 * first + 1] + vertices[3 * above + 1]) / 2;
        if (!Float.isNaN(now.height(x, y))) {
          int[] round = {first, first + 1, above + 1, above};
          int fold = block.fold(column, row) == Fold.MAIN ? 0 : 1;
          faces.add(face(vertices, round[fold], round[fold + 1], round[fold + 2]));
          faces.add(face(vertices, round[fold + 2], round[(fold + 3) % 4], round[fold]));
        }
      }
    }
    int last = vertices.length - 3;
    Box read = Box.of(vertices[0], vertices[1], vertices[last], vertices[last + 1]);
    return new TerrainFaces(faces, faces.size() == 2 * columns * rows && holds(read, box));
  }

  /** As for Talus's rays, a grid that clamps is solid for one cell past its last column and row. */
  static Area withRim(Grid grid, Area area) {
    return new Area(
        area.i(),
        area.j(),
        area.columns() + (grid.clamps() && area.i() + area.columns() > grid.lastI() ? 1 : 0),
        area.rows() + (grid.clamps() && area.j() + area.rows() > grid.lastJ() ? 1 : 0));
  }

  /** Row by row from the south-west, whichever way the grid runs. */
  private static double[] vertices(Snapshot now, HeightBlock block) {
    long samples = (long) block.columns() * block.rows();
    if (samples > MAX_SAMPLES) {
      throw new IllegalArgumentException(
          "a tile would have %s samples of this terrain, and the most is %s: take smaller cells"
              .formatted(samples, MAX_SAMPLES));
    }
    float[] heights = new float[(int) samples];
    block.read(now, heights);
    double[] vertices = new double[3 * heights.length];
    for (int n = 0; n < heights.length; n++) {
      int column = n % block.columns();
      int row = n / block.columns();
      vertices[3 * n] = now.grid().x(block.i(column, row));
      vertices[3 * n + 1] = now.grid().y(block.j(column, row));
      vertices[3 * n + 2] = heights[n];
    }
    return vertices;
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
