package dev.talus.io.internal.terrain;

import dev.talus.Area;
import dev.talus.Grid;
import java.io.IOException;

/** Gathers a raster's rows into bands as high as a page, so that each page is written once. */
public final class Rows {
  /** Bands get lower on maps over 32,768 samples wide, and memory stays the same. */
  private static final int MAX_BAND_SAMPLES = 1 << 22;

  /** Decodes the next row of a file, west to east. */
  public interface Source {
    void next(float[] row) throws IOException;
  }

  private Rows() {}

  public static Area all(Grid grid) {
    return new Area(0, 0, grid.columns(), grid.rows());
  }

  public static String order(boolean northFirst) {
    return northFirst ? "north row first" : "south row first";
  }

  public static void copy(
      TerrainInput input, Area area, boolean northFirst, Source source, TerrainReader.Sink sink)
      throws IOException {
    int columns = area.columns();
    int height = Math.min(Grid.PAGE_CELLS, Integer.highestOneBit(MAX_BAND_SAMPLES / columns));
    float[] row = new float[columns];
    float[] band = new float[columns * Math.min(height, area.rows())];
    for (int done = 0; done < area.rows(); ) {
      int j = northFirst ? area.j() + area.rows() - 1 - done : area.j() + done;
      int rows = Math.min(area.rows() - done, northFirst ? j % height + 1 : height - j % height);
      input.check(
          () -> {
            for (int r = 0; r < rows; r++) {
              source.next(row);
              System.arraycopy(row, 0, band, (northFirst ? rows - 1 - r : r) * columns, columns);
            }
          });
      sink.heights(new Area(area.i(), northFirst ? j - rows + 1 : j, columns, rows), band);
      done += rows;
    }
  }
}
