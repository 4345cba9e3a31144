package dev.talus.io.internal.terrain.raw;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.talus.io.internal.terrain.Quantizer;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes a Terragen file in units of one metre, which is how OpenSimulator reads any. */
public final class TerragenWriter {
  private static final int HEADER_BYTES = 64;

  private TerragenWriter() {}

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    int columns = output.columns();
    int rows = output.rows();
    if (Math.max(columns, rows) > Short.MAX_VALUE) {
      throw output.refusal(
          "a Terragen file holds 32767 samples a side, not " + new Size(columns, rows));
    }
    TerrainOutput.HeightSummary survey = output.surveyWithoutGaps();
    int base =
        Math.clamp(
            Math.round(survey.min() / 2.0 + survey.max() / 2.0), Short.MIN_VALUE, Short.MAX_VALUE);
    double reach = Math.max((double) survey.max() - base, base - (double) survey.min());
    double needed = Math.max(1, Math.ceil(reach * 65536 / Short.MAX_VALUE));
    if (needed > Short.MAX_VALUE) {
      throw output.rangeRefusal(
          survey, "a Terragen file holds 16383 m either side of a base from -32768 to 32767 m");
    }
    // A power of two keeps whole metres exact.
    int scale =
        survey.whole() && needed <= 16_384
            ? Integer.highestOneBit(2 * (int) needed - 1)
            : (int) needed;

    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(LITTLE_ENDIAN);
    header.put(ascii(TerragenReader.SIGNATURE));
    header.put(ascii("SIZE")).putInt(Math.min(columns, rows) - 1);
    header.put(ascii("XPTS")).putInt(columns).put(ascii("YPTS")).putInt(rows);
    header.put(ascii("SCAL")).putFloat(1).putFloat(1).putFloat(1);
    header.put(ascii("ALTW")).putShort((short) scale).putShort((short) base);
    out.write(header.array());
    RawWriter.shorts(
        output,
        out,
        false,
        new Quantizer(
            output, TerragenReader.scaling(scale, base), Short.MIN_VALUE, Short.MAX_VALUE));
    out.write(ascii(columns * rows % 2 == 0 ? "EOF " : "\0\0EOF "));
    output.noteRaster(false, "cell size, position, ");
    output.noteIfNoRegion();
    output.noteWorstError();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
