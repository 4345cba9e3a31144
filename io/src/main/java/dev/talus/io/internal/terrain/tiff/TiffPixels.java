package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;

/** What the pixels of a TIFF mean as heights. */
final class TiffPixels {
  private static final int WHITE_IS_ZERO = 0;
  private static final int RGB = 2;
  private static final int PALETTE = 3;

  private static final Scaling OPENSIM = new Scaling(4096, -256);
  private static final int OPENSIM_STRIP_OFFSET = 186;

  private interface Value {
    double at(ByteBuffer row, int offset);
  }

  /** Whether the file is one that OpenSimulator saved as floats, which has its south row first. */
  final boolean openSimFloats;

  /** Whether it is an 8-bit picture, and not a table of numbers. */
  final boolean picture;

  private final Value value;
  private final Value alpha;
  private final Scaling scaling;
  private final double noData;
  private final boolean extremesAreNoData;

  TiffPixels(TerrainInput input, TiffTags tags, GeoKeys geo) throws IOException {
    int bits = tags.number(TiffTags.BITS, 1);
    int format = tags.number(TiffTags.SAMPLE_FORMAT, TiffTags.UNSIGNED);
    int bands = tags.number(TiffTags.BANDS, 1);
    int photometric = tags.number(TiffTags.PHOTOMETRIC, 1);
    boolean interleaved = tags.number(TiffTags.PLANAR, 1) == 1;
    Value sample = sample(input, format, bits);
    if (photometric > PALETTE) {
      throw input.refusal(
          "has colours of kind %s, and only grey, RGB and palettes are read"
              .formatted(photometric));
    }
    boolean colour =
        photometric == RGB
            && bands >= 3
            && interleaved
            && format == TiffTags.UNSIGNED
            && bits <= Short.SIZE;
    picture = bits == Byte.SIZE && format == TiffTags.UNSIGNED && (colour || !geo.placed());
    openSimFloats =
        !geo.placed() && format == TiffTags.FLOAT && bits == Float.SIZE && isOpenSims(tags);
    value =
        colour
            ? lightness(sample, bits / Byte.SIZE)
            : picture ? grey(sample, photometric, tags) : sample;

    int extra = tags.number(TiffTags.EXTRA_BANDS, 0);
    boolean transparent = geo.placed() && bands == 2 && interleaved && (extra == 1 || extra == 2);
    alpha = transparent ? (row, at) -> sample.at(row, at + bits / Byte.SIZE) : (_, _) -> 1;
    double marked = noData(tags.text(TiffTags.NO_DATA));
    noData = format == TiffTags.FLOAT && bits == Float.SIZE ? (float) marked : marked;
    extremesAreNoData = !tags.has(TiffTags.NO_DATA) || NoData.isExtreme(marked);

    if (bands > 1 && !colour && !transparent) {
      input.note("read the first of " + bands + " bands");
    }
    if (tags.masked()) {
      input.note("the file's mask is not applied; to make it no data, use gdalwarp -dstnodata");
    }
    if (picture) {
      Pixels.noteEightBits(input);
      scaling = new Scaling(Pixels.METRES_A_LEVEL, 0);
    } else if (openSimFloats) {
      input.note(
          "read as OpenSimulator's float TIFF: a height is value x 4096 - 256, south row first");
      scaling = OPENSIM;
    } else {
      scaling = geo.heights();
    }
  }

  /** It has no mark of its own, but always the same 13 tags before one strip. */
  private static boolean isOpenSims(TiffTags tags) throws IOException {
    return Arrays.equals(tags.numbers(TiffTags.STRIP_OFFSETS), new double[] {OPENSIM_STRIP_OFFSET})
        && tags.first().size() == 13
        && !tags.has(TiffTags.PLANAR)
        && tags.order().equals(LITTLE_ENDIAN)
        && tags.number(TiffTags.COMPRESSION, 0) == TiffBlocks.UNCOMPRESSED;
  }

  private static Value sample(TerrainInput input, int format, int bits) throws IOException {
    String kind =
        switch (format) {
          case TiffTags.UNSIGNED -> "uint";
          case TiffTags.SIGNED -> "int";
          case TiffTags.FLOAT -> "float";
          default -> "complex";
        };
    return switch (kind + bits) {
      case "uint8" -> (row, at) -> Byte.toUnsignedInt(row.get(at));
      case "int8" -> (row, at) -> row.get(at);
      case "uint16" -> (row, at) -> row.getChar(at);
      case "int16" -> (row, at) -> row.getShort(at);
      case "uint32" -> (row, at) -> (double) Integer.toUnsignedLong(row.getInt(at));
      case "int32" -> (row, at) -> row.getInt(at);
      case "uint64" ->
          (row, at) -> (double) (row.getLong(at) >>> 1) * 2 + (double) (row.getLong(at) & 1);
      case "int64" -> (row, at) -> (double) row.getLong(at);
      case "float16" -> (row, at) -> Float.float16ToFloat(row.getShort(at));
      case "float32" -> (row, at) -> row.getFloat(at);
      case "float64" -> ByteBuffer::getDouble;
      default ->
          throw input.refusal(
              "has samples of type %s%s, which is not read: convert it with gdal_translate -ot Float32"
                  .formatted(kind, bits));
    };
  }

  private static Value lightness(Value sample, int bytes) {
    return (row, at) ->
        Pixels.lightness(
            (int) sample.at(row, at),
            (int) sample.at(row, at + bytes),
            (int) sample.at(row, at + 2 * bytes));
  }

  private static Value grey(Value sample, int photometric, TiffTags tags) throws IOException {
    double[] palette = tags.numbers(TiffTags.PALETTE);
    float[] levels = new float[256];
    for (int n = 0; n < levels.length; n++) {
      levels[n] =
          switch (photometric) {
            case WHITE_IS_ZERO -> 255 - n;
            case PALETTE ->
                Pixels.lightness(
                    (int) palette[n] >> 8,
                    (int) palette[256 + n] >> 8,
                    (int) palette[512 + n] >> 8);
            default -> n;
          };
    }
    return (row, at) -> levels[(int) sample.at(row, at)];
  }

  private static double noData(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.contains("inf")) {
      return lower.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return lower.isEmpty() || lower.contains("nan")
        ? Double.NaN
        : Double.parseDouble(text.replace(',', '.'));
  }

  float height(ByteBuffer row, int offset) {
    double found = value.at(row, offset);
    boolean missing =
        found == noData
            || (extremesAreNoData && NoData.isExtreme(found))
            || alpha.at(row, offset) == 0;
    return missing ? Float.NaN : scaling.apply(found);
  }

  /**
   * The height in a block that the file leaves out: as GDAL reads it, zeros unless no data is
   * marked.
   */
  float absent(TiffTags tags) {
    return tags.has(TiffTags.NO_DATA) ? Float.NaN : height(ByteBuffer.allocate(2 * Long.BYTES), 0);
  }
}
