package dev.talus.internal.index.terrain;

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
 * The bounds of one revision's ground: for each page its range, its {@link SlopingBounds}, and the
 * highest ground in every aligned square of 4, 8, ... 128 cells. A square of 2^n cells has the
 * level n.
 *
 * <p>Each is derived when a query first needs it, and stays in the directory until the page
 * changes.
 */
public final class HeightBounds {
  public static final int FINEST = 2;
  public static final int PAGE = SHIFT;

  private static final AtomicLong COUNT = new AtomicLong();

  /** Unwritten pages share their bounds. This holds those for the last default height seen. */
  private static volatile PageBounds blank = new PageBounds(0, 0, true);

  public final Cells cells;

  /** Tells this revision's bounds from any other's. */
  final long serial = COUNT.incrementAndGet();

  private final PageDirectory directory;
  private final @Nullable Object[] firstLeaf;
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

  /** The bounds of the page that holds a cell. */
  public PageBounds ofPage(int i, int j) {
    PageBounds page = ofPageIfKnown(i, j);
    return page != null ? page : derive(i, j);
  }

  /** The planes above a page's ground, or else above its mirror image. */
  public SlopingBounds sloping(PageBounds page, boolean above) {
    SlopingBounds known = above ? page.above : page.below;
    return known != null ? known : deriveSloping(page, above);
  }

  /** The highest ground in the square that holds a cell, or minus infinity if it has none. */
  public float highest(int i, int j, int level) {
    PageBounds page = ofPage(i, j);
    if (isBlank(i, j)) {
      return page.highest;
    }
    float[] squares = page.squares;
    return (squares != null ? squares : deriveSquares(page, i, j))
        [place(i & MASK, j & MASK, level)];
  }

  /** Whether all of the page that holds a cell has ground, at heights found on Earth. */
  public boolean isUnbroken(int i, int j) {
    return ofPage(i, j).unbroken;
  }

  /** Whether {@link #ofPage} can answer for a cell without reading a stored page. */
  boolean isKnown(int i, int j) {
    return ofPageIfKnown(i, j) != null || isBlank(i, j);
  }

  private boolean isBlank(int i, int j) {
    return !directory.isStored(cells.page(i, j));
  }

  private @Nullable PageBounds ofPageIfKnown(int i, int j) {
    int page = (j >>> SHIFT) * pagesAcross + (i >>> SHIFT);
    return (PageBounds)
        (Integer.compareUnsigned(page, firstLeaf.length) < 0
            ? firstLeaf[page]
            : directory.leaf(page).bounds()[PageDirectory.index(page)]);
  }

  /** A level that is n squares across has its places from n² on. */
  private static int place(int i, int j, int level) {
    return ((j | CELLS) >>> level << (PAGE - level)) + (i >>> level);
  }

  private PageBounds derive(int i, int j) {
    PageBounds bounds = isBlank(i, j) ? blank(defaultHeight()) : survey(i & ~MASK, j & ~MASK);
    int page = cells.page(i, j);
    directory.leaf(page).bounds()[PageDirectory.index(page)] = checked(bounds);
    return bounds;
  }

  private float defaultHeight() {
    return cells.pages.grid().defaultHeight();
  }

  private static PageBounds blank(float height) {
    boolean ground = !Float.isNaN(height);
    float highest = ground ? height : Float.NEGATIVE_INFINITY;
    PageBounds bounds = blank;
    if (bounds.highest != highest) {
      bounds = new PageBounds(ground ? height : Float.POSITIVE_INFINITY, highest, ground);
      blank = bounds;
    }
    return bounds;
  }

  /** Samples under holes count too, which only loosens the bounds. */
  private PageBounds survey(int firstI, int firstJ) {
    long first = cells.firstSample(firstI, firstJ);
    int columns = columnsInPage(firstI, firstJ);
    int rows = rowsInPage(firstI, firstJ);
    float lowest = Float.POSITIVE_INFINITY;
    float highest = Float.NEGATIVE_INFINITY;
    boolean whole = !cells.hasHoles(firstI, firstJ);
    for (int j = 0; j <= rows; j++) {
      for (int i = 0; i <= columns; i++) {
        float height = cells.sample(first, i, j);
        if (!(height >= lowest && height <= highest)) {
          lowest = height < lowest ? height : lowest;
          highest = height > highest ? height : highest;
          whole &= !Float.isNaN(height);
        }
      }
    }
    return new PageBounds(lowest, highest, whole);
  }

  /** An unwritten page counts whole even at the grid's edge, since others share its bounds. */
  int columnsInPage(int firstI, int firstJ) {
    return isBlank(firstI, firstJ) ? CELLS : Math.min(CELLS, cells.columns - firstI);
  }

  int rowsInPage(int firstI, int firstJ) {
    return isBlank(firstI, firstJ) ? CELLS : Math.min(CELLS, cells.rows - firstJ);
  }

  private SlopingBounds deriveSloping(PageBounds page, boolean above) {
    SlopingBounds sloping =
        above
            ? new SlopingBounds(1, page.lowest, page.highest)
            : new SlopingBounds(-1, -page.highest, -page.lowest);
    if (above) {
      page.above = checked(sloping);
    } else {
      page.below = checked(sloping);
    }
    return sloping;
  }

  /** Only cells with ground count, so that a bound is a height that the ground reaches. */
  private float[] deriveSquares(PageBounds page, int atI, int atJ) {
    int firstI = atI & ~MASK;
    int firstJ = atJ & ~MASK;
    float[] squares = new float[2 << (2 * (PAGE - FINEST))];
    Arrays.fill(squares, Float.NEGATIVE_INFINITY);
    for (int j = 0; j < Math.min(CELLS, cells.rows - firstJ); j++) {
      for (int i = 0; i < Math.min(CELLS, cells.columns - firstI); i++) {
        raise(squares, place(i, j, FINEST), highestCorner(firstI + i, firstJ + j));
      }
    }
    for (int level = FINEST; level < PAGE; level++) {
      for (int j = 0; j < CELLS; j += 1 << level) {
        for (int i = 0; i < CELLS; i += 1 << level) {
          raise(squares, place(i, j, level + 1), squares[place(i, j, level)]);
        }
      }
    }
    page.squares = checked(squares);
    return squares;
  }

  /** NaN for a cell without ground. */
  private float highestCorner(int i, int j) {
    long cell = cells.cell(i, j);
    if (cell < 0) {
      return Float.NaN;
    }
    long lower = cells.row(cell, 0);
    long upper = cells.row(cell, 1);
    return Math.max(
        Math.max(Cells.left(lower), Cells.right(lower)),
        Math.max(Cells.left(upper), Cells.right(upper)));
  }

  /** NaN changes nothing. */
  private static void raise(float[] squares, int place, float height) {
    if (height > squares[place]) {
      squares[place] = height;
    }
  }

  /** Makes what was derived fit to share with other threads and later snapshots. */
  private <T> T checked(T derived) {
    checkOpen();
    VarHandle.storeStoreFence();
    return derived;
  }

  /** Had the snapshot been closed meanwhile, a writer might have reused a page under us. */
  void checkOpen() {
    openCheck.run();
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
