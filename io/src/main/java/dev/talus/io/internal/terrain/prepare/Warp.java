package dev.talus.io.internal.terrain.prepare;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.terrain.TerrainReader;
import java.io.IOException;

/** Samples a raster at the positions of another, a tile at a time. */
final class Warp {
  private static final int TILE_COLUMNS = 4 * Grid.PAGE_CELLS;

  /** In the source's cells: how far a parabola may stray from the true positions along a row. */
  private static final double TOLERANCE = 1e-3;

  private static final int FEWEST_FITTED = 8;

  private final CubicSampler sampler;
  private final IndexMap toSource;
  private final float[] tile = new float[TILE_COLUMNS * Grid.PAGE_CELLS];

  private Warp(ScratchRaster source, IndexMap toSource) {
    sampler = new CubicSampler(source);
    this.toSource = toSource;
  }

  static void run(ScratchRaster source, IndexMap toSource, Area target, TerrainReader.Sink sink)
      throws IOException {
    Warp warp = new Warp(source, toSource);
    for (int r = 0; r < target.rows(); r += Grid.PAGE_CELLS) {
      for (int c = 0; c < target.columns(); c += TILE_COLUMNS) {
        Area area =
            new Area(
                target.i() + c,
                target.j() + r,
                Math.min(TILE_COLUMNS, target.columns() - c),
                Math.min(Grid.PAGE_CELLS, target.rows() - r));
        sink.heights(area, warp.fill(area));
      }
    }
  }

  private float[] fill(Area area) {
    double i = area.i() + area.columns() / 2.0;
    double j = area.j() + area.rows() / 2.0;
    double[] here = toSource.apply(i, j);
    double[] east = toSource.apply(i + 1, j);
    double[] north = toSource.apply(i, j + 1);
    sampler.setSpacing(
        Math.hypot(east[0] - here[0], north[0] - here[0]),
        Math.hypot(east[1] - here[1], north[1] - here[1]));
    for (int r = 0; r < area.rows(); r++) {
      fillRun(area.i(), area.j() + r, area.columns(), r * area.columns());
    }
    return tile;
  }

  /** A projection costs as much as fifty samples, so a parabola stands in for it where one fits. */
  private void fillRun(int i, int j, int count, int at) {
    if (count < FEWEST_FITTED) {
      for (int c = 0; c < count; c++) {
        double[] index = toSource.apply(i + c, j);
        tile[at + c] = sampler.at(index[0], index[1]);
      }
      return;
    }
    double half = (count - 1) / 2.0;
    double[] first = toSource.apply(i, j);
    double[] middle = toSource.apply(i + half, j);
    double[] last = toSource.apply(i + 2 * half, j);
    double[] check = toSource.apply(i + half / 2, j);
    Parabola u = Parabola.through(first[0], middle[0], last[0], half);
    Parabola v = Parabola.through(first[1], middle[1], last[1], half);
    if (Math.abs(u.at(half / 2) - check[0]) + Math.abs(v.at(half / 2) - check[1]) < TOLERANCE) {
      for (int c = 0; c < count; c++) {
        tile[at + c] = sampler.at(u.at(c), v.at(c));
      }
    } else {
      fillRun(i, j, count / 2, at);
      fillRun(i + count / 2, j, count - count / 2, at + count / 2);
    }
  }

  private record Parabola(double start, double slope, double bend) {
    /** Through three values that are {@code half} apart. */
    static Parabola through(double first, double middle, double last, double half) {
      double bend = ((last - middle) - (middle - first)) / (2 * half * half);
      return new Parabola(first, (middle - first) / half - bend * half, bend);
    }

    double at(double x) {
      return start + x * (slope + x * bend);
    }
  }
}
