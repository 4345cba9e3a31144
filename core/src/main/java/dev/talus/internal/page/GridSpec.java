package dev.talus.internal.page;

/**
 * A grid as the store and the kernels see it. Pages are numbered row by row from the first sample.
 *
 * @param fold {@link #MAIN}, {@link #ANTI} or {@link #CHECKERBOARD}
 */
public record GridSpec(GridAxis x, GridAxis y, int fold, boolean clamp, float defaultHeight) {
  public static final int MAIN = 0;
  public static final int ANTI = 1;
  public static final int CHECKERBOARD = 2;

  public static final int MAX_PAGES = 1 << 22;

  public GridSpec {
    if ((long) x.pages() * y.pages() > MAX_PAGES) {
      throw new IllegalArgumentException(
          "%s x %s samples pass the limit of %s pages, which is 262145 x 262145 samples"
              .formatted(x.samples(), y.samples(), MAX_PAGES));
    }
    if (fold < MAIN || fold > CHECKERBOARD) {
      throw new IllegalArgumentException("unknown fold " + fold);
    }
    if (Float.isInfinite(defaultHeight)) {
      throw new IllegalArgumentException("a grid's default height cannot be " + defaultHeight);
    }
    defaultHeight = Float.isNaN(defaultHeight) ? Float.NaN : defaultHeight;
  }

  public int pages() {
    return x.pages() * y.pages();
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
