package dev.talus.io.internal.terrain.prepare;

/**
 * Finds heights between a raster's samples by cubic convolution (Catmull-Rom), as {@code gdalwarp
 * -r cubic} does. Where the new cells are larger the kernel widens with them, so that small bumps
 * are averaged and do not alias. Beside a border or a void it falls back to straight lines.
 */
final class CubicSampler {
  /** Up to here, widening would cost time and change next to nothing. */
  private static final double LEAST_WIDENING = 1.05;

  /** In samples: how far rounding may put a position from the sample that it means. */
  private static final double SLACK = 1e-7;

  private final ScratchRaster source;
  private final Taps alongX;
  private final Taps alongY;

  CubicSampler(ScratchRaster source) {
    this.source = source;
    alongX = new Taps(source.columns);
    alongY = new Taps(source.rows);
  }

  /** How many of the source's samples lie between two new ones, along each of its axes. */
  void setSpacing(double x, double y) {
    alongX.setSpacing(x);
    alongY.setSpacing(y);
  }

  /** At an index with a fraction. A sample's pixel reaches half a cell past it. */
  float at(double i, double j) {
    if (!(i >= -0.5 && i <= source.columns - 0.5 && j >= -0.5 && j <= source.rows - 0.5)) {
      return Float.NaN;
    }
    double u = Math.min(Math.max(i, 0), source.columns - 1);
    double v = Math.min(Math.max(j, 0), source.rows - 1);
    alongX.moveTo(u);
    alongY.moveTo(v);
    double height = 0;
    double[] across = alongX.weights;
    int left = alongX.first;
    for (int r = 0; r < alongY.count; r++) {
      int row = alongY.first + r;
      double line = 0;
      if (alongX.count == 4) {
        // The usual case is too short for a loop to pay.
        line =
            across[0] * source.get(left, row)
                + across[1] * source.get(left + 1, row)
                + across[2] * source.get(left + 2, row)
                + across[3] * source.get(left + 3, row);
      } else {
        for (int c = 0; c < alongX.count; c++) {
          line += across[c] * source.get(left + c, row);
        }
      }
      height += alongY.weights[r] * line;
    }
    return Double.isNaN(height) ? besideVoid(u, v) : (float) height;
  }

  private float besideVoid(double u, double v) {
    if (Float.isNaN(source.get((int) (u + 0.5), (int) (v + 0.5)))) {
      return Float.NaN;
    }
    int i = Math.min((int) u, source.columns - 2);
    int j = Math.min((int) v, source.rows - 2);
    double sum = 0;
    double weights = 0;
    for (int corner = 0; corner < 4; corner++) {
      float height = source.get(i + corner % 2, j + corner / 2);
      double weight = (1 - Math.abs(i + corner % 2 - u)) * (1 - Math.abs(j + corner / 2 - v));
      if (!Float.isNaN(height)) {
        sum += weight * height;
        weights += weight;
      }
    }
    return (float) (sum / weights);
  }

  /** The samples that count along one axis, and their weights. */
  private static final class Taps {
    private final int samples;
    private double spacing = 1;
    private double position = Double.NaN;
    private double[] weights = new double[4];
    private int first;
    private int count;

    Taps(int samples) {
      this.samples = samples;
    }

    void setSpacing(double wanted) {
      spacing = wanted > LEAST_WIDENING ? Math.min(wanted, samples) : 1;
      weights = new double[(int) (4 * spacing) + 2];
      position = Double.NaN;
    }

    void moveTo(double index) {
      if (index == position) {
        return;
      }
      position = index;
      // A kernel that was cut off on one side would tilt a slope, so it narrows near the border.
      double width = spacing == 1 ? 1 : Math.min(spacing, Math.min(index, samples - 1 - index) / 2);
      int cell = (int) (index + SLACK);
      double t = index - cell;
      if (width > 1) {
        widen(index, width);
      } else if (t < SLACK) {
        first = cell;
        count = 1;
        weights[0] = 1;
      } else if (cell == 0 || cell + 2 == samples) {
        first = cell;
        count = 2;
        weights[0] = 1 - t;
        weights[1] = t;
      } else {
        first = cell - 1;
        count = 4;
        weights[0] = outer(1 + t);
        weights[1] = inner(t);
        weights[2] = inner(1 - t);
        weights[3] = outer(2 - t);
      }
    }

    private void widen(double index, double width) {
      first = (int) (index - 2 * width) + 1;
      count = Math.min(samples - 1, (int) (index + 2 * width)) - first + 1;
      double perSample = 1 / width;
      double sum = 0;
      for (int n = 0; n < count; n++) {
        double distance = Math.abs(first + n - index) * perSample;
        weights[n] = distance < 1 ? inner(distance) : outer(distance);
        sum += weights[n];
      }
      double share = 1 / sum;
      for (int n = 0; n < count; n++) {
        weights[n] *= share;
      }
    }

    private static double inner(double distance) {
      return (1.5 * distance - 2.5) * distance * distance + 1;
    }

    private static double outer(double distance) {
      return ((2.5 - 0.5 * distance) * distance - 4) * distance + 2;
    }
  }
}
