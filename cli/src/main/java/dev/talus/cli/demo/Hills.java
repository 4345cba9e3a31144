package dev.talus.cli.demo;

import java.util.Random;

/** Smooth random fields for the demo's island, the same on every machine. */
final class Hills {
  private static final int PERIOD = 128;

  /** A direction of slope at each point of a repeating lattice. */
  private final double[] slopes = new double[2 * PERIOD * PERIOD];

  Hills(long seed) {
    Random random = new Random(seed);
    for (int n = 0; n < slopes.length; n += 2) {
      double angle = random.nextDouble(2 * Math.PI);
      slopes[n] = StrictMath.cos(angle);
      slopes[n + 1] = StrictMath.sin(angle);
    }
  }

  /** Rolling ground from about -1 to 1, whose largest hills are about a unit wide. */
  double rolling(double x, double y, int octaves) {
    // Each octave is turned against the one before, so that the lattice does not show.
    return octaves == 0
        ? 0
        : noise(x, y) + rolling(1.6 * x - 1.2 * y + 7, 1.2 * x + 1.6 * y, octaves - 1) / 2;
  }

  /** Sharp ridges from 0 to about 1, with spurs on their flanks and smooth valleys between. */
  double ridges(double x, double y, int octaves) {
    if (octaves == 0) {
      return 0;
    }
    double crest = 1 - Math.abs(noise(x, y));
    double spurs = ridges(1.6 * x - 1.2 * y + 7, 1.2 * x + 1.6 * y, octaves - 1);
    return crest * crest * 0.55 + (0.2 + 0.3 * crest) * spurs;
  }

  /** Rises smoothly from 0 to 1 as a value goes from one bound to the other. */
  static double ease(double from, double to, double value) {
    double t = Math.clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
  }

  private double noise(double x, double y) {
    int i = (int) Math.floor(x);
    int j = (int) Math.floor(y);
    double east = fade(x - i);
    double north = fade(y - j);
    double lower = (1 - east) * plane(i, j, x, y) + east * plane(i + 1, j, x, y);
    double upper = (1 - east) * plane(i, j + 1, x, y) + east * plane(i + 1, j + 1, x, y);
    return 1.4 * ((1 - north) * lower + north * upper);
  }

  private static double fade(double t) {
    return t * t * (3 - 2 * t);
  }

  private double plane(int i, int j, double x, double y) {
    int at = 2 * ((j & (PERIOD - 1)) * PERIOD + (i & (PERIOD - 1)));
    return slopes[at] * (x - i) + slopes[at + 1] * (y - j);
  }
}
