package dev.talus;

import dev.talus.internal.brush.Tiles;
import dev.talus.internal.page.PageCopy;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import dev.talus.internal.page.Rectangle;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;

/** Copies samples, and the cells between them, into an edit a page at a time. */
final class Paste {
  private final Terrain source;
  private final Area from;
  private final PageSource drafts;
  private final boolean mirrorI;
  private final boolean mirrorJ;

  private Paste(Terrain source, Area from, Rectangle to, PageSource drafts) {
    this.source = source;
    this.from = from;
    this.drafts = drafts;
    this.mirrorI = (source.grid().stepX() < 0) != (to.grid().x().step() < 0);
    this.mirrorJ = (source.grid().stepY() < 0) != (to.grid().y().step() < 0);
  }

  static void run(Terrain source, Area from, Rectangle to, PageSource pages, PageSource drafts) {
    Paste paste = new Paste(source, from, to, drafts);
    Rectangle cells = new Rectangle(to.grid(), to.i(), to.j(), to.columns() - 1, to.rows() - 1);
    // As in memmove: the source may be the edit itself, so nothing is overwritten before it is
    // read.
    boolean descendingI = to.i() > from.i();
    boolean descendingJ = to.j() > from.j();
    Predicate<Rectangle> needed = paste.isInPlace(to) ? paste.differsFrom(pages) : _ -> true;
    Tiles.forEach(to, descendingI, descendingJ, only(needed, tile -> paste.copySamples(to, tile)));
    Tiles.forEach(
        cells, descendingI, descendingJ, only(needed, tile -> paste.copyCells(cells, tile)));
  }

  private static Consumer<Rectangle> only(Predicate<Rectangle> needed, Consumer<Rectangle> copy) {
    return tile -> {
      if (needed.test(tile)) {
        copy.accept(tile);
      }
    };
  }

  /** Whether each value goes to the same place in the page of the same number. */
  private boolean isInPlace(Rectangle to) {
    PageGrid grid = to.grid();
    Area all = new Area(grid.x().first(), grid.y().first(), grid.x().samples(), grid.y().samples());
    return !mirrorI
        && !mirrorJ
        && from.i() == to.i()
        && from.j() == to.j()
        && all.equals(source.grid().area());
  }

  /** An undo may span a huge world in which few pages have changed. */
  private Predicate<Rectangle> differsFrom(PageSource pages) {
    PageCopy theirs = new PageCopy();
    PageCopy ours = new PageCopy();
    return tile -> {
      int page = Tiles.pageOf(tile);
      boolean differs =
          theirs.of(source.pages().page(page)).mismatch(ours.of(pages.page(page))) >= 0;
      source.ensureOpen();
      return differs;
    };
  }

  private void copySamples(Rectangle whole, Rectangle tile) {
    Area part = partFor(whole, tile);
    float[] read = new float[part.columns() * part.rows()];
    source.getHeights(part.i(), part.j(), part.columns(), part.rows(), read);
    IntUnaryOperator order = order(tile);
    float[] heights = new float[read.length];
    for (int n = 0; n < heights.length; n++) {
      heights[n] = read[order.applyAsInt(n)];
    }
    tile.writeHeights(drafts, heights);
  }

  private void copyCells(Rectangle whole, Rectangle tile) {
    Area part = partFor(whole, tile);
    int[] materials = new int[part.columns() * part.rows()];
    boolean[] holes = new boolean[materials.length];
    source.getMaterials(part.i(), part.j(), part.columns(), part.rows(), materials);
    source.getHoles(part.i(), part.j(), part.columns(), part.rows(), holes);
    IntUnaryOperator order = order(tile);
    tile.writeMaterials(drafts, n -> materials[order.applyAsInt(n)]);
    tile.writeHoles(drafts, n -> holes[order.applyAsInt(n)]);
  }

  /** The part of the source that goes to a tile of the whole target. */
  private Area partFor(Rectangle whole, Rectangle tile) {
    int column = tile.i() - whole.i();
    int row = tile.j() - whole.j();
    return new Area(
        from.i() + (mirrorI ? whole.columns() - tile.columns() - column : column),
        from.j() + (mirrorJ ? whole.rows() - tile.rows() - row : row),
        tile.columns(),
        tile.rows());
  }

  /** From a place in a tile's array to the place in its part's. */
  private IntUnaryOperator order(Rectangle tile) {
    if (!mirrorI && !mirrorJ) {
      return n -> n;
    }
    int columns = tile.columns();
    return n ->
        (mirrorJ ? tile.rows() - 1 - n / columns : n / columns) * columns
            + (mirrorI ? columns - 1 - n % columns : n % columns);
  }
}
