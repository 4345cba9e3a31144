package dev.talus.io.internal;

import dev.talus.Grid;
import java.math.BigDecimal;

/** Positions as people type and read them. */
final class Metres {
  /** In cells: how far rounding may put a typed position from the sample that it means. */
  static final double SLACK = 1e-6;

  private Metres() {}

  static double indexX(Grid grid, double x) {
    return (x - grid.originX()) / grid.stepX();
  }

  static double indexY(Grid grid, double y) {
    return (y - grid.originY()) / grid.stepY();
  }

  static String point(double x, double y) {
    return "(" + text(x) + ", " + text(y) + ")";
  }

  static String extent(Grid grid) {
    return point(grid.x(grid.firstI()), grid.y(grid.firstJ()))
        + " to "
        + point(grid.x(grid.lastI()), grid.y(grid.lastJ()));
  }

  static String text(double metres) {
    return Double.isFinite(metres)
        ? BigDecimal.valueOf(metres).stripTrailingZeros().toPlainString()
        : Double.toString(metres);
  }
}
