package dev.talus.jme;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.PageWindow;
import dev.talus.Snapshot;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts the pages round a centre into square tiles, and says which to build and which to drop. */
abstract class TileWindow implements ChangeFeed.Follower {
  private static final int TERRAIN_LAYER = 1;

  final JmeView view;
  private final int cells;
  private final int maxPages;
  private final Set<Area> wanted = new HashSet<>();

  /** The tiles that are still to be built, if they are wanted, or else to be dropped. */
  private final SequencedSet<Area> due = new LinkedHashSet<>();

  private PageWindow window;
  private @Nullable Grid grid;

  /**
   * Holds nothing yet.
   *
   * @param cells along a tile's side, which must divide a page's
   */
  TileWindow(JmeView view, int cells, int maxPages) {
    this.view = view;
    this.cells = cells;
    this.maxPages = maxPages;
    window = PageWindow.of(view.distance);
  }

  /** Builds a tile in place of any that has the same samples. */
  abstract void build(Snapshot now, Area tile);

  /** Drops a tile, if it was built. */
  abstract void drop(Area tile);

  /** Called with the window in its new place, before any tile is built. */
  void review(Snapshot now, double x, double y) {}

  /** The tile that has a cell, or null if the grid has no such cell. */
  final @Nullable Area tileOf(int i, int j) {
    if (grid == null
        || i < grid.firstI()
        || i >= grid.lastI()
        || j < grid.firstJ()
        || j >= grid.lastJ()) {
      return null;
    }
    int left = i - (i - grid.firstI()) % cells;
    int bottom = j - (j - grid.firstJ()) % cells;
    return new Area(
        left,
        bottom,
        Math.min(cells, grid.lastI() - left) + 1,
        Math.min(cells, grid.lastJ() - bottom) + 1);
  }

  /** Whether a tile is in the window, and not yet due to be built again. */
  final boolean isSettled(Area tile) {
    return wanted.contains(tile) && !due.contains(tile);
  }

  /** Has a tile built again, if it is in the window. */
  final void invalidate(@Nullable Area tile) {
    if (tile != null && wanted.contains(tile)) {
      due.add(tile);
    }
  }

  @Override
  public final void startAfresh() {
    due.addAll(wanted);
    wanted.clear();
    window.close();
    window = PageWindow.of(view.distance);
    grid = null;
  }

  @Override
  public final void refresh(Snapshot now, double x, double y) {
    if ((view.layers & TERRAIN_LAYER) == 0) {
      return;
    }
    if (grid == null) {
      requireRoom(now.grid());
      grid = now.grid();
    }
    if (window.moveTo(now, x, y)) {
      // Those that left come first, so that the others can have their buffers.
      makeDue(window.left(), wanted::remove);
      makeDue(window.entered(), wanted::add);
    }
    review(now, x, y);
    while (!due.isEmpty()) {
      Area tile = due.getFirst();
      if (wanted.contains(tile)) {
        build(now, tile);
      } else {
        drop(tile);
      }
      due.removeFirst();
    }
  }

  private void makeDue(List<Area> pages, Consumer<Area> also) {
    for (Area page : pages) {
      for (int row = 0; row < page.rows() - 1; row += cells) {
        for (int column = 0; column < page.columns() - 1; column += cells) {
          Area tile = Objects.requireNonNull(tileOf(page.i() + column, page.j() + row));
          also.accept(tile);
          due.add(tile);
        }
      }
    }
  }

  private void requireRoom(Grid next) {
    long pages = pagesAlong(next.columns(), next.stepX()) * pagesAlong(next.rows(), next.stepY());
    if (pages > maxPages) {
      throw new IllegalArgumentException(
          "a distance of %s m takes in up to %s pages of this grid, and the limit is %s"
              .formatted(view.distance, pages, maxPages));
    }
  }

  private long pagesAlong(int samples, double step) {
    double inView = Math.ceil(2 * view.distance / Math.abs(step) / Grid.PAGE_CELLS) + 1;
    return (long) Math.min(inView, Math.ceilDiv(samples - 1, Grid.PAGE_CELLS));
  }

  @Override
  public final void close() {
    startAfresh();
    while (!due.isEmpty()) {
      drop(due.removeFirst());
    }
  }
}
