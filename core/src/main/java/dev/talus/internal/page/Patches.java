package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.FLOAT;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.PATCH_BYTES;
import static dev.talus.internal.page.PageLayout.PATCH_CELLS;
import static dev.talus.internal.page.PageLayout.PATCH_HIGHEST_OFFSET;
import static dev.talus.internal.page.PageLayout.PATCH_LOWEST_OFFSET;

import java.lang.foreign.MemorySegment;

/** Keeps the revision and the height range of each patch of a page. */
public final class Patches {
  private Patches() {}

  /**
   * Stamps the patches in which a draft differs from the page that it was made from.
   *
   * @return whether any does
   */
  public static boolean stamp(
      PageGrid grid, int page, MemorySegment draft, MemorySegment original, long revision) {
    int columns = grid.x().cellsInPage(grid.pageColumn(page));
    int rows = grid.y().cellsInPage(grid.pageRow(page));
    boolean changed = false;
    for (int j = 0; j < rows; j += PATCH_CELLS) {
      boolean sameBand = PageLayout.sameBand(draft, original, j);
      for (int i = 0; i < columns; i += PATCH_CELLS) {
        long at = PageLayout.patchOffset(i / PATCH_CELLS, j / PATCH_CELLS);
        if (sameBand
            || PageLayout.sameContent(
                draft, original, i, j, PATCH_CELLS + 1, PATCH_CELLS + 1, PATCH_CELLS)) {
          // An edit may have changed the patch, been written out, and changed it back.
          MemorySegment.copy(original, at, draft, at, PATCH_BYTES);
          continue;
        }
        Range range = new Range();
        for (int row = j; row <= Math.min(j + PATCH_CELLS, rows); row++) {
          for (int column = i; column <= Math.min(i + PATCH_CELLS, columns); column++) {
            range.add(draft.get(FLOAT, PageLayout.heightOffset(column, row)));
          }
        }
        draft.set(LONG, at, revision);
        draft.set(FLOAT, at + PATCH_LOWEST_OFFSET, range.lowest());
        draft.set(FLOAT, at + PATCH_HIGHEST_OFFSET, range.highest());
        changed = true;
      }
    }
    return changed;
  }

  /** Widens a range by the samples of a page that are inside the grid. */
  static void addRanges(PageGrid grid, int page, MemorySegment content, Range range) {
    for (int j = 0; j < grid.y().cellsInPage(grid.pageRow(page)); j += PATCH_CELLS) {
      for (int i = 0; i < grid.x().cellsInPage(grid.pageColumn(page)); i += PATCH_CELLS) {
        long at = PageLayout.patchOffset(i / PATCH_CELLS, j / PATCH_CELLS);
        range.add(content.get(FLOAT, at + PATCH_LOWEST_OFFSET));
        range.add(content.get(FLOAT, at + PATCH_HIGHEST_OFFSET));
      }
    }
  }
}
