package dev.talus.internal.page;

import static dev.talus.internal.page.CellBatch.ODD;
import static dev.talus.internal.page.Memory.ADDRESS_MASK;
import static dev.talus.internal.page.PageLayout.LONG;
import static dev.talus.internal.page.PageLayout.MASK;
import static dev.talus.internal.page.PageLayout.ROW_BYTES;
import static dev.talus.internal.page.PageLayout.SHIFT;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of one revision, where they lie in their mappings. Cells count from the grid's
 * first. An address means nothing outside this package, except that adding an offset of {@link
 * PageLayout} moves it within its page.
 *
 * <p>All loads are scalar, because the Vector API cannot gather from a segment, and because a
 * vector load that faults ends the JVM where a scalar one throws.
 */
public final class MappedPages {
  public static final long HOLE = -1;

  private static final long NO_GROUND = Float.floatToRawIntBits(Float.NaN) * 0x1_0000_0001L;

  private final PageGrid grid;
  private final MemorySegment[] segments;
  private final PageDirectory directory;
  private final IntConsumer pageCheck;

  // Short cuts, each of which saves a single query some dependent loads.
  private final @Nullable MemorySegment onlySegment;
  private final long[] firstPlainStarts;
  private final int pagesAcross;

  /**
   * Takes the segments that the directory's addresses refer to. All in a process are of one class,
   * since a second would make every load here a virtual call.
   *
   * @param pageCheck throws if a page is damaged or the revision is closed
   */
  public MappedPages(
      PageGrid grid, List<MemorySegment> segments, PageDirectory directory, IntConsumer pageCheck) {
    this.grid = grid;
    this.segments = segments.toArray(new MemorySegment[0]);
    this.directory = directory;
    this.pageCheck = pageCheck;
    boolean readable = Memory.ALL == null || segments.getFirst().address() == 0;
    onlySegment = segments.size() == 1 && readable ? segments.getFirst() : null;
    firstPlainStarts = directory.leaf(0).plainStarts();
    pagesAcross = grid.x().pages();
  }

  public PageGrid grid() {
    return grid;
  }

  public PageDirectory directory() {
    return directory;
  }

  /** The address of a cell's first corner, or {@link #HOLE}. Checks the page if need be. */
  public long corner(int i, int j) {
    int page = (j >>> SHIFT) * pagesAcross + (i >>> SHIFT);
    long start =
        Integer.compareUnsigned(page, firstPlainStarts.length) < 0
            ? firstPlainStarts[page]
            : directory.plainStart(page);
    if (start < 0) {
      if (isSuspect(page, PageLayout.patch(i & MASK, j & MASK))
          && isHole(page, i & MASK, j & MASK)) {
        return HOLE;
      }
      afterCheck();
      start = directory.start(page);
    }
    return start + PageLayout.heightOffset(i & MASK, j & MASK);
  }

  /** The height at an address in the low half, and the next of its row in the high half. */
  public long pair(long address) {
    MemorySegment only = onlySegment;
    return only != null
        ? constant(only).get(LONG, address & ADDRESS_MASK)
        : segment(address).get(LONG, PageDirectory.offset(address));
  }

  /** The only segment, as a constant where it is one, so that the JIT drops its checks. */
  private static MemorySegment constant(MemorySegment only) {
    return Memory.ALL != null ? Memory.ALL : only;
  }

  /** The material of the cell whose first corner has an offset in a page that has been checked. */
  public int material(int page, int heightOffset) {
    long start = directory.start(page);
    int offset =
        PageLayout.materialOffset(PageLayout.column(heightOffset), PageLayout.row(heightOffset));
    return segment(start).get(PageLayout.CHAR, PageDirectory.offset(start) + offset);
  }

  /**
   * Copies the corners of the cells {@code firstI} to {@code lastI} of row {@code j}: the lower
   * ones if {@code up} is 0, and the upper if it is 1.
   */
  public void copyRow(int firstI, int lastI, int j, int up, float[] out) {
    for (int i = firstI, next; i <= lastI; i = next) {
      next = Math.min(i | MASK, lastI) + 1;
      int page = grid.page(i, j);
      checkedLeaf(page);
      long start = directory.start(page);
      long at = PageDirectory.offset(start) + PageLayout.heightOffset(i & MASK, (j & MASK) + up);
      MemorySegment.copy(segment(start), PageLayout.FLOAT, at, out, i - firstI, next - i + 1);
    }
  }

  /** False if no cell in the patch of cell (i, j) is a hole. */
  public boolean mayHaveHoles(int i, int j) {
    return isSuspect(grid.page(i, j), PageLayout.patch(i & MASK, j & MASK));
  }

  /**
   * Checks the pages of an even number of cells if need be, and loads their corners. The loads do
   * not depend on each other, so their cache misses overlap.
   */
  public void gather(CellBatch cells, int count) {
    int suspects = directory.isPlain() ? 0 : listSuspects(cells, count);
    for (int n = 0; n < suspects; n++) {
      checkedLeaf(cells.page[cells.suspects[n]]);
    }
    afterCheck();
    MemorySegment only = onlySegment;
    if (only != null && directory.hasOneLeaf()) {
      gatherFromOneLeaf(only, directory.leaf(0).starts(), cells, count);
    } else {
      findCorners(cells, count);
      for (int from = 0; from <= ODD; from += ODD) {
        if (only != null) {
          loadFromOneSegment(only, cells, from, from + count / 2);
        } else {
          loadFromManySegments(cells, from, from + count / 2);
        }
      }
    }
    blankHoles(cells, suspects);
  }

