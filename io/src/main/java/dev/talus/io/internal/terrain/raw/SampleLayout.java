package dev.talus.io.internal.terrain.raw;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Samples of a fixed length, one after the other. */
public record SampleLayout(int bytes, ByteOrder order, Sample sample) {
  public static final SampleLayout R32 =
      new SampleLayout(Float.BYTES, LITTLE_ENDIAN, ByteBuffer::getFloat);
  static final SampleLayout R16 =
      new SampleLayout(Short.BYTES, LITTLE_ENDIAN, (row, at) -> row.getChar(at));
  static final SampleLayout LINDEN =
      new SampleLayout(Linden.BYTES, LITTLE_ENDIAN, (row, at) -> Linden.height(row.getChar(at)));

  /** Decodes the sample that starts at a byte. */
  interface Sample {
    float at(ByteBuffer row, int offset);
  }

  SampleLayout bigEndian(boolean big) {
    return new SampleLayout(bytes, big ? BIG_ENDIAN : LITTLE_ENDIAN, sample);
  }

  public Rows.Source rows(InputStream in, int columns) {
    ByteBuffer buffer = ByteBuffer.allocate(columns * bytes).order(order);
    return row -> {
      IOUtils.readFully(in, buffer.array());
      for (int c = 0; c < columns; c++) {
        row[c] = sample.at(buffer, c * bytes);
      }
    };
  }

  /** The square whose samples take this many bytes, or null. */
  public @Nullable Size square(long length) {
    long side = (long) Math.sqrt((double) length / bytes);
    return side * side * bytes == length ? new Size((int) side, (int) side) : null;
  }

  public boolean fits(Size size, long length) {
    return length % bytes == 0 && size.samples() == length / bytes;
  }

  /** The size that the user gave, if the length agrees, and otherwise the square of that length. */
  public Size size(TerrainInput input, long length) throws IOException {
    Size given = input.given().size();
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
          "has %s samples, which is no square: it is cut short, or needs %s"
              .formatted(length / bytes, Hint.of(Setting.SIZE, "W", "H")));
    }
    return square;
  }
}
