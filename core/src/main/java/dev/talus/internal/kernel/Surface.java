package dev.talus.internal.kernel;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageLayout;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * The terrain of one revision.
 *
 * @param pages always a mapped segment; a second kind would make every load here a virtual call
 * @param pageCheck throws if a page is damaged; called for unchecked pages before they are trusted
 */
public record Surface(
    Geometry geometry, MemorySegment pages, PageDirectory directory, IntConsumer pageCheck) {

  static final long HOLE = -1;

  /**
   * Where the page of a cell starts in the mapping, or {@link #HOLE}. Counts from the first cell.
   */
  long pageStart(int i, int j) {
    int page = (j >>> PageLayout.SHIFT) * geometry.pagesAcross + (i >>> PageLayout.SHIFT);
    int entry = directory.entry(page);
    if ((entry & PageDirectory.UNCHECKED) != 0) {
      pageCheck.accept(page);
    }
    long start = PageDirectory.start(entry);
    boolean hole =
        (entry & PageDirectory.HOLES) != 0
            && PageLayout.isHole(pages, start, i & PageLayout.MASK, j & PageLayout.MASK);
    return hole ? HOLE : start;
  }
}
