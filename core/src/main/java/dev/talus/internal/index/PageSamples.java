package dev.talus.internal.index;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.SAMPLES;

import dev.talus.internal.surface.Cells;
import java.util.Arrays;

/** A copy of one page's heights, from which its bounds are derived. */
final class PageSamples {
  private PageSamples() {}

  /** Row by row. A sample that is only a corner of holes, or is beyond the grid, is NaN. */
  static float[] read(Cells cells, int firstI, int firstJ) {
    float[] samples = new float[SAMPLES * SAMPLES];
    Arrays.fill(samples, Float.NaN);
    int columns = Math.min(CELLS, cells.columns - firstI);
    int rows = Math.min(CELLS, cells.rows - firstJ);
    if (cells.hasHoles(firstI, firstJ)) {
      for (int j = 0; j < rows; j++) {
        for (int i = 0; i < columns; i++) {
          long cell = cells.cell(firstI + i, firstJ + j);
          if (cell >= 0) {
            put(samples, i, j, cells.row(cell, 0));
            put(samples, i, j + 1, cells.row(cell, 1));
          }
        }
      }
    } else {
      long first = cells.cell(firstI, firstJ);
      for (int j = 0; j <= rows; j++) {
        for (int i = 0; i <= columns; i += 2) {
          int left = Math.min(i, columns - 1);
          put(samples, left, j, cells.row(Cells.beside(first, left, 0), j));
        }
      }
    }
    return samples;
  }

  private static void put(float[] samples, int i, int j, long pair) {
    samples[j * SAMPLES + i] = Cells.left(pair);
    samples[j * SAMPLES + i + 1] = Cells.right(pair);
  }
}
