package dev.talus.io.internal.sql.opensim;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.io.internal.sql.RowFormat;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;

/** Reads OpenSimulator's {@code Heightfield} column, whose layout the column Revision names. */
final class BlobReader {
  static final int GZIPPED_FLOATS = 23;

  /** The floats of the next larger square would pass the 2 GiB that OpenSimulator's arrays hold. */
  static final int MAX_SIDE = 16_384;

  private static final int FLOATS = 22;
  private static final int SHORTS = 27;
  private static final int LEGACY_SIDE = 256;
  private static final int BUFFER_BYTES = 1 << 16;

  private final long revision;
  private final InputStream in;
  private final int columns;
  private final int rows;
  private final int factor;

  /** Reads as far as the size. Any unknown revision, such as a time, means the oldest layout. */
  BlobReader(long revision, InputStream blob) throws IOException {
    this.revision = revision;
    in = revision == GZIPPED_FLOATS ? new GZIPInputStream(blob, BUFFER_BYTES) : blob;
    if (revision == SHORTS && next(Integer.BYTES).getInt() != SHORTS) {
      throw new IOException("it does not start as revision 27 does");
    }
    columns = isLegacy() ? LEGACY_SIDE : next(Integer.BYTES).getInt();
    rows = isLegacy() ? LEGACY_SIDE : next(Integer.BYTES).getInt();
    factor = revision == SHORTS ? next(Integer.BYTES).getInt() : 1;
    if (Math.min(columns, rows) < 2 || Math.max(columns, rows) > MAX_SIDE) {
      throw new IOException(
          "it claims %s x %s samples, and a side has 2 to %s".formatted(columns, rows, MAX_SIDE));
    }
    if (factor <= 0) {
      throw new IOException("it divides heights by " + factor);
    }
  }

  private boolean isLegacy() {
    return revision != FLOATS && revision != GZIPPED_FLOATS && revision != SHORTS;
  }

  Grid grid() {
    Grid preset = Grid.openSim(LEGACY_SIDE);
    return Grid.of(columns, rows)
        .withFold(preset.fold())
        .withClamp(preset.clamps())
        .withDefaultHeight(preset.defaultHeight());
  }

  interface LineAction {
    /** The line is a row or a column. The array is used again for the next. */
    void apply(Area line, float[] heights) throws IOException;
  }

  void forEachLine(LineAction action) throws IOException {
    // The oldest layout runs column by column.
    int lines = isLegacy() ? columns : rows;
    float[] heights = new float[isLegacy() ? rows : columns];
    for (int n = 0; n < lines; n++) {
      readLine(heights);
      action.apply(isLegacy() ? new Area(n, 0, 1, rows) : new Area(0, n, columns, 1), heights);
    }
    checkEnd();
  }

  private void readLine(float[] heights) throws IOException {
    if (isLegacy()) {
      ByteBuffer line = next(heights.length * Double.BYTES);
      for (int n = 0; n < heights.length; n++) {
        heights[n] = (float) line.getDouble();
      }
    } else if (revision == SHORTS) {
      ByteBuffer line = next(heights.length * Short.BYTES);
      for (int n = 0; n < heights.length; n++) {
        heights[n] = (float) line.getShort() / factor;
      }
    } else {
      next(heights.length * Float.BYTES).asFloatBuffer().get(heights);
    }
  }

  /** Reading past the last sample makes gzip check its CRC. */
  private void checkEnd() throws IOException {
    // Only its length tells the oldest layout from one that Talus does not know.
    if (isLegacy() && in.read() >= 0) {
      throw new IOException("it is longer than 256 x 256 doubles, so its layout is unknown");
    }
    if (revision == GZIPPED_FLOATS) {
      try {
        if (in.read() >= 0) {
          throw new IOException("it has more samples than its size allows");
        }
      } catch (EOFException _) {
        // Since 2025 OpenSimulator flushes the stream and never finishes it.
      }
    }
  }

  private ByteBuffer next(int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return RowFormat.littleEndian(bytes);
  }
}
