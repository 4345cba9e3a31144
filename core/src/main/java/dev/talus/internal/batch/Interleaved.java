package dev.talus.internal.batch;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Copies runs of interleaved vectors, which is several times as fast as a number at a time. */
public final class Interleaved {
  /** The largest segment that a buffer can show. */
  private static final long MOST_BYTES = Integer.MAX_VALUE - 8;

  /** Which number of a vector has Talus's y, and with what sign. */
  public final int north;

  public final float sign;

  /** Whether the vectors are floats with nothing between them. */
  public final boolean packed;

  /** An array of floats or doubles, or a buffer of bytes. */
  private final Object data;

  private final Column x;

  private Interleaved(Object data, Column x, boolean yUp) {
    this.data = data;
    this.x = x;
    north = yUp ? 2 : 1;
    sign = yUp ? -1 : 1;
    packed = !x.wide && x.stride == (x.memory == null ? 3 : 3 * Float.BYTES);
  }

  /** From the vectors' first column. Null for parallel arrays, and for a segment with no buffer. */
  static @Nullable Interleaved of(Column x, boolean yUp) {
    MemorySegment memory = x.memory;
    if (memory == null) {
      return x.isParallel() ? null : new Interleaved(x.data(), x, yUp);
    }
    boolean ofBytes = memory.isNative() || memory.heapBase().orElse(null) instanceof byte[];
    return ofBytes && memory.byteSize() <= MOST_BYTES
        ? new Interleaved(memory.asByteBuffer().order(ByteOrder.nativeOrder()), x, yUp)
        : null;
  }

  /** Copies Talus's x and y of floats. */
  public void read(int from, int count, float[] xs, float[] ys) {
    if (data instanceof ByteBuffer bytes) {
      Strided.read(bytes, x.index(from), x.stride, north * Float.BYTES, sign, count, xs, ys);
    } else {
      Strided.read((float[]) data, x.index(from), x.stride, north, sign, count, xs, ys);
    }
  }

  /** Copies Talus's x and y of doubles. */
  public void read(int from, int count, double[] xs, double[] ys) {
    if (data instanceof ByteBuffer bytes) {
      Strided.read(bytes, x.index(from), x.stride, north * Double.BYTES, sign, count, xs, ys);
    } else {
      Strided.read((double[]) data, x.index(from), x.stride, north, sign, count, xs, ys);
    }
  }

  /** Copies vectors in Talus's axes to floats. */
  void write(float[] xs, float[] ys, float[] zs, int from, int count) {
    float[] second = north == 1 ? ys : zs;
    float[] third = north == 1 ? zs : ys;
    if (data instanceof ByteBuffer bytes) {
      Strided.write(xs, second, third, sign, count, bytes, x.index(from), x.stride);
    } else {
      Strided.write(xs, second, third, sign, count, (float[]) data, x.index(from), x.stride);
    }
  }

  /** Copies {@link #packed} vectors as they are. */
  public void readTriples(int from, int count, float[] triples) {
    if (x.memory != null) {
      MemorySegment.copy(x.memory, JAVA_FLOAT_UNALIGNED, x.index(from), triples, 0, 3 * count);
    } else {
      System.arraycopy(data, x.index(from), triples, 0, 3 * count);
    }
  }

  public void writeTriples(float[] triples, int from, int count) {
    if (x.memory != null) {
      MemorySegment.copy(triples, 0, x.memory, JAVA_FLOAT_UNALIGNED, x.index(from), 3 * count);
    } else {
      System.arraycopy(triples, 0, data, x.index(from), 3 * count);
    }
  }
}
