package dev.talus.internal.detail;

import static dev.talus.internal.detail.PageTile.NOTHING;
import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.SAMPLES;

import dev.talus.internal.page.GridAxis;

/**
 * Decides which samples a mesh keeps, going from the smallest triangles to the largest. A sample is
 * left out only if the triangles that it would halve are within the error, each on one cover.
 *
 * <p>A triangle's error is at most that of its halves plus the offset of the sample between them.
 * Only where that bound is too great is the triangle compared with the terrain.
 */
final class Refiner {
  private final Splits splits;
  private final double longerStep;
  private final double cellDiagonal;
  private final float[] heights = new float[SAMPLES * SAMPLES];
  private final int[] covers = new int[SAMPLES * SAMPLES];

  /** For each cell, how far its middle is off if it is cut along the wrong diagonal. */
  private final double[] twists = new double[SAMPLES * SAMPLES];

  /** For each sample that is left out, a bound on the error of its triangles. */
  private final double[] errors = new double[SAMPLES * SAMPLES];

  private Refiner(Region region) {
    splits = new Splits(region.x().pages(), region.y().pages());
    double stepX = Math.abs(region.grid().x().step());
    double stepY = Math.abs(region.grid().y().step());
    longerStep = Math.max(stepX, stepY);
    cellDiagonal = Math.sqrt(stepX * stepX + stepY * stepY);
  }

  static Splits refine(Region region) {
    Refiner refiner = new Refiner(region);
    if (region.detail().exactOutline()) {
      refiner.keepOutline(region);
    }
    region.forEachTile(refiner::refine);
    return refiner.splits;
  }

  private void refine(PageTile tile) {
    if (tile.isBlank() && tile.allowed(CELLS / 2, CELLS / 2, CELLS * cellDiagonal / 2) > 0) {
      return;
    }
    tile.copyTo(heights, covers);
    refineCells(tile);
    for (int half = 1; half < CELLS; half *= 2) {
      for (int j = 0; j <= CELLS; j += half) {
        for (int i = (j & half) ^ half; i <= CELLS; i += 2 * half) {
          if (!splits.has(tile.left + i, tile.bottom + j) && !edgeFits(tile, i, j, half)) {
            splits.add(tile.left + i, tile.bottom + j);
          }
        }
      }
      for (int j = half; j < CELLS; j += 2 * half) {
        for (int i = half; i < CELLS; i += 2 * half) {
          if (!splits.has(tile.left + i, tile.bottom + j) && !squareFits(tile, i, j, half)) {
            splits.add(tile.left + i, tile.bottom + j);
          }
        }
      }
    }
  }

  /** The grid's own border has no neighbour to meet, so it is simplified like the rest. */
  private void keepOutline(Region region) {
    Span x = region.x();
    Span y = region.y();
    for (int j : new int[] {y.from(), y.to()}) {
      for (int i = x.from(); i <= x.to() && isInner(region.grid().y(), j); i++) {
        splits.add(i, j);
      }
    }
    for (int i : new int[] {x.from(), x.to()}) {
      for (int j = y.from(); j <= y.to() && isInner(region.grid().x(), i); j++) {
        splits.add(i, j);
      }
    }
  }

  private static boolean isInner(GridAxis axis, int sample) {
    return sample > 0 && sample < axis.cells();
  }

  /**
   * Halving cuts cells like a checkerboard. A cell gets its true fold instead once all four of its
   * corners are kept.
   */
  private void refineCells(PageTile tile) {
    for (int j = 0; j < CELLS; j++) {
      for (int i = 0; i < CELLS; i++) {
        int at = j * SAMPLES + i;
        if (covers[at] == NOTHING) {
          continue;
        }
        int anti = at & 1;
        boolean trueFold = tile.hasMainFold(at) == (anti == 0);
        twists[at] = trueFold ? 0 : Math.abs(middle(at, true) - middle(at, false));
        if (!fits(twists[at], tile.allowed(i, j, cellDiagonal))) {
          splits.add(tile.left + i + 1, tile.bottom + j + anti);
          splits.add(tile.left + i, tile.bottom + j + 1 - anti);
        }
      }
    }
  }

