package dev.talus.internal.page;

import java.lang.foreign.MemorySegment;
import java.util.IntSummaryStatistics;
import java.util.Optional;

/** Facts about all the stored pages of one revision. */
public record Survey(PageGrid grid, PageDirectory directory, PageSource pages) {

  public Range heightRange() {
    Range range = new Range();
    directory.storedPages().forEach(page -> Patches.addRanges(grid, page, pages.page(page), range));
    if (directory.storedCount() < grid.pages()) {
      range.add(grid.defaultHeight());
    }
    return range;
  }

  /** The samples of the smallest block of pages outside which everything is blank. */
  public Optional<Rectangle> writtenSamples() {
    MemorySegment blank = MemorySegment.ofArray(PageLayout.blank(grid.defaultHeight()));
    PageCopy copy = new PageCopy();
    IntSummaryStatistics columns = new IntSummaryStatistics();
    IntSummaryStatistics rows = new IntSummaryStatistics();
    for (int page : directory.storedPages().toArray()) {
      int i = grid.pageColumn(page);
      int j = grid.pageRow(page);
      int ownColumns = ownSamples(grid.x(), i);
      int ownRows = ownSamples(grid.y(), j);
      if (!PageLayout.sameContent(
          copy.of(pages.page(page)), blank, 0, 0, ownColumns, ownRows, PageLayout.CELLS)) {
        columns.accept(i * PageLayout.CELLS);
        columns.accept(i * PageLayout.CELLS + ownColumns - 1);
        rows.accept(j * PageLayout.CELLS);
        rows.accept(j * PageLayout.CELLS + ownRows - 1);
      }
    }
    if (columns.getCount() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        Rectangle.ofSamples(
            grid,
            grid.x().first() + columns.getMin(),
            grid.y().first() + rows.getMin(),
            columns.getMax() - columns.getMin() + 1,
            rows.getMax() - rows.getMin() + 1));
  }

  /** A page's last sample is the next page's own, if there is a next page. */
  private static int ownSamples(GridAxis axis, int page) {
    return axis.cellsInPage(page) + (page == axis.pages() - 1 ? 1 : 0);
  }
}
