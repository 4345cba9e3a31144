package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.MASK;

import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * The pages of one revision, where they lie in the mapping.
 *
 * @param bytes always a mapped segment; a second kind would make every load here a virtual call
 * @param pageCheck throws if a page is damaged; called for unchecked pages before they are trusted
 */
public record MappedPages(
    PageGrid grid, MemorySegment bytes, PageDirectory directory, IntConsumer pageCheck) {

  public static final long HOLE = -1;

  /**
   * Where a cell's first corner is in the mapping, or {@link #HOLE}. Counts from the first cell.
   */
  public long corner(int i, int j) {
    int page = grid.page(i, j);
    long start = directory.plainStart(page);
    if (start < 0) {
      if (isHole(page, i & MASK, j & MASK)) {
        return HOLE;
      }
      start = directory.start(page);
    }
    return start + PageLayout.heightOffset(i & MASK, j & MASK);
  }

  /** Also checks the page, if that is still to do. Counts from the page's first cell. */
  public boolean isHole(int page, int i, int j) {
    Leaf leaf = directory.leaf(page);
    int index = PageDirectory.index(page);
    if (leaf.isUnchecked(index)) {
      pageCheck.accept(page);
    }
    return leaf.hasHoles(index) && PageLayout.isHole(bytes, leaf.starts()[index], i, j);
  }

  /** Counts from the page's first cell. */
  public int material(int page, int i, int j) {
    return bytes.get(PageLayout.CHAR, directory.start(page) + PageLayout.materialOffset(i, j));
  }
}
