package dev.talus.io.internal.text;

import dev.talus.Grid;
import java.math.BigDecimal;
import java.math.MathContext;

/** Positions as people type and read them. */
public final class Metres {
  /** In cells: how far rounding may put a typed position from the sample that it means. */
  public static final double SLACK = 1e-6;

  private Metres() {}

  public static double indexX(Grid grid, double x) {
    return (x - grid.originX()) / grid.stepX();
  }

  public static double indexY(Grid grid, double y) {
    return (y - grid.originY()) / grid.stepY();
  }

  public static String point(double x, double y) {
    return "(" + text(x) + ", " + text(y) + ")";
  }

  public static String extent(Grid grid) {
    return point(grid.x(grid.firstI()), grid.y(grid.firstJ()))
        + " to "
        + point(grid.x(grid.lastI()), grid.y(grid.lastJ()));
  }

  /** For a figure that was computed, whose last digits say nothing. */
  public static String rounded(double metres) {
    return text(
        Double.isFinite(metres)
            ? BigDecimal.valueOf(metres).round(new MathContext(7)).doubleValue()
            : metres);
  }

  public static String cells(Grid grid) {
    return rounded(Math.abs(grid.stepX())) + " x " + rounded(Math.abs(grid.stepY())) + " m";
  }

  public static String text(double metres) {
    return Double.isFinite(metres)
        ? BigDecimal.valueOf(metres).stripTrailingZeros().toPlainString()
        : Double.toString(metres);
  }
}
