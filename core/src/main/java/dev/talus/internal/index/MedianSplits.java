package dev.talus.internal.index;

import dev.talus.internal.page.Mixer;
import java.util.Arrays;

/**
 * Orders items so that neighbours in space are neighbours in an array, by cutting again and again
 * across the direction in which they spread most. It is many times faster than weighing surfaces.
 */
final class MedianSplits {
  private final float[] sides;

  /**
   * An item in the low half of each, and in the high half its place along the axis of the last cut.
   */
  private final long[] keys;

  MedianSplits(ItemBoxes boxes) {
    sides = boxes.sides;
    keys = new long[boxes.count];
    Arrays.setAll(keys, item -> item);
  }

  int item(int place) {
    return (int) keys[place];
  }

  /** Cuts a run into groups of some size, of which only the last may be smaller. */
  void group(int from, int to, int size) {
    if (to - from > size) {
      int middle = from + size * (Math.ceilDiv(to - from, size) / 2);
      measureAlong(widestAxis(from, to), from, to);
      select(from, to - 1, middle);
      group(from, middle, size);
      group(middle, to, size);
    }
  }

  private int widestAxis(int from, int to) {
    int widest = 0;
    float most = -1;
    for (int axis = 0; axis < 3; axis++) {
      float least = Float.POSITIVE_INFINITY;
      float greatest = Float.NEGATIVE_INFINITY;
      for (int place = from; place < to; place++) {
        least = Math.min(least, middle(item(place), axis));
        greatest = Math.max(greatest, middle(item(place), axis));
      }
      widest = greatest - least > most ? axis : widest;
      most = Math.max(most, greatest - least);
    }
    return widest;
  }

  private float middle(int item, int axis) {
    return sides[6 * item + axis] + sides[6 * item + axis + 3];
  }

  private void measureAlong(int axis, int from, int to) {
    for (int place = from; place < to; place++) {
      keys[place] = key(middle(item(place), axis), item(place));
    }
  }

  /** Sorts by a float, and then by a number that is not negative. */
  static long key(float value, int number) {
    int bits = Float.floatToRawIntBits(value);
    return (long) (bits ^ (bits >> 31 & Integer.MAX_VALUE)) << Integer.SIZE | number;
  }

  /**
   * Quickselect. All keys differ, and the pivots are scattered so that no order of items is slow.
   */
  private void select(int first, int last, int wanted) {
    for (int low = first, high = last; low < high; ) {
      swap(low + Math.floorMod(Mixer.mix((long) low << Integer.SIZE | high), high - low + 1), high);
      int smaller = low;
      for (int place = low; place < high; place++) {
        // Swaps whatever the key, since a branch would go the wrong way every other time.
        swap(place, smaller);
        smaller += keys[smaller] < keys[high] ? 1 : 0;
      }
      swap(smaller, high);
      low = smaller <= wanted ? smaller + 1 : low;
      high = smaller >= wanted ? smaller - 1 : high;
    }
  }

  private void swap(int a, int b) {
    long key = keys[a];
    keys[a] = keys[b];
    keys[b] = key;
  }
}
