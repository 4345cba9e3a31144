package dev.talus.internal.page;

import static dev.talus.internal.page.PageLayout.CELLS;
import static dev.talus.internal.page.PageLayout.CHAR;
import static dev.talus.internal.page.PageLayout.FLOAT;
import static dev.talus.internal.page.PageLayout.SHIFT;
import static dev.talus.internal.page.PageLayout.heightOffset;
import static dev.talus.internal.page.PageLayout.materialOffset;

import java.lang.foreign.MemorySegment;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * A block of samples or cells inside a grid, copied to and from arrays that hold it row by row.
 * Indices are the grid's own.
 */
public record Rectangle(PageGrid grid, int i, int j, int columns, int rows) {

  public static Rectangle ofSamples(PageGrid grid, int i, int j, int columns, int rows) {
    return new Rectangle(grid, i, j, columns, rows)
        .inside("samples", grid.x().last(), grid.y().last());
  }

  public static Rectangle ofCells(PageGrid grid, int i, int j, int columns, int rows) {
    return new Rectangle(grid, i, j, columns, rows)
        .inside("cells", grid.x().last() - 1, grid.y().last() - 1);
  }

  private Rectangle inside(String what, int lastI, int lastJ) {
    int firstI = grid.x().first();
    int firstJ = grid.y().first();
    if (columns < 0
        || rows < 0
        || i < firstI
        || j < firstJ
        || (long) i + columns > lastI + 1
        || (long) j + rows > lastJ + 1) {
      throw new IndexOutOfBoundsException(
          "%s x %s %s from (%s, %s) leave the grid, whose %s run from (%s, %s) to (%s, %s)"
              .formatted(columns, rows, what, i, j, what, firstI, firstJ, lastI, lastJ));
    }
    return this;
  }

  /** Returns this rectangle if an array of the given length can hold it. */
  public Rectangle heldBy(int length) {
    if (length < (long) columns * rows) {
      throw new IllegalArgumentException(
          "an array of " + length + " cannot hold " + columns + " x " + rows + " values");
    }
    return this;
  }

  public void readHeights(PageSource pages, float[] out) {
    forEachRun(
        pages,
        Reach.ONE_COPY_OF_SAMPLES,
        (page, i, j, count, at) ->
            MemorySegment.copy(page, FLOAT, heightOffset(i, j), out, at, count));
  }

  public void writeHeights(PageSource pages, float[] values) {
    forEachRun(
        pages,
        Reach.ALL_COPIES_OF_SAMPLES,
        (page, i, j, count, at) ->
            MemorySegment.copy(values, at, page, FLOAT, heightOffset(i, j), count));
  }

  public void fillHeights(PageSource pages, float height) {
    forEach(
        pages,
        Reach.ALL_COPIES_OF_SAMPLES,
        (page, i, j, _) -> page.set(FLOAT, heightOffset(i, j), height));
  }

  public void readMaterials(PageSource pages, int[] out) {
    forEach(pages, Reach.CELLS, (page, i, j, at) -> out[at] = page.get(CHAR, materialOffset(i, j)));
  }

  public void writeMaterials(PageSource pages, IntUnaryOperator materialAt) {
    forEach(
        pages,
        Reach.CELLS,
        (page, i, j, at) -> page.set(CHAR, materialOffset(i, j), (char) materialAt.applyAsInt(at)));
  }

  public void readHoles(PageSource pages, boolean[] out) {
    forEach(pages, Reach.CELLS, (page, i, j, at) -> out[at] = PageLayout.isHole(page, 0, i, j));
  }

  public void writeHoles(PageSource pages, IntPredicate holeAt) {
    forEach(
        pages, Reach.CELLS, (page, i, j, at) -> PageLayout.setHole(page, i, j, holeAt.test(at)));
  }

  /** Which pages take part. A sample on a page border is in the pages on both sides of it. */
  private enum Reach {
    CELLS,
    ONE_COPY_OF_SAMPLES,
    ALL_COPIES_OF_SAMPLES
  }

  /** Acts on part of one row of a page; {@code at} is where that part starts in the array. */
  private interface RunAction {
    void apply(MemorySegment page, int i, int j, int count, int at);
  }

  private interface ItemAction {
    void apply(MemorySegment page, int i, int j, int at);
  }

  private void forEach(PageSource pages, Reach reach, ItemAction action) {
    forEachRun(
        pages,
        reach,
        (page, i, j, count, at) -> {
          for (int n = 0; n < count; n++) {
            action.apply(page, i + n, j, at + n);
          }
        });
  }

  private void forEachRun(PageSource pages, Reach reach, RunAction action) {
    if (columns == 0 || rows == 0) {
      return;
    }
    int left = i - grid.x().first();
    int bottom = j - grid.y().first();
    int right = left + columns - 1;
    int top = bottom + rows - 1;
    int back = reach == Reach.ALL_COPIES_OF_SAMPLES ? 1 : 0;
    int span = reach == Reach.CELLS ? CELLS - 1 : CELLS;
    for (int pageJ = pageOf(grid.y(), bottom - back); pageJ <= pageOf(grid.y(), top); pageJ++) {
      for (int pageI = pageOf(grid.x(), left - back); pageI <= pageOf(grid.x(), right); pageI++) {
        MemorySegment page = pages.page(pageJ * grid.x().pages() + pageI);
        int pageLeft = pageI << SHIFT;
        int pageBottom = pageJ << SHIFT;
        int from = Math.max(left, pageLeft);
        int count = Math.min(right, pageLeft + span) - from + 1;
        for (int row = Math.max(bottom, pageBottom);
            row <= Math.min(top, pageBottom + span);
            row++) {
          int at = (row - bottom) * columns + from - left;
          action.apply(page, from - pageLeft, row - pageBottom, count, at);
        }
      }
    }
  }

  private static int pageOf(GridAxis axis, int distanceFromFirst) {
    return Math.clamp(distanceFromFirst >> SHIFT, 0, axis.pages() - 1);
  }
}
