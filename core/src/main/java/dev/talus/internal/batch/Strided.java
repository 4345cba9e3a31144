package dev.talus.internal.batch;

import java.nio.ByteBuffer;

/**
 * Copies between interleaved vectors and the starts of scratch arrays. Stores limit these loops, so
 * the sign that turns y-up into z-up costs nothing. Adding zero turns -0.0 into 0.0.
 *
 * <p>They take a buffer and not a segment, on which the same loop is several times as slow in some
 * programs.
 */
final class Strided {
  private Strided() {}

  /** Takes x and y, which is {@code gap} after x. */
  static void read(
      float[] data, int first, int stride, int gap, float sign, int count, float[] xs, float[] ys) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      xs[k] = data[at];
      ys[k] = data[at + gap] * sign + 0f;
    }
  }

  static void read(
      double[] data,
      int first,
      int stride,
      int gap,
      float sign,
      int count,
      double[] xs,
      double[] ys) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      xs[k] = data[at];
      ys[k] = data[at + gap] * sign + 0.0;
    }
  }

  static void read(
      ByteBuffer data,
      int first,
      int stride,
      int gap,
      float sign,
      int count,
      float[] xs,
      float[] ys) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      xs[k] = data.getFloat(at);
      ys[k] = data.getFloat(at + gap) * sign + 0f;
    }
  }

  static void read(
      ByteBuffer data,
      int first,
      int stride,
      int gap,
      float sign,
      int count,
      double[] xs,
      double[] ys) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      xs[k] = data.getDouble(at);
      ys[k] = data.getDouble(at + gap) * sign + 0.0;
    }
  }

  /** The sign is that of the third number. */
  static void write(
      float[] a, float[] b, float[] c, float sign, int count, float[] data, int first, int stride) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      data[at] = a[k];
      data[at + 1] = b[k];
      data[at + 2] = c[k] * sign + 0f;
    }
  }

  static void write(
      float[] a,
      float[] b,
      float[] c,
      float sign,
      int count,
      ByteBuffer data,
      int first,
      int stride) {
    for (int k = 0; k < count; k++) {
      int at = first + k * stride;
      data.putFloat(at, a[k]);
      data.putFloat(at + Float.BYTES, b[k]);
      data.putFloat(at + 2 * Float.BYTES, c[k] * sign + 0f);
    }
  }
}
