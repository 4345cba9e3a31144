package dev.talus.internal.index;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.SHIFT;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.surface.Cells;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The highest and the lowest ground in every aligned square of 4, 8, ... 128 cells. A square of 2^n
 * cells has the level n.
 *
 * <p>A page's bounds are derived when a query first comes to it, and stay in the directory until
 * the page changes. The lowest are kept negated, so that a ray under the ground is a ray above the
 * mirrored ground. A square without ground has minus infinity for both.
 */
public final class HeightBounds {
  public static final int FINEST = 2;
  public static final int PAGE = SHIFT;
  public static final int ABOVE = CELLS;
  public static final int BELOW = 2 * CELLS;

  /** A level that is n squares across has its highest from n² on, and its lowest from 2n² on. */
  private static final int FLOATS = 3 << (2 * (PAGE - FINEST));

  /** The place that no level uses, which is positive if the page {@link #isUnbroken}. */
  private static final int UNBROKEN = 0;

  private static final float EARTHLY = 20_000;

  private static final AtomicLong COUNT = new AtomicLong();

  /** Unwritten pages share their bounds. This holds those for the last default height seen. */
  private static volatile float[] blank = level(0);

  public final Cells cells;

  /** Tells this revision's bounds from any other's. */
  final long serial = COUNT.incrementAndGet();

  private final PageDirectory directory;
  private final float[] @Nullable [] firstLeaf;
  private final int pagesAcross;
  private final Runnable openCheck;

  /** {@code openCheck} throws if the revision is no longer pinned. */
  public HeightBounds(Cells cells, Runnable openCheck) {
    this.cells = cells;
    this.openCheck = openCheck;
    directory = cells.pages.directory();
    firstLeaf = directory.leaf(0).bounds();
    pagesAcross = cells.page(0, CELLS);
  }

  /** The bound on one side of the square that holds a cell. */
  public float at(int i, int j, int level, int side) {
    return within(ofPage(i, j), i, j, level, side);
  }

  public static float within(float[] page, int i, int j, int level, int side) {
    return page[place(i & MASK, j & MASK, level, side)];
  }

  /**
   * Whether all of the page that holds a cell has ground, within {@link #EARTHLY} metres of zero.
   */
  public boolean isUnbroken(int i, int j) {
    return ofPage(i, j)[UNBROKEN] > 0;
  }

  private float[] ofPage(int i, int j) {
    float[] bounds = ofPageIfKnown(i, j);
    return bounds != null ? bounds : derive(i & ~MASK, j & ~MASK);
  }

  public float @Nullable [] ofPageIfKnown(int i, int j) {
    int page = (j >>> SHIFT) * pagesAcross + (i >>> SHIFT);
    return Integer.compareUnsigned(page, firstLeaf.length) < 0
        ? firstLeaf[page]
        : directory.leaf(page).bounds()[PageDirectory.index(page)];
  }

  /** Whether {@link #at} can answer for a cell without reading a stored page. */
  boolean isKnown(int i, int j) {
    return ofPageIfKnown(i, j) != null || directory.start(cells.page(i, j)) == 0;
  }

  private static int place(int i, int j, int level, int side) {
    return ((j | side) >>> level << (PAGE - level)) + (i >>> level);
  }

  /** Threads may race here, and all get equal arrays. */
  private float[] derive(int firstI, int firstJ) {
    int page = cells.page(firstI, firstJ);
    float[] bounds =
        directory.start(page) == 0
            ? blank(Cells.left(cells.row(cells.cell(firstI, firstJ), 0)))
            : survey(firstI, firstJ);
    // Had the snapshot been closed meanwhile, a writer might have reused the page under us.
    openCheck.run();
    VarHandle.storeStoreFence();
    directory.leaf(page).bounds()[PageDirectory.index(page)] = bounds;
    return bounds;
  }

  private static float[] blank(float height) {
    float[] bounds = blank;
    if (bounds[place(0, 0, PAGE, ABOVE)]
        != (Float.isNaN(height) ? Float.NEGATIVE_INFINITY : height)) {
      bounds = level(height);
      blank = bounds;
    }
    return bounds;
  }

  private static float[] empty() {
    float[] bounds = new float[FLOATS];
    Arrays.fill(bounds, Float.NEGATIVE_INFINITY);
    bounds[UNBROKEN] = 1;
    return bounds;
  }

  private static float[] level(float height) {
    float[] bounds = empty();
    for (int j = 0; j < CELLS; j += 1 << FINEST) {
      for (int i = 0; i < CELLS; i += 1 << FINEST) {
        include(bounds, i, j, height, height);
      }
    }
    return withCoarserLevels(bounds);
  }

  private float[] survey(int firstI, int firstJ) {
    float[] bounds = empty();
    for (int j = 0; j < Math.min(CELLS, cells.rows - firstJ); j++) {
      for (int i = 0; i < Math.min(CELLS, cells.columns - firstI); i++) {
        long cell = cells.cell(firstI + i, firstJ + j);
        if (cell >= 0) {
          float a = Cells.left(cells.row(cell, 0));
          float b = Cells.right(cells.row(cell, 0));
          float c = Cells.left(cells.row(cell, 1));
          float d = Cells.right(cells.row(cell, 1));
          include(
              bounds,
              i,
              j,
              Math.min(Math.min(a, b), Math.min(c, d)),
              Math.max(Math.max(a, b), Math.max(c, d)));
        } else {
          bounds[UNBROKEN] = 0;
        }
      }
    }
    return withCoarserLevels(bounds);
  }

  /** NaN changes no bound. */
  private static void include(float[] bounds, int i, int j, float lowest, float highest) {
    if (!(lowest > -EARTHLY && highest < EARTHLY)) {
      bounds[UNBROKEN] = 0;
    }
    if (!Float.isNaN(highest)) {
      raise(bounds, place(i, j, FINEST, ABOVE), highest);
      raise(bounds, place(i, j, FINEST, BELOW), -lowest);
    }
  }

  private static float[] withCoarserLevels(float[] bounds) {
    for (int level = FINEST; level < PAGE; level++) {
      for (int j = 0; j < CELLS; j += 1 << level) {
        for (int i = 0; i < CELLS; i += 1 << level) {
          raise(bounds, place(i, j, level + 1, ABOVE), bounds[place(i, j, level, ABOVE)]);
          raise(bounds, place(i, j, level + 1, BELOW), bounds[place(i, j, level, BELOW)]);
        }
      }
    }
    return bounds;
  }

  private static void raise(float[] bounds, int place, float height) {
    bounds[place] = Math.max(bounds[place], height);
  }

  /** Checks every stored page, and derives its bounds. */
  public void prepare() {
    PageGrid grid = cells.pages.grid();
    cells
        .pages
        .directory()
        .storedPages()
        .forEach(
            page -> {
              var _ = ofPage(page % grid.x().pages() * CELLS, page / grid.x().pages() * CELLS);
            });
  }
}
