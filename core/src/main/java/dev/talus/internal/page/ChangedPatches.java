package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.PATCHES;
import static dev.talus.internal.page.PageLayout.PATCH_CELLS;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The patches of some pages that changed after a revision, packed because there can be millions.
 */
public final class ChangedPatches {
  private static final int PER_PAGE = PATCHES * PATCHES;

  private final PageGrid grid;

  /** Each is a page's number times 64, plus the patch's place in that page. */
  private final int[] numbers;

  private final long[] revisions;

  public ChangedPatches(PageGrid grid, int[] pages, PageSource source, long after) {
    this.grid = grid;
    IntStream.Builder changed = IntStream.builder();
    LongStream.Builder stamps = LongStream.builder();
    for (int page : pages) {
      MemorySegment content = source.page(page);
      for (int patch = 0; patch < PER_PAGE; patch++) {
        long revision = content.get(LONG, PageLayout.patchOffset(patch % PATCHES, patch / PATCHES));
        if (revision > after) {
          changed.add(page * PER_PAGE + patch);
          stamps.add(revision);
        }
      }
    }
    numbers = changed.build().toArray();
    revisions = stamps.build().toArray();
  }

  public int count() {
    return numbers.length;
  }

  public long revision(int index) {
    return revisions[index];
  }

  public Rectangle samples(int index) {
    int page = numbers[index] / PER_PAGE;
    int patch = numbers[index] % PER_PAGE;
    int column = grid.pageColumn(page) * CELLS + patch % PATCHES * PATCH_CELLS;
    int row = grid.pageRow(page) * CELLS + patch / PATCHES * PATCH_CELLS;
    return new Rectangle(
        grid,
        grid.x().first() + column,
        grid.y().first() + row,
        Math.min(PATCH_CELLS, grid.x().cells() - column) + 1,
        Math.min(PATCH_CELLS, grid.y().cells() - row) + 1);
  }
}