  /** Tests the triangles on both sides of a hypotenuse that runs along a grid line. */
  private boolean edgeFits(PageTile tile, int i, int j, int half) {
    boolean alongX = (i & half) != 0;
    int along = alongX ? 1 : SAMPLES;
    int across = alongX ? SAMPLES : 1;
    int line = alongX ? j : i;
    int at = j * SAMPLES + i;
    double allowed = tile.allowed(i, j, half * longerStep);
    double middle = ((double) heights[at - half * along] + heights[at + half * along]) / 2;
    double offset = Math.abs(heights[at] - middle);
    double worst = 0;
    for (int side = line == 0 ? 1 : -1; side <= (line == CELLS ? -1 : 1); side += 2) {
      int cell = side < 0 ? at - across : at;
      // The squares on either side of the sample have one cover each, or it would be kept by now.
      if (covers[cell] != covers[cell - along]) {
        return false;
      }
      if (covers[cell] == NOTHING) {
        continue;
      }
      int out = side * across;
      double halves =
          half == 1
              ? Math.max(twists[cell], twists[cell - along])
              : Math.max(
                  errors[at + half / 2 * (out + along)], errors[at + half / 2 * (out - along)]);
      double error = halves + offset;
      if (error > allowed && offset <= allowed) {
        error =
            Math.max(
                measure(tile, at, middle, along, out, half),
                measure(tile, at, middle, -along, out, half));
      }
      if (!fits(error, allowed)) {
        return false;
      }
      worst = Math.max(worst, error);
    }
    errors[at] = worst;
    return true;
  }

  /** Tests the two triangles that make up a square. */
  private boolean squareFits(PageTile tile, int i, int j, int half) {
    int at = j * SAMPLES + i;
    if (covers[at] == NOTHING) {
      return true;
    }
    int east = Splits.splitsMainDiagonal(i, j, half) ? 1 : -1;
    int toEnd = half * (SAMPLES + east);
    double offset =
        Math.abs(heights[at] - ((double) heights[at - toEnd] + heights[at + toEnd]) / 2);
    double halves =
        Math.max(
            Math.max(errors[at - half], errors[at + half]),
            Math.max(errors[at - half * SAMPLES], errors[at + half * SAMPLES]));
    double allowed = tile.allowed(i, j, half * cellDiagonal);
    double error = halves + offset;
    if (error > allowed && offset <= allowed) {
      int lower = at - half * (SAMPLES - east);
      int upper = at + half * (SAMPLES - east);
      error =
          Math.max(
              measure(tile, lower, heights[lower], -east, SAMPLES, 2 * half),
              measure(tile, upper, heights[upper], east, -SAMPLES, 2 * half));
    }
    errors[at] = error;
    return fits(error, allowed);
  }

  /** Where no error is allowed every cell is kept, level ones too. */
  private static boolean fits(double error, double allowed) {
    return error <= allowed && allowed > 0;
  }

  /**
   * The greatest error of a triangle whose legs run along grid lines. Both surfaces are flat
   * between their edges, so it is at a sample or where the hypotenuse crosses a cell's fold.
   *
   * @param corner the sample at the right angle, where the triangle has the height {@code base}
   * @param a the way to the next sample along one leg, and {@code b} along the other
   */
  private double measure(PageTile tile, int corner, double base, int a, int b, int length) {
    double riseA = (heights[corner + length * a] - base) / length;
    double riseB = (heights[corner + length * b] - base) / length;
    int toCell = Math.min(a, 0) + Math.min(b, 0);
    double worst = 0;
    for (int q = 0; q < length; q++) {
      int start = corner + q * b;
      double level = base + q * riseB;
      for (int p = 0; p <= length - q; p++) {
        double error = Math.abs(heights[start + p * a] - (level + p * riseA));
        if (error > worst) {
          worst = error;
        }
      }
      int last = length - q - 1;
      int cell = start + last * a + toCell;
      double crossing = level + last * riseA + (riseA + riseB) / 2;
      worst = Math.max(worst, Math.abs(middle(cell, tile.hasMainFold(cell)) - crossing));
    }
    return worst;
  }

  private double middle(int cell, boolean mainFold) {
    return mainFold
        ? ((double) heights[cell] + heights[cell + SAMPLES + 1]) / 2
        : ((double) heights[cell + 1] + heights[cell + SAMPLES]) / 2;
  }
}
