package dev.talus.internal.index;

import static dev.talus.internal.index.FaceGrid.SLACK;

import dev.talus.internal.geometry.Triangles;

/**
 * The parts of a {@link GridSquare} that a triangle may touch, row by row: those that none of its
 * edges has wholly on its outer side. The triangle's box is left to the caller.
 */
final class TriangleRaster {
  private static final int EDGES = 3;

  /** Far more than doubles can be off by, within the limits of a town. */
  private static final double ROUNDING = 1e-6;

  /** For each edge, the column that it allows in row 0 and the change from row to row. */
  private final double[] west = new double[EDGES];

  private final double[] east = new double[EDGES];
  private final double[] run = new double[EDGES];

  /** Takes a triangle's corners, and a square of 2^bits x 2^bits parts. */
  void aim(double[] t, int at, GridSquare square, int bits) {
    GridSquare first = square.part(0, 0, bits);
    double perPart = 0.5 / first.half();
    double reach = 0.5 + (SLACK + ROUNDING) * perPart;
    double turn = Math.signum(Triangles.twiceArea(t, at));
    for (int edge = 0, a = at, b = at + 6; edge < EDGES; edge++, b = a, a += 3) {
      double rise = t[a + 1] - t[b + 1];
      run[edge] = (t[a] - t[b]) / rise;
      double column = (t[b] - first.centreX() + run[edge] * (first.centreY() - t[b + 1])) * perPart;
      double margin = (Math.abs(run[edge]) + 1) * reach;
      west[edge] = turn * rise < 0 ? column - margin : Double.NaN;
      east[edge] = turn * rise > 0 ? column + margin : Double.NaN;
    }
  }

  /** The first column of a row, and at least {@code least}. NaN limits nothing. */
  int first(int row, int least) {
    int first = least;
    for (int edge = 0; edge < EDGES; edge++) {
      first = Math.max(first, (int) Math.ceil(west[edge] + run[edge] * row));
    }
    return first;
  }

  int last(int row, int greatest) {
    int cut = 0;
    for (int edge = 0; edge < EDGES; edge++) {
      cut = Math.max(cut, (int) Math.ceil(greatest - (east[edge] + run[edge] * row)));
    }
    return greatest - cut;
  }
}
