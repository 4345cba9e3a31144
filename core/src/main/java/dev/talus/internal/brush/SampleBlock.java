package dev.talus.internal.brush;

import dev.talus.internal.page.Rectangle;

/** The heights of a rectangle of samples on the heap, by the grid's own indices. */
final class SampleBlock {
  final Rectangle area;
  final float[] values;

  SampleBlock(Rectangle area) {
    this.area = area;
    this.values = new float[area.columns() * area.rows()];
  }

  static SampleBlock read(Heights source, Rectangle area) {
    SampleBlock block = new SampleBlock(area);
    source.read(area.i(), area.j(), area.columns(), area.rows(), block.values);
    return block;
  }

  int index(int i, int j) {
    return (j - area.j()) * area.columns() + i - area.i();
  }

  float at(int i, int j) {
    return values[index(i, j)];
  }

  int lastI() {
    return area.i() + area.columns() - 1;
  }

  int lastJ() {
    return area.j() + area.rows() - 1;
  }

  /** Takes over the samples that another block has in common with this one. */
  SampleBlock overlay(SampleBlock other) {
    int i = Math.max(area.i(), other.area.i());
    int count = Math.min(lastI(), other.lastI()) - i + 1;
    int lastJ = Math.min(lastJ(), other.lastJ());
    for (int j = Math.max(area.j(), other.area.j()); j <= lastJ && count > 0; j++) {
      System.arraycopy(other.values, other.index(i, j), values, index(i, j), count);
    }
    return this;
  }
}
