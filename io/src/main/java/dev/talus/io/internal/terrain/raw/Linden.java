package dev.talus.io.internal.terrain.raw;

import java.util.Arrays;

/** The heights of a Linden {@code .raw} file: two bytes, whose product counts 1/128 m. */
final class Linden {
  /** A sample's other bytes are water and parcel flags. */
  static final int BYTES = 13;

  private static final int STEPS_A_METRE = 128;
  private static final int GREATEST_PRODUCT = 255 * 255;

  static final double HIGHEST = (double) GREATEST_PRODUCT / STEPS_A_METRE;

  /** By half step: the pair with the nearest product, which can change only at a half step. */
  private final char[] nearest = new char[2 * GREATEST_PRODUCT + 1];

  Linden() {
    char[] pairs = new char[GREATEST_PRODUCT + 1];
    for (int a = 1; a <= 255; a++) {
      for (int b = 1; b <= a; b++) {
        pairs[a * b] = (char) (a | b << 8);
      }
    }
    for (int below = 0, above = 1; above <= GREATEST_PRODUCT; above++) {
      if (pairs[above] != 0) {
        Arrays.fill(nearest, 2 * below, below + above, pairs[below]);
        Arrays.fill(nearest, below + above, 2 * above + 1, pairs[above]);
        below = above;
      }
    }
  }

  /** The two bytes as one little-endian number, for a height from 0 to {@link #HIGHEST}. */
  char pair(float height) {
    return nearest[(int) (height * 2 * STEPS_A_METRE)];
  }

  static float height(char pair) {
    return (float) ((pair & 0xff) * (pair >> 8)) / STEPS_A_METRE;
  }
}
