package dev.talus.internal.index;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;

/**
 * Arrays as the sections of a stored index hold them: an int32 length, then the values,
 * little-endian.
 */
final class Sections {
  private Sections() {}

  static ByteBuffer allocate(int bytes) {
    return wrap(new byte[bytes]);
  }

  static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }

  static int bytes(int[] values) {
    return Integer.BYTES + Integer.BYTES * values.length;
  }

  static int bytes(long[] values) {
    return Integer.BYTES + Long.BYTES * values.length;
  }

  static int bytes(float[] values) {
    return Integer.BYTES + Float.BYTES * values.length;
  }

  static ByteBuffer put(ByteBuffer out, int[] values) {
    out.putInt(values.length).asIntBuffer().put(values);
    return skip(out, Integer.BYTES * values.length);
  }

  static ByteBuffer put(ByteBuffer out, long[] values) {
    out.putInt(values.length).asLongBuffer().put(values);
    return skip(out, Long.BYTES * values.length);
  }

  static ByteBuffer put(ByteBuffer out, float[] values) {
    out.putInt(values.length).asFloatBuffer().put(values);
    return skip(out, Float.BYTES * values.length);
  }

  static int[] ints(ByteBuffer in) {
    int[] values = new int[in.getInt()];
    in.asIntBuffer().get(values);
    skip(in, Integer.BYTES * values.length);
    return values;
  }

  static long[] longs(ByteBuffer in) {
    long[] values = new long[in.getInt()];
    in.asLongBuffer().get(values);
    skip(in, Long.BYTES * values.length);
    return values;
  }

  static float[] floats(ByteBuffer in) {
    float[] values = new float[in.getInt()];
    in.asFloatBuffer().get(values);
    skip(in, Float.BYTES * values.length);
    return values;
  }

  private static ByteBuffer skip(ByteBuffer buffer, int bytes) {
    return buffer.position(buffer.position() + bytes);
  }
}
