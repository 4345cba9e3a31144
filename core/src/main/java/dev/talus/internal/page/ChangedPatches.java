package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.CELLS;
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

  // Flags above a revision's bits, for the parts that changed.
  private static final long HEIGHTS = 1L << 62;
  private static final long HOLES = 1L << 61;
  private static final long MATERIALS = 1L << 60;

  private final PageGrid grid;

  private final int[] numbers;

  private final long[] revisions;

  public ChangedPatches(PageGrid grid, int[] pages, PageSource source, long after) {
    this.grid = grid;
    IntStream.Builder changed = IntStream.builder();
    LongStream.Builder stamps = LongStream.builder();
    for (int page : pages) {
      MemorySegment content = source.page(page);
      for (int patch = 0; patch < PER_PAGE; patch++) {
        Patches.Stamps last =
            Patches.Stamps.of(content, PageLayout.patchOffset(patch % PATCHES, patch / PATCHES));
        if (last.latest() > after) {
          changed.add(page * PER_PAGE + patch);
          stamps.add(
              last.latest()
                  | (last.heights() > after ? HEIGHTS : 0)
                  | (last.holes() > after ? HOLES : 0)
                  | (last.materials() > after ? MATERIALS : 0));
        }
      }
    }
    numbers = changed.build().toArray();
    revisions = stamps.build().toArray();
  }

  public int count() {
    return numbers.length;
  }

  /** A page's number times 64, plus the patch's place in that page. They rise with the index. */
  public int number(int index) {
    return numbers[index];
  }

  /** The page of the patch with a {@link #number}. */
  public static int page(int number) {
    return Math.floorDiv(number, PER_PAGE);
  }

  /** How many pages the patches lie in. */
  public int pages() {
    return (int) IntStream.of(numbers).map(ChangedPatches::page).distinct().count();
  }

  public long revision(int index) {
    return revisions[index] & Patches.LAST_REVISION;
  }

  public boolean heightsChanged(int index) {
    return (revisions[index] & HEIGHTS) != 0;
  }

  public boolean holesChanged(int index) {
    return (revisions[index] & HOLES) != 0;
  }

  public boolean materialsChanged(int index) {
    return (revisions[index] & MATERIALS) != 0;
  }

  public Rectangle samples(int index) {
    return samples(grid, numbers[index]);
  }

  /** Of the patch with a {@link #number}. Beyond the grid it has under two columns or rows. */
  public static Rectangle samples(PageGrid grid, int number) {
    int page = page(number);
    int patch = number % PER_PAGE;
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
