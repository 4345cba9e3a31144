package dev.talus.internal.page;

/**
 * One direction of a grid: sample {@code first + n} lies at {@code origin + (first + n) * step}.
 *
 * @param origin metres, the position of index 0
 * @param step metres, negative if the indices run against the axis
 */
public record GridAxis(int first, int samples, double origin, double step) {
  public static final int MAX_SAMPLES = (1 << 20) + 1;

  /** Under 2^22, up to which the kernels can round a float by adding and subtracting. */
  public static final int MAX_INDEX = 4_000_000;

  public GridAxis {
    if (samples < 2 || samples > MAX_SAMPLES) {
      throw new IllegalArgumentException(
          "a grid has 2 to " + MAX_SAMPLES + " samples a side, not " + samples);
    }
    if (first < -MAX_INDEX || first > MAX_INDEX - (samples - 1)) {
      throw new IllegalArgumentException(
          samples + " samples from index " + first + " pass the limit of ±" + MAX_INDEX);
    }
    if (!(Math.abs(step) >= 1e-9 && Math.abs(step) <= 1e9)) {
      throw new IllegalArgumentException("a cell must be 1e-9 to 1e9 m wide, not " + step);
    }
    if (!Double.isFinite(origin)) {
      throw new IllegalArgumentException("a grid's origin must be finite, not " + origin);
    }
    // Adding zero turns -0.0 into 0.0, so that equal grids compare equal.
    origin += 0.0;
  }

  public int last() {
    return first + cells();
  }

  public int cells() {
    return samples - 1;
  }

  public int pages() {
    return Math.ceilDiv(cells(), PageLayout.CELLS);
  }

  public double position(int index) {
    return origin + index * step;
  }

  /** How many of a page's cells in this direction are inside the grid. */
  int cellsInPage(int page) {
    return Math.min(PageLayout.CELLS, cells() - page * PageLayout.CELLS);
  }
}
