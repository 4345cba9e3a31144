package dev.talus.internal.batch;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One coordinate of a caller's vectors: evenly spaced floats or doubles in an array or a segment.
 *
 * <p>It is one class with branches, and not one for each kind of memory, because a program that
 * uses three kinds would pay a virtual call for every number. It negates by subtracting from zero,
 * which gives no -0.0.
 */
public final class Column {
  // The numbers are in one of these. Arrays count elements, and a segment counts bytes.
  private final float @Nullable [] floats;
  private final double @Nullable [] doubles;
  final @Nullable MemorySegment memory;

  // The same array again if it is just these numbers, so that parallel arrays pay for no layout.
  private final float @Nullable [] plainFloats;
  private final double @Nullable [] plainDoubles;

  /** Whether the numbers are doubles. */
  public final boolean wide;

  final int stride;
  final int size;
  private final long first;
  private final boolean negated;

  private Column(Object data, boolean wide, long first, int stride, int size, boolean negated) {
    floats = data instanceof float[] array ? array : null;
    doubles = data instanceof double[] array ? array : null;
    memory = data instanceof MemorySegment segment ? segment : null;
    this.wide = wide;
    this.first = first;
    this.stride = stride;
    this.size = size;
    this.negated = negated;
    plainFloats = isParallel() && !negated ? floats : null;
    plainDoubles = isParallel() && !negated ? doubles : null;
  }

  static Column of(float[] data, long first, int stride) {
    return new Column(data, false, first, stride, fitting(data.length - first, 1, stride), false);
  }

  static Column of(double[] data, long first, int stride) {
    return new Column(data, true, first, stride, fitting(data.length - first, 1, stride), false);
  }

  /** Of numbers that take so many bytes each. */
  static Column of(MemorySegment data, int bytes, long first, int stride) {
    int size = fitting(data.byteSize() - first, bytes, stride);
    boolean wide = bytes == Double.BYTES;
    // A segment or a buffer that wraps an array of its numbers is fastest as that array.
    Object base = data.heapBase().orElse(data);
    long start = data.address() + first;
    boolean isArray = wide ? base instanceof double[] : base instanceof float[];
    return isArray && start % bytes == 0 && stride % bytes == 0
        ? new Column(base, wide, start / bytes, stride / bytes, size, false)
        : new Column(data, wide, first, stride, size, false);
  }

  private static int fitting(long room, int width, int stride) {
    long size = room < width ? 0 : (room - width) / stride + 1;
    if (size > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "the segment has room for " + size + " vectors, more than a batch can have: slice it");
    }
    return (int) size;
  }

  Column negated() {
    return new Column(data(), wide, first, stride, size, !negated);
  }

  Object data() {
    return floats != null ? floats : doubles != null ? doubles : segment();
  }

  /** Whether it has an array to itself. */
  boolean isParallel() {
    return stride == 1;
  }

  public double get(int k) {
    return plainDoubles != null ? plainDoubles[k] : plainFloats != null ? plainFloats[k] : load(k);
  }

  void set(int k, double value) {
    if (plainDoubles != null) {
      plainDoubles[k] = value;
    } else if (plainFloats != null) {
      plainFloats[k] = (float) value;
    } else {
      store(k, value);
    }
  }

  private double load(int k) {
    double value =
        floats != null ? floats[index(k)] : doubles != null ? doubles[index(k)] : inMemory(k);
    return negated ? 0 - value : value;
  }

  private void store(int k, double value) {
    double stored = negated ? 0 - value : value;
    if (floats != null) {
      floats[index(k)] = (float) stored;
    } else if (doubles != null) {
      doubles[index(k)] = stored;
    } else {
      setInMemory(k, stored);
    }
  }

  /** What {@link #get} gives after a value is set. */
  double rounded(double value) {
    return wide ? value : (float) value;
  }

  /** Copies some numbers to the start of an array, rounding doubles. */
  public void read(int from, int count, float[] out) {
    if (plainFloats != null) {
      System.arraycopy(plainFloats, from, out, 0, count);
    } else {
      for (int k = 0; k < count; k++) {
        out[k] = (float) get(from + k);
      }
    }
  }

  public void read(int from, int count, double[] out) {
    if (plainDoubles != null) {
      System.arraycopy(plainDoubles, from, out, 0, count);
    } else {
      for (int k = 0; k < count; k++) {
        out[k] = get(from + k);
      }
    }
  }

  /** Copies the start of an array to some places. */
  void write(float[] values, int from, int count) {
    if (plainFloats != null) {
      System.arraycopy(values, 0, plainFloats, from, count);
    } else {
      for (int k = 0; k < count; k++) {
        set(from + k, values[k]);
      }
    }
  }

  private double inMemory(int k) {
    return wide
        ? segment().get(JAVA_DOUBLE_UNALIGNED, offset(k))
        : segment().get(JAVA_FLOAT_UNALIGNED, offset(k));
  }

  private void setInMemory(int k, double value) {
    if (wide) {
      segment().set(JAVA_DOUBLE_UNALIGNED, offset(k), value);
    } else {
      segment().set(JAVA_FLOAT_UNALIGNED, offset(k), (float) value);
    }
  }

  private MemorySegment segment() {
    return requireNonNull(memory);
  }

  /** For an array, or a segment that is small enough for a buffer. */
  int index(int k) {
    return (int) first + k * stride;
  }

  private long offset(int k) {
    return first + (long) k * stride;
  }
}
