package dev.talus.internal.index;

import java.util.Arrays;

/** A growing array of ints. */
public final class IntList {
  public int[] values = new int[16];
  public int size;

  public void add(int value) {
    int at = reserve(1);
    values[at] = value;
  }

  /** Appends zeros, and returns where they start. */
  int reserve(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.max(size + count, 2 * values.length));
    }
    size += count;
    return size - count;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
