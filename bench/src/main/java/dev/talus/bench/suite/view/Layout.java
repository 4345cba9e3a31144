package dev.talus.bench.suite.view;

import dev.talus.Vectors;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.IntStream;

/** A way in which an engine holds vectors. */
public enum Layout {
  ARRAY("a `float[]`", 3, false),
  ARRAY_Y_UP("a `float[]`, y-up", 3, true),
  BUFFER("a direct `FloatBuffer`, y-up", 3, true),
  SEGMENT("a segment with 16 bytes each, y-up", 4, true),
  VERTICES("a direct `FloatBuffer` with 32 bytes each, y-up", 8, true),
  DOUBLES("a `double[]`, y-up", 3, true);

  final String label;
  private final int stride;
  private final boolean yUp;

  Layout(String label, int stride, boolean yUp) {
    this.label = label;
    this.stride = stride;
    this.yUp = yUp;
  }

  /** A copy of x, y and z in this layout. */
  Vectors of(float[]... parts) {
    float[] data = new float[stride * parts[0].length];
    for (int k = 0; k < parts[0].length; k++) {
      data[stride * k] = parts[0][k];
      data[stride * k + 1] = yUp ? parts[2][k] : parts[1][k];
      data[stride * k + 2] = yUp ? -parts[1][k] : parts[2][k];
    }
    Vectors view =
        switch (this) {
          case ARRAY, ARRAY_Y_UP -> Vectors.of(data, 0, stride);
          case DOUBLES -> Vectors.of(widen(data), 0, stride);
          case BUFFER, VERTICES ->
              Vectors.of(
                  ByteBuffer.allocateDirect(Float.BYTES * data.length)
                      .order(ByteOrder.nativeOrder())
                      .asFloatBuffer()
                      .put(data),
                  0,
                  stride);
          case SEGMENT ->
              Vectors.ofFloats(
                  Arena.ofAuto().allocateFrom(ValueLayout.JAVA_FLOAT, data),
                  0,
                  Float.BYTES * stride);
        };
    return yUp ? view.yUp() : view;
  }

  private static double[] widen(float[] data) {
    return IntStream.range(0, data.length).mapToDouble(n -> data[n]).toArray();
  }
}