  /**
   * The hottest loop of all: every instruction taken out of it shows. These loops call no helper,
   * because C2 stops inlining once it has put them into a large caller.
   */
  private static void gatherFromOneLeaf(
      MemorySegment only, long[] starts, CellBatch cells, int count) {
    MemorySegment bytes = constant(only);
    for (int n = 0; n < count >>> 1; n++) {
      long even = (starts[cells.page[2 * n]] + cells.offset[2 * n]) & ADDRESS_MASK;
      cells.lower[n] = bytes.get(LONG, even);
      cells.upper[n] = bytes.get(LONG, even + ROW_BYTES);
      long odd = (starts[cells.page[2 * n + 1]] + cells.offset[2 * n + 1]) & ADDRESS_MASK;
      cells.lower[ODD + n] = bytes.get(LONG, odd);
      cells.upper[ODD + n] = bytes.get(LONG, odd + ROW_BYTES);
    }
  }

  /** Leaves each cell's address where its lower row will be. */
  private void findCorners(CellBatch cells, int count) {
    for (int n = 0; n < count >>> 1; n++) {
      cells.lower[n] = directory.start(cells.page[2 * n]) + cells.offset[2 * n];
      cells.lower[ODD + n] = directory.start(cells.page[2 * n + 1]) + cells.offset[2 * n + 1];
    }
  }

  private static void loadFromOneSegment(MemorySegment only, CellBatch cells, int from, int to) {
    MemorySegment bytes = constant(only);
    for (int n = from; n < to; n++) {
      long corner = cells.lower[n] & ADDRESS_MASK;
      cells.lower[n] = bytes.get(LONG, corner);
      cells.upper[n] = bytes.get(LONG, corner + ROW_BYTES);
    }
  }

  private void loadFromManySegments(CellBatch cells, int from, int to) {
    for (int n = from; n < to; n++) {
      MemorySegment bytes = segments[(int) (cells.lower[n] >>> PageDirectory.OFFSET_BITS)];
      long corner = cells.lower[n] & PageDirectory.OFFSET_MASK;
      cells.lower[n] = bytes.get(LONG, corner);
      cells.upper[n] = bytes.get(LONG, corner + ROW_BYTES);
    }
  }

  /** Returns how many there are. In one leaf a branch is faster, since suspects are rare. */
  private int listSuspects(CellBatch cells, int count) {
    int found = 0;
    if (directory.hasOneLeaf()) {
      long[] patches = directory.leaf(0).suspectPatches();
      for (int k = 0; k < count; k++) {
        if ((patches[cells.page[k]] >>> cells.patch[k] & 1) != 0) {
          cells.suspects[found++] = k;
        }
      }
    } else {
      for (int k = 0; k < count; k++) {
        cells.suspects[found] = k;
        found += (int) (directory.suspectPatches(cells.page[k]) >>> cells.patch[k]) & 1;
      }
    }
    return found;
  }

  private void blankHoles(CellBatch cells, int suspects) {
    for (int n = 0; n < suspects; n++) {
      int k = cells.suspects[n];
      int offset = cells.offset[k];
      if (isHole(cells.page[k], PageLayout.column(offset), PageLayout.row(offset))) {
        cells.lower[CellBatch.place(k)] = NO_GROUND;
      }
    }
  }

  private boolean isSuspect(int page, int patch) {
    return (directory.suspectPatches(page) >>> patch & 1) != 0;
  }

  /** Counts from the page's first cell. */
  private boolean isHole(int page, int i, int j) {
    long start = directory.start(page);
    return checkedLeaf(page).hasHoles(PageDirectory.index(page))
        && PageLayout.isHole(segment(start), PageDirectory.offset(start), i, j);
  }

  private Leaf checkedLeaf(int page) {
    Leaf leaf = directory.leaf(page);
    if (leaf.isNew(PageDirectory.index(page))) {
      meet(leaf, page);
    }
    afterCheck();
    return leaf;
  }

  /**
   * A page of format 1 is only put at its address as it is checked, perhaps by another thread. So
   * no load from a page may come before the one that finds it checked.
   */
  private static void afterCheck() {
    VarHandle.acquireFence();
  }

  /** Checks a page that no query has met yet, and finds the patches that have its holes. */
  private void meet(Leaf leaf, int page) {
    pageCheck.accept(page);
    if (leaf.hasHoles(PageDirectory.index(page))) {
      long start = directory.start(page);
      long patches = PageLayout.patchesWithHoles(segment(start), PageDirectory.offset(start));
      // Other revisions share the leaf, so make sure that this one was open during the reading.
      pageCheck.accept(page);
      leaf.markHoles(PageDirectory.index(page), patches);
    }
  }

  private MemorySegment segment(long address) {
    MemorySegment only = onlySegment;
    return only != null ? only : segments[PageDirectory.segment(address)];
  }
}
