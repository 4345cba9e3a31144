package dev.talus.io.internal.picture;

import dev.talus.Area;
import dev.talus.Changes;
import dev.talus.Grid;
import java.util.BitSet;
import java.util.List;

/** What is drawn over the map, whose top left pixel is at (left, top). */
record Overlays(Canvas canvas, int left, int top, View view, Grid grid) {
  static final double GRID_OPACITY = 0.5;
  static final double CHANGE_OPACITY = 0.3;

  /** In pixels. Closer lines would hide the map. */
  private static final int SMALLEST_PAGE = 4;

  /** Returns false, having drawn nothing, if the pages are too small. */
  boolean drawPageGrid() {
    double step = Math.min(Math.abs(grid.stepX()), Math.abs(grid.stepY()));
    if (Grid.PAGE_CELLS * step < SMALLEST_PAGE * view.pixel()) {
      return false;
    }
    for (int i = grid.firstI(); i < grid.lastI(); i += Grid.PAGE_CELLS) {
      double column = view.column(grid.x(i));
      if (column >= 1 && column < view.columns()) {
        canvas.fill(left + (int) column, top, 1, view.rows(), Colours.INK, GRID_OPACITY);
      }
    }
    for (int j = grid.firstJ(); j < grid.lastJ(); j += Grid.PAGE_CELLS) {
      double row = view.row(grid.y(j));
      if (row >= 1 && row < view.rows()) {
        canvas.fill(left, top + (int) row, view.columns(), 1, Colours.INK, GRID_OPACITY);
      }
    }
    return true;
  }

  /** Tints some patches, each at least a pixel, and outlines the shapes that they make up. */
  void drawChanges(List<Changes.Patch> patches) {
    // A clear border of one pixel saves testing for the map's edges.
    int stride = view.columns() + 2;
    BitSet changed = new BitSet();
    for (Changes.Patch patch : patches) {
      Area area = patch.area();
      PixelSpan across =
          PixelSpan.of(
              view.column(grid.x(area.i())),
              view.column(grid.x(area.i() + area.columns() - 1)),
              view.columns());
      PixelSpan down =
          PixelSpan.of(
              view.row(grid.y(area.j())),
              view.row(grid.y(area.j() + area.rows() - 1)),
              view.rows());
      for (int row = down.from; row < down.to; row++) {
        changed.set((row + 1) * stride + 1 + across.from, (row + 1) * stride + 1 + across.to);
      }
    }
    for (int at = changed.nextSetBit(0); at >= 0; at = changed.nextSetBit(at + 1)) {
      boolean inner =
          changed.get(at - 1)
              && changed.get(at + 1)
              && changed.get(at - stride)
              && changed.get(at + stride);
      canvas.blend(
          left + at % stride - 1,
          top + at / stride - 1,
          Colours.CHANGED,
          inner ? CHANGE_OPACITY : 1);
    }
  }

  /** The pixels that some part of a stretch lies in. */
  private record PixelSpan(int from, int to) {
    static PixelSpan of(double a, double b, int pixels) {
      return new PixelSpan(
          (int) Math.clamp(Math.floor(Math.min(a, b)), 0, pixels),
          (int) Math.clamp(Math.ceil(Math.max(a, b)), 0, pixels));
    }
  }
}
