package dev.talus.internal.detail;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.SHIFT;

import org.jspecify.annotations.Nullable;

/**
 * The samples that a mesh keeps, counted from the grid's first.
 *
 * <p>A page starts as two right triangles. Keeping the middle of a hypotenuse halves the two
 * triangles that share it, and their right-angled corners must be kept first. That rule reaches
 * across pages, so no triangle ever has a neighbour's vertex in the middle of an edge.
 */
final class Splits {

  private static final int PAGE_WORDS = CELLS * CELLS / Long.SIZE;

  private final int left;
  private final int bottom;
  private final int width;
  private final int depth;
  private final int pagesAcross;

  /** A bit for each sample of a page but the last row and column. Null while there is none. */
  private final long[] @Nullable [] bits;

  private int count;
  private long bitBytes;

  Splits(Span pageColumns, Span pageRows) {
    left = pageColumns.from() * CELLS;
    bottom = pageRows.from() * CELLS;
    width = pageColumns.count() * CELLS;
    depth = pageRows.count() * CELLS;
    pagesAcross = pageColumns.count() + 1;
    count = pagesAcross * (pageRows.count() + 1);
    requireRoom();
    bits = new long[count][];
  }

  /** How many samples are kept, with the corners of the pages, which always are. */
  int count() {
    return count;
  }

  /** Not for a page's corner. */
  boolean has(int i, int j) {
    long[] page = bits[page(i, j)];
    return page != null && (page[word(i, j)] & 1L << i) != 0;
  }

  /** Keeps a sample, and those that it depends on. */
  void add(int i, int j) {
    boolean outside = i < left || j < bottom || i > left + width || j > bottom + depth;
    if (outside || ((i | j) & MASK) == 0 || has(i, j)) {
      return;
    }
    set(i, j);
    int half = Integer.lowestOneBit(i | j);
    boolean oddI = (i & half) != 0;
    boolean oddJ = (j & half) != 0;
    int di = oddJ ? half : 0;
    int dj = oddI ? half : 0;
    if (oddI && oddJ && splitsMainDiagonal(i, j, half)) {
      dj = -dj;
    }
    add(i + di, j + dj);
    add(i - di, j - dj);
  }

  /**
   * Whether the square around a sample, {@code half} to each side, is cut from its first corner.
   */
  static boolean splitsMainDiagonal(int i, int j, int half) {
    return ((i ^ j) & 2 * half & MASK) == 0;
  }

  private void set(int i, int j) {
    long[] page = bits[page(i, j)];
    if (page == null) {
      page = new long[PAGE_WORDS];
      bits[page(i, j)] = page;
      bitBytes += PAGE_WORDS * Long.BYTES;
    }
    page[word(i, j)] |= 1L << i;
    count++;
    requireRoom();
  }

  private void requireRoom() {
    MeshLimit.require(count, 2 * bitBytes, "allow a greater error, or take a smaller part");
  }

  private int page(int i, int j) {
    return ((j - bottom) >> SHIFT) * pagesAcross + ((i - left) >> SHIFT);
  }

  private static int word(int i, int j) {
    return ((j & MASK) << SHIFT | (i & MASK)) >>> 6;
  }
}
