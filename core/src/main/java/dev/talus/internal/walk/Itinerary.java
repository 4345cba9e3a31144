package dev.talus.internal.walk;

import java.util.Arrays;

/**
 * Puts the bodies of a batch in an order in which neighbours follow each other, so that a
 * building's faces are fetched from memory once for all who are in it. No answer depends on the
 * order.
 */
final class Itinerary {
  /** The most bodies that are ordered at once. */
  static final int CAPACITY = 1 << Character.SIZE;

  /** Fewer bodies than this seldom share a building. */
  private static final int FEW = 4096;

  /** In metres. Bodies are sorted by squares, whose numbers repeat every 64 along each axis. */
  static final double SQUARE = 16;

  private static final int BITS = 6;
  private static final int MASK = (1 << BITS) - 1;

  private char[] order = {};
  private int[] starts = {};
  private int first;
  private boolean isSorted;

  void plan(double[] xs, double[] ys, int from, int to) {
    first = from;
    isSorted = to - from >= FEW;
    if (!isSorted) {
      return;
    }
    if (order.length == 0) {
      order = new char[CAPACITY];
      starts = new int[(1 << (2 * BITS)) + 1];
    }
    Arrays.fill(starts, 0);
    for (int k = from; k < to; k++) {
      starts[square(xs[k], ys[k]) + 1]++;
    }
    for (int square = 1; square < starts.length; square++) {
      starts[square] += starts[square - 1];
    }
    for (int k = from; k < to; k++) {
      order[starts[square(xs[k], ys[k])]++] = (char) (k - from);
    }
  }

  private static int square(double x, double y) {
    return ((int) Math.floor(y / SQUARE) & MASK) << BITS | ((int) Math.floor(x / SQUARE) & MASK);
  }

  /** The body that comes at some place of the order, from 0. */
  int body(int place) {
    return first + (isSorted ? order[place] : place);
  }
}
