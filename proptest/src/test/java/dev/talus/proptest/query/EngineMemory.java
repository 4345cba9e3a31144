package dev.talus.proptest.query;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.talus.Vectors;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Vectors in a random layout, which it reads and writes in Talus's axes without the view. */
final class EngineMemory {
  private enum Kind {
    ARRAY,
    HEAP_BUFFER,
    DIRECT_BUFFER,
    // These count bytes, and may be unaligned.
    HEAP_BYTES,
    DIRECT_BYTES,
    SEGMENT,
    SEGMENT_OF_LONGS
  }

  private static final byte PADDING = 0x41;

  final Vectors view;

  private final Kind kind;
  private final boolean wide;
  private final boolean yUp;
  private final int count;
  private final int parts;
  private final int width;
  private final int first;
  private final int stride;
  private MemorySegment memory;

  /** Holds a copy of x, y, z and perhaps w. */
  EngineMemory(Random random, boolean wide, double[]... values) {
    this.wide = wide;
    kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
    yUp = random.nextBoolean();
    count = values[0].length;
    parts = values.length;
    width = wide ? Double.BYTES : Float.BYTES;
    int unit = kind.compareTo(Kind.HEAP_BYTES) >= 0 && random.nextBoolean() ? 1 : width;
    first = unit * random.nextInt(6);
    stride = parts * width + (random.nextBoolean() ? 0 : unit * random.nextInt(1, 9));
    Vectors zUp = allocate(first + (count - 1) * stride + parts * width);
    view = yUp ? zUp.yUp() : zUp;
    memory.fill(PADDING);
    for (int k = 0; k < count; k++) {
      for (int part = 0; part < parts; part++) {
        set(k, part, values[part][k]);
      }
    }
  }

  /** For results, all 0 at first. */
  static EngineMemory blank(Random random, int count) {
    return new EngineMemory(random, random.nextBoolean(), new double[3][count]);
  }

  private Vectors allocate(int bytes) {
    memory =
        switch (kind) {
          case ARRAY ->
              wide
                  ? MemorySegment.ofArray(new double[bytes / width])
                  : MemorySegment.ofArray(new float[bytes / width]);
          case HEAP_BUFFER ->
              wide
                  ? MemorySegment.ofArray(new double[bytes / width + 2]).asSlice(2L * width)
                  : MemorySegment.ofArray(new float[bytes / width + 2]).asSlice(2L * width);
          case HEAP_BYTES -> MemorySegment.ofArray(new byte[bytes + 3]).asSlice(3);
          case SEGMENT_OF_LONGS -> MemorySegment.ofArray(new long[bytes]).asSlice(0, bytes);
          case DIRECT_BUFFER, DIRECT_BYTES, SEGMENT -> Arena.ofAuto().allocate(bytes);
        };
    Object array = memory.heapBase().orElse(null);
    int at = first / width;
    int step = stride / width;
    return switch (kind) {
      case ARRAY ->
          wide ? Vectors.of((double[]) array, at, step) : Vectors.of((float[]) array, at, step);
      case HEAP_BUFFER ->
          wide
              ? Vectors.of(DoubleBuffer.wrap((double[]) array).position(2).slice(), at, step)
              : Vectors.of(FloatBuffer.wrap((float[]) array).position(2).slice(), at, step);
      case DIRECT_BUFFER ->
          wide
              ? Vectors.of(bytes().asDoubleBuffer().position(1), at, step)
              : Vectors.of(bytes().asFloatBuffer().position(1), at, step);
      case HEAP_BYTES, DIRECT_BYTES ->
          wide
              ? Vectors.ofDoubles(bytes(), first, stride)
              : Vectors.ofFloats(bytes(), first, stride);
      case SEGMENT, SEGMENT_OF_LONGS ->
          wide ? Vectors.ofDoubles(memory, first, stride) : Vectors.ofFloats(memory, first, stride);
    };
  }

  private ByteBuffer bytes() {
    return memory.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  private void set(int k, int part, double value) {
    double stored = yUp && part == 1 ? -value : value;
    if (wide) {
      memory.set(JAVA_DOUBLE_UNALIGNED, offset(k, part), stored);
    } else {
      memory.set(JAVA_FLOAT_UNALIGNED, offset(k, part), (float) stored);
    }
  }

  private double get(int k, int part) {
    double stored =
        wide
            ? memory.get(JAVA_DOUBLE_UNALIGNED, offset(k, part))
            : memory.get(JAVA_FLOAT_UNALIGNED, offset(k, part));
    return yUp && part == 1 ? 0 - stored : stored;
  }

  private int offset(int k, int part) {
    int place = yUp && (part == 1 || part == 2) ? 3 - part : part;
    return first + k * stride + place * width;
  }

  /** Checks the bits of the vectors, as far as it can hold them, and the bytes between them. */
  void assertHolds(String what, double[]... expected) {
    for (int n = 0; n < parts; n++) {
      int part = n;
      assertThat(IntStream.range(0, count).mapToDouble(k -> get(k, part)).toArray())
          .as("part %d of %s in %s", part, what, this)
          .isEqualTo(wide ? expected[part] : rounded(expected[part]));
    }
    int overwritten = 0;
    for (int at = 0; at < memory.byteSize(); at++) {
      boolean isPadding = at < first || (at - first) % stride >= parts * width;
      overwritten += isPadding && memory.get(JAVA_BYTE, at) != PADDING ? 1 : 0;
    }
    assertThat(overwritten).as("bytes written between %s in %s", what, this).isZero();
  }

  void assertHolds(String what, float[]... expected) {
    assertHolds(what, Arrays.stream(expected).map(EngineMemory::widened).toArray(double[][]::new));
  }

  static double[] rounded(double[] values) {
    return Arrays.stream(values).map(value -> (float) value).toArray();
  }

  static double[] widened(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(k -> values[k]).toArray();
  }

  @Override
  public String toString() {
    return "%s of %d bytes from %d by %d, y-up %s".formatted(kind, width, first, stride, yUp);
  }
}
