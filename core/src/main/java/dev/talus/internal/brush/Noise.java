package dev.talus.internal.brush;

import dev.talus.internal.page.Mixer;

/** Value noise from -1 to 1 that depends on nothing but its seed and the position. */
final class Noise {
  private static final int OCTAVES = 4;

  private Noise() {}

  /** The position is in wavelengths. Each octave has half the length and weight of the last. */
  static double at(long seed, double x, double y) {
    long key = seed;
    double sum = 0;
    for (int frequency = 1; frequency < 1 << OCTAVES; frequency *= 2) {
      key = Mixer.mix(key);
      sum = 2 * sum + octave(key, x * frequency, y * frequency);
    }
    return sum / ((1 << OCTAVES) - 1);
  }

  private static double octave(long key, double x, double y) {
    double west = Math.floor(x);
    double south = Math.floor(y);
    double across = Outline.ease(x - west);
    double below = along(Mixer.mix(key + (long) south), (long) west, across);
    double above = along(Mixer.mix(key + (long) south + 1), (long) west, across);
    return below + (above - below) * Outline.ease(y - south);
  }

  private static double along(long row, long column, double fraction) {
    double left = Mixer.mix(row + column) * 0x1p-63;
    double right = Mixer.mix(row + column + 1) * 0x1p-63;
    return left + (right - left) * fraction;
  }
}
