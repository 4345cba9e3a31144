package dev.talus.internal.kernel;

import dev.talus.internal.page.GridSpec;
import dev.talus.internal.page.PageLayout;

/** A grid in the form that the kernels want, worked out once for each world. */
public final class Geometry {
  final Axis x;
  final Axis y;
  final boolean clamp;
  final int pagesAcross;

  /**
   * Cell (i, j), counted from the first, has the anti fold if {@code (i + j & foldMask) != mainAt}.
   */
  final int foldMask;

  final int mainAt;

  public Geometry(GridSpec grid) {
    x = Axis.of(grid.x());
    y = Axis.of(grid.y());
    clamp = grid.clamp();
    pagesAcross = grid.x().pages();
    foldMask = grid.fold() == GridSpec.CHECKERBOARD ? 1 : 0;
    mainAt =
        switch (grid.fold()) {
          case GridSpec.MAIN -> 0;
          case GridSpec.ANTI -> 1;
          default -> (grid.x().first() + grid.y().first()) & 1;
        };
  }

  int page(int i, int j) {
    return (j >>> PageLayout.SHIFT) * pagesAcross + (i >>> PageLayout.SHIFT);
  }

  /** 1 if a cell has the anti fold, otherwise 0. */
  int anti(int i, int j) {
    return ((i + j) & foldMask) ^ mainAt;
  }
}
