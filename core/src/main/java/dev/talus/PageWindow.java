package dev.talus;

import dev.talus.internal.detail.Residency;
import dev.talus.internal.detail.Window;
import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pages that one viewer needs. Those that come into view are read into memory, and those left
 * behind are released from this process. Queries anywhere are as right as without a window.
 *
 * <p>A page is in view if it reaches within the view distance of the viewer along both axes. With a
 * distance under half a page that is one page near a page's centre, two near a border and four near
 * a corner. A page stays until it is up to an eighth of a page further away, so a viewer who paces
 * to and fro does not load it again and again.
 *
 * <p>A window outlives the snapshots that it is moved on, and pins no revision. It is for one
 * thread at a time.
 */
public final class PageWindow implements AutoCloseable {
  private final double distance;
  private Window window = Window.EMPTY;
  private Residency residency = Residency.NONE;
  private @Nullable Grid grid;
  private @Nullable PageDirectory directory;
  private List<Area> pages = List.of();
  private List<Area> entered = List.of();
  private List<Area> left = List.of();
  private boolean closed;

  private PageWindow(double distance) {
    this.distance = distance;
  }

  /**
   * A window that holds nothing yet, with a view distance in metres, which may be infinite.
   *
   * @throws IllegalArgumentException if the distance is negative or NaN
   */
  public static PageWindow of(double distance) {
    Arguments.requireDistance(distance);
    return new PageWindow(distance);
  }

  /**
   * Puts the viewer at a position in metres, and returns once the pages in view are in memory as
   * the snapshot has them. Far outside the grid none is in view.
   *
   * @return whether any page entered or left
   * @throws IllegalArgumentException if the position is not finite, or the snapshot has another
   *     grid than the one before
   * @throws IllegalStateException if the window or the snapshot is closed
   * @throws WorldException if a page in view is damaged; the window then stays where it was
   */
  public boolean moveTo(Snapshot snapshot, double x, double y) {
    if (closed) {
      throw new IllegalStateException("the page window is closed");
    }
    snapshot.ensureOpen();
    Arguments.requirePosition(x, y);
    if (grid != null && !grid.equals(snapshot.grid())) {
      throw new IllegalArgumentException("a page window cannot move to a world with another grid");
    }
    PageGrid paged = snapshot.grid().paged;
    Window next = window.movedTo(paged, x, y, distance);
    boolean moved = !next.equals(window);
    if (moved || !snapshot.revision.directory().equals(directory)) {
      hold(snapshot, next);
    }
    entered = moved ? next.areasOutside(window, paged) : List.of();
    left = moved ? window.areasOutside(next, paged) : List.of();
    pages = moved ? next.areasOutside(Window.EMPTY, paged) : pages;
    window = next;
    grid = snapshot.grid();
    return moved;
  }

  private void hold(Snapshot snapshot, Window next) {
    PageDirectory places = snapshot.revision.directory();
    PageSource checked = snapshot.pages();
    int[] stored = next.pages(snapshot.grid().paged).filter(places::isStored).toArray();
    for (int page : stored) {
      checked.page(page);
    }
    residency = residency.replaceWith(snapshot.revision.mappings(), places, stored);
    directory = places;
  }

  /**
   * The samples of each page that is held, row by row. Neighbours share the samples of their
   * border. The list cannot be changed, and later moves do not affect it.
   */
  public List<Area> pages() {
    return pages;
  }

  /** Those of the {@link #pages} that the last move added. */
  public List<Area> entered() {
    return entered;
  }

  /** The pages that the last move let go. */
  public List<Area> left() {
    return left;
  }

  /** Releases the pages that no other window holds. Closing again does nothing. */
  @Override
  public void close() {
    residency.release();
    residency = Residency.NONE;
    pages = List.of();
    entered = List.of();
    left = List.of();
    closed = true;
  }
}
