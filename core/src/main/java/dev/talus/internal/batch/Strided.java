package dev.talus.internal.batch;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Copies between evenly spaced numbers and the start of a scratch array. */
final class Strided {
  private Strided() {}

  static void read(float[] data, int first, int stride, int count, float[] out) {
    if (stride == 1) {
      System.arraycopy(data, first, out, 0, count);
      return;
    }
    for (int k = 0, at = first; k < count; k++, at += stride) {
      out[k] = data[at];
    }
  }

  static void read(double[] data, int first, int stride, int count, double[] out) {
    if (stride == 1) {
      System.arraycopy(data, first, out, 0, count);
      return;
    }
    for (int k = 0, at = first; k < count; k++, at += stride) {
      out[k] = data[at];
    }
  }

  static void read(MemorySegment data, long first, int stride, int count, float[] out) {
    long at = first;
    for (int k = 0; k < count; k++, at += stride) {
      out[k] = data.get(JAVA_FLOAT_UNALIGNED, at);
    }
  }

  static void read(MemorySegment data, long first, int stride, int count, double[] out) {
    long at = first;
    for (int k = 0; k < count; k++, at += stride) {
      out[k] = data.get(JAVA_DOUBLE_UNALIGNED, at);
    }
  }

  static void write(float[] values, int count, float[] data, int first, int stride) {
    if (stride == 1) {
      System.arraycopy(values, 0, data, first, count);
      return;
    }
    for (int k = 0, at = first; k < count; k++, at += stride) {
      data[at] = values[k];
    }
  }

  static void write(float[] values, int count, MemorySegment data, long first, int stride) {
    long at = first;
    for (int k = 0; k < count; k++, at += stride) {
      data.set(JAVA_FLOAT_UNALIGNED, at, values[k]);
    }
  }
}
