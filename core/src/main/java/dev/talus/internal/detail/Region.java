package dev.talus.internal.detail;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.page.PageGrid;
import dev.talus.internal.page.PageSource;
import java.util.function.Consumer;

/** The cells of one revision that a mesh is to cover, and how closely. */
public record Region(
    PageGrid grid,
    PageDirectory directory,
    PageSource pages,
    Span x,
    Span y,
    MeshTolerance detail) {

  /** Whether going anticlockwise by index is going clockwise in metres. */
  boolean isMirrored() {
    return (grid.x().step() < 0) != (grid.y().step() < 0);
  }

  void forEachTile(Consumer<PageTile> action) {
    for (int row = y.pages().from(); row < y.pages().to(); row++) {
      for (int column = x.pages().from(); column < x.pages().to(); column++) {
        action.accept(new PageTile(this, column, row));
      }
    }
  }
}
