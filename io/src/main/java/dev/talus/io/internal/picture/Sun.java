package dev.talus.io.internal.picture;

import java.util.Arrays;

/** Light from the north-west, with the shadows that it casts on rows taken from north to south. */
final class Sun {
  /** The tangent of the sun's altitude. */
  private static final double RISE = 0.62;

  private static final double SKY = 0.52;
  private static final double DIAGONAL = Math.sqrt(2);

  /** How far a shadow's upper edge falls from one row to the next. */
  private final double fall;

  /**
   * For each pixel of a row, the altitude below which the sun is hidden. Two pixels are padding.
   */
  private double[] above;

  private double[] here;

  Sun(View view) {
    fall = DIAGONAL * view.pixel() * RISE;
    above = new double[view.columns() + 2];
    here = new double[above.length];
    Arrays.fill(above, Double.NaN);
    Arrays.fill(here, Double.NaN);
  }

  /** The light on a slope, where 1 is level ground in full sun and {@code sunshine} is 0 to 1. */
  static double light(double slopeX, double slopeY, double sunshine) {
    double up = 1 / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
    double facing = up * (1 + (slopeX - slopeY) / (DIAGONAL * RISE));
    // Slopes that face away from the sun still differ a little, so that they keep their shape.
    double sky = SKY * (0.62 + 0.26 * up + 0.12 * Math.min(facing, 1));
    return sky + (1 - SKY) * Math.max(0, facing) * sunshine;
  }

  /** How much of the sun reaches the next pixel of the row, whose top may be NaN. */
  double shine(int column, double top) {
    // Mixing in the two neighbours softens a shadow with distance.
    double edge = (above[column] + 4 * above[column + 1] + above[column + 2]) / 6 - fall;
    double depth = edge - top;
    here[column + 2] = depth > 0 ? edge : top;
    return depth > 0 ? Math.max(0, 1 - depth / (3 * fall)) : 1;
  }

  void nextRow() {
    double[] spare = above;
    above = here;
    here = spare;
  }
}
