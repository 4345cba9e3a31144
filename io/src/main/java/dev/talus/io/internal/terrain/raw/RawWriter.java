package dev.talus.io.internal.terrain.raw;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.io.Format;
import dev.talus.io.Setting;
import dev.talus.io.internal.terrain.Quantizer;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes the formats without a header. */
public final class RawWriter {
  /**
   * Between a Linden sample's height and its copy: OpenSimulator's water level and parcel flags.
   */
  private static final byte[] LINDEN_FLAGS = {20, 0, 0, 0, 0, -1, -1, -1, -1};

  /** Appends one sample. */
  interface Encoder {
    void put(ByteBuffer row, float height);
  }

  private RawWriter() {}

  public static void r32(TerrainOutput output, OutputStream out) throws IOException {
    floats(output, out, output.encoding.northFirst());
    note(output, output.encoding.northFirst());
    output.noteIfNoRegion();
    if (output.encoding.northFirst()) {
      output.note("OpenSimulator would misread this file, since it expects the south row first");
    }
  }

  public static void r16(TerrainOutput output, OutputStream out) throws IOException {
    Quantizer levels = Quantizer.unsigned(output);
    shorts(output, out, output.encoding.northFirst(), levels);
    note(output, output.encoding.northFirst());
    levels.note();
  }

  public static void linden(TerrainOutput output, OutputStream out) throws IOException {
    TerrainOutput.HeightSummary survey = output.surveyWithoutGaps();
    if (survey.min() < 0 || survey.max() > Linden.HIGHEST) {
      throw output.rangeRefusal(survey, "a Linden .raw file holds 0 to " + Linden.HIGHEST + " m");
    }
    Linden linden = new Linden();
    rows(
        output,
        out,
        true,
        Linden.BYTES,
        (row, height) -> {
          char pair = linden.pair(height);
          output.rounded(height, Linden.height(pair));
          row.putChar(pair).put(LINDEN_FLAGS).putChar(pair);
        });
    note(output, true);
    output.noteIfNoRegion();
    output.note(
        "this is Linden's .raw; for the 16-bit one of Unity and Unreal, give "
            + Hint.of(Setting.FORMAT, Format.R16));
    output.noteWorstError();
  }

  public static void floats(TerrainOutput output, OutputStream out, boolean northFirst)
      throws IOException {
    rows(output, out, northFirst, Float.BYTES, ByteBuffer::putFloat);
  }

  static void shorts(TerrainOutput output, OutputStream out, boolean northFirst, Quantizer levels)
      throws IOException {
    rows(
        output,
        out,
        northFirst,
        Short.BYTES,
        (row, height) -> row.putShort((short) levels.of(height)));
  }

  private static void rows(
      TerrainOutput output, OutputStream out, boolean northFirst, int bytes, Encoder encoder)
      throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(output.columns() * bytes).order(LITTLE_ENDIAN);
    output.forEachRow(
        northFirst,
        row -> {
          buffer.clear();
          for (float height : row) {
            encoder.put(buffer, height);
          }
          out.write(buffer.array());
        });
  }

  private static void note(TerrainOutput output, boolean northFirst) {
    output.noteRaster(northFirst, "size, position, ");
    if (output.columns() != output.rows()) {
      output.note(
          "it is no square, so an import needs "
              + Hint.of(Setting.SIZE, output.columns(), output.rows()));
    }
  }
}
