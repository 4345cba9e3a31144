package dev.talus.internal.page;

import dev.talus.Fold;

/**
 * A grid cut into pages, which are numbered row by row. Cells count from the grid's first here,
 * whatever its first index.
 */
public record PageGrid(GridAxis x, GridAxis y, Fold fold, boolean clamp, float defaultHeight) {

  public static final int MAX_PAGES = 1 << 22;

  public PageGrid {
    if ((long) x.pages() * y.pages() > MAX_PAGES) {
      throw new IllegalArgumentException(
          "%s x %s samples pass the limit of %s pages, which is 262145 x 262145 samples"
              .formatted(x.samples(), y.samples(), MAX_PAGES));
    }
    if (Float.isInfinite(defaultHeight)) {
      throw new IllegalArgumentException("a grid's default height cannot be " + defaultHeight);
    }
    defaultHeight = Float.isNaN(defaultHeight) ? Float.NaN : defaultHeight;
  }

  public int pages() {
    return x.pages() * y.pages();
  }

  /** The number of the page that holds a cell. */
  public int page(int i, int j) {
    return (j >>> PageLayout.SHIFT) * x.pages() + (i >>> PageLayout.SHIFT);
  }

  /** 1 if a cell has the anti fold, otherwise 0. */
  public int anti(int i, int j) {
    return ((i + j) & foldMask()) ^ mainAt();
  }

  /**
   * As {@link #anti}, from a cell's {@link PageLayout#heightOffset}. A row has an odd number of
   * samples, so a corner's number in its page has the parity of i + j.
   */
  public int antiAt(int heightOffset) {
    return anti(heightOffset >>> 2, 0);
  }

  /**
   * Cell (i, j) has the main fold if {@code (i + j & foldMask) == mainAt}, which needs no branch.
   */
  public int foldMask() {
    return fold == Fold.CHECKERBOARD ? 1 : 0;
  }

  public int mainAt() {
    return fold == Fold.ANTI ? 1 : (x.first() + y.first()) & foldMask();
  }

  int pageColumn(int page) {
    return page % x.pages();
  }

  int pageRow(int page) {
    return page / x.pages();
  }

  /** Names a page for a message. */
  public String describePage(int page) {
    return "the page that starts at sample (%s, %s)"
        .formatted(
            x.first() + pageColumn(page) * PageLayout.CELLS,
            y.first() + pageRow(page) * PageLayout.CELLS);
  }
}
