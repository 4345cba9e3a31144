package dev.talus.io.internal.terrain;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Samples of a fixed length, one after the other. */
record Layout(int bytes, ByteOrder order, Sample sample) {
  static final Layout R32 = new Layout(Float.BYTES, LITTLE_ENDIAN, ByteBuffer::getFloat);
  static final Layout R16 = new Layout(Short.BYTES, LITTLE_ENDIAN, (row, at) -> row.getChar(at));
  static final Layout LINDEN =
      new Layout(Linden.BYTES, LITTLE_ENDIAN, (row, at) -> Linden.height(row.getChar(at)));

  /** Decodes the sample that starts at a byte. */
  interface Sample {
    float at(ByteBuffer row, int offset);
  }

  Layout bigEndian(boolean big) {
    return new Layout(bytes, big ? BIG_ENDIAN : LITTLE_ENDIAN, sample);
  }

  Rows.Source rows(InputStream in, int columns) {
    ByteBuffer buffer = ByteBuffer.allocate(columns * bytes).order(order);
    return row -> {
      IOUtils.readFully(in, buffer.array());
      for (int c = 0; c < columns; c++) {
        row[c] = sample.at(buffer, c * bytes);
      }
    };
  }

  /** The square whose samples take this many bytes, or null. */
  @Nullable Size square(long length) {
    long side = (long) Math.sqrt((double) length / bytes);
    return side * side * bytes == length ? new Size((int) side, (int) side) : null;
  }

  boolean fits(Size size, long length) {
    return length % bytes == 0 && size.samples() == length / bytes;
  }

  /** The size that the user gave, if the length agrees, and otherwise the square of that length. */
  Size size(Input input, long length) throws IOException {
    Size given = input.size();
    if (length == 0) {
      throw input.refusal("is empty");
    }
    if (given != null) {
      if (!fits(given, length)) {
        throw input.refusal(
            "has %s bytes, but %s samples take %s"
                .formatted(length, given, given.samples() * bytes));
      }
      return given;
    }
    if (length % bytes != 0) {
      throw input.refusal(
          "has %s bytes, which is no whole number of samples of %s bytes: it is cut short or in another format"
              .formatted(length, bytes));
    }
    Size square = square(length);
    if (square == null) {
      throw input.refusal(
          "has %s samples, which is no square: it is cut short, or needs --size WxH"
              .formatted(length / bytes));
    }
    return square;
  }
}
