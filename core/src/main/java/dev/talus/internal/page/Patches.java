package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.FLOAT;
import static dev.talus.internal.page.PageLayout.HIGHEST_OFFSET;
import static dev.talus.internal.page.PageLayout.INT;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.LOWEST_OFFSET;
import static dev.talus.internal.page.PageLayout.PATCHES;
import static dev.talus.internal.page.PageLayout.PATCH_BYTES;
import static dev.talus.internal.page.PageLayout.PATCH_CELLS;
import static dev.talus.internal.page.PageLayout.VERSION_OFFSET;

import java.lang.foreign.MemorySegment;

/**
 * Keeps a page's height range, and the revisions that last changed each patch's heights, holes and
 * materials. A patch's entry is one 128-bit number with 42 bits for each, heights lowest.
 *
 * <p>In a page that format 1 wrote, an entry is one int64 revision and the patch's lowest and
 * highest height. Such a page is converted when an edit changes it.
 */
public final class Patches {
  private static final int BITS = 42;

  /** At a thousand edits a second, 139 years. */
  public static final long LAST_REVISION = (1L << BITS) - 1;

  /** How many bits of the holes' revision are in an entry's first word. */
  private static final int LOW_HOLE_BITS = Long.SIZE - BITS;

  private static final int MATERIALS_SHIFT = BITS - LOW_HOLE_BITS;
  private static final int FORMAT_ONE_LOWEST_OFFSET = 8;
  private static final int FORMAT_ONE_HIGHEST_OFFSET = 12;

  /** The revisions that last changed a patch's parts, or 0. */
  record Stamps(long heights, long holes, long materials) {
    static Stamps of(MemorySegment page, long at) {
      long low = page.get(LONG, at);
      if (isFormatOne(page)) {
        return new Stamps(low, low, low);
      }
      long high = page.get(LONG, at + Long.BYTES);
      return new Stamps(
          low & LAST_REVISION,
          (low >>> BITS | high << LOW_HOLE_BITS) & LAST_REVISION,
          high >>> MATERIALS_SHIFT);
    }

    void put(MemorySegment page, long at) {
      page.set(LONG, at, heights | holes << BITS);
      page.set(LONG, at + Long.BYTES, holes >>> LOW_HOLE_BITS | materials << MATERIALS_SHIFT);
    }

    long latest() {
      return Math.max(heights, Math.max(holes, materials));
    }
  }

  private Patches() {}

  private static boolean isFormatOne(MemorySegment page) {
    return page.get(INT, VERSION_OFFSET) == 0;
  }

  /**
   * Stamps the patches in which a draft differs from the page that it was made from.
   *
   * @return whether any does
   */
  public static boolean stamp(
      PageGrid grid, int page, MemorySegment draft, MemorySegment original, long revision) {
    int columns = grid.x().cellsInPage(grid.pageColumn(page));
    int rows = grid.y().cellsInPage(grid.pageRow(page));
    // An edit may have changed a patch, been written out, and changed it back.
    copyStamps(original, draft);
    Range before = new Range();
    Range after = new Range();
    boolean changed = false;
    for (int j = 0; j < rows; j += PATCH_CELLS) {
      boolean anyHeights =
          !PageLayout.sameHeights(draft, original, 0, j, CELLS + 1, PATCH_CELLS + 1);
      boolean anyHoles = !PageLayout.sameHoles(draft, original, 0, j, CELLS, PATCH_CELLS);
      boolean anyMaterials = !PageLayout.sameMaterials(draft, original, 0, j, CELLS, PATCH_CELLS);
      for (int i = 0; i < columns && (anyHeights || anyHoles || anyMaterials); i += PATCH_CELLS) {
        boolean heights =
            anyHeights
                && !PageLayout.sameHeights(draft, original, i, j, PATCH_CELLS + 1, PATCH_CELLS + 1);
        boolean holes =
            anyHoles && !PageLayout.sameHoles(draft, original, i, j, PATCH_CELLS, PATCH_CELLS);
        boolean materials =
            anyMaterials
                && !PageLayout.sameMaterials(draft, original, i, j, PATCH_CELLS, PATCH_CELLS);
        long at = PageLayout.patchOffset(i / PATCH_CELLS, j / PATCH_CELLS);
        Stamps old = Stamps.of(draft, at);
        new Stamps(
                heights ? revision : old.heights,
                holes ? revision : old.holes,
                materials ? revision : old.materials)
            .put(draft, at);
        if (heights) {
          int lastI = Math.min(i + PATCH_CELLS, columns);
          int lastJ = Math.min(j + PATCH_CELLS, rows);
          addSamples(original, i, j, lastI, lastJ, before);
          addSamples(draft, i, j, lastI, lastJ, after);
        }
        changed |= heights || holes || materials;
      }
    }
    Range range = new Range();
    addRanges(grid, page, original, range);
    if (mayHaveNarrowed(range, before, after)) {
      range = new Range();
      addSamples(draft, 0, 0, columns, rows, range);
    }
    range.add(after.lowest());
    range.add(after.highest());
    draft.set(FLOAT, LOWEST_OFFSET, range.lowest());
    draft.set(FLOAT, HIGHEST_OFFSET, range.highest());
    return changed;
  }

  private static void copyStamps(MemorySegment original, MemorySegment draft) {
    long first = PageLayout.patchOffset(0, 0);
    if (isFormatOne(original)) {
      for (long at = first; at < PageLayout.BYTES; at += PATCH_BYTES) {
        Stamps.of(original, at).put(draft, at);
      }
    } else {
      MemorySegment.copy(original, first, draft, first, PATCHES * PATCHES * PATCH_BYTES);
    }
    draft.set(INT, VERSION_OFFSET, PageLayout.VERSION);
  }

  /** Whether the changed patches had an extreme of the page, and have it no longer. */
  private static boolean mayHaveNarrowed(Range page, Range before, Range after) {
    return (before.lowest() == page.lowest() && !(after.lowest() <= page.lowest()))
        || (before.highest() == page.highest() && !(after.highest() >= page.highest()));
  }

  private static void addSamples(
      MemorySegment page, int i, int j, int lastI, int lastJ, Range range) {
    for (int row = j; row <= lastJ; row++) {
      for (int column = i; column <= lastI; column++) {
        range.add(page.get(FLOAT, PageLayout.heightOffset(column, row)));
      }
    }
  }

  /** Widens a range by the samples of a page that are inside the grid. */
  static void addRanges(PageGrid grid, int page, MemorySegment content, Range range) {
    if (!isFormatOne(content)) {
      range.add(content.get(FLOAT, LOWEST_OFFSET));
      range.add(content.get(FLOAT, HIGHEST_OFFSET));
      return;
    }
    for (int j = 0; j < grid.y().cellsInPage(grid.pageRow(page)); j += PATCH_CELLS) {
      for (int i = 0; i < grid.x().cellsInPage(grid.pageColumn(page)); i += PATCH_CELLS) {
        long at = PageLayout.patchOffset(i / PATCH_CELLS, j / PATCH_CELLS);
        range.add(content.get(FLOAT, at + FORMAT_ONE_LOWEST_OFFSET));
        range.add(content.get(FLOAT, at + FORMAT_ONE_HIGHEST_OFFSET));
      }
    }
  }
}
