package dev.talus.internal.page;

/** Some cells of a grid, and their corners once {@link MappedPages#gather} has loaded them. */
public final class CellBatch {
  public static final int CAPACITY = 512;

  /**
   * Where the odd cells start in {@link #lower} and {@link #upper}; the even ones start at 0. A
   * vector of each then interleaves into the cells' own order by shifts, and needs no shuffle.
   */
  public static final int ODD = CAPACITY / 2;

  public final int[] page = new int[CAPACITY];

  /** As {@link PageLayout#heightOffset} of the cell's first corner. */
  public final int[] offset = new int[CAPACITY];

  /** As {@link PageLayout#patch}. */
  public final int[] patch = new int[CAPACITY];

  /** The two heights of each cell's lower row, at its {@link #place}; NaNs for a hole. */
  public final long[] lower = new long[CAPACITY];

  public final long[] upper = new long[CAPACITY];

  /** The cells that may be holes, or whose page is unchecked. */
  final int[] suspects = new int[CAPACITY];

  public static int place(int cell) {
    return (cell >>> 1) + (cell & 1) * ODD;
  }
}
