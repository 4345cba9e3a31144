package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.MapMetadata;
import dev.talus.io.internal.terrain.NoData;
import dev.talus.io.internal.terrain.PixelMeaning;
import dev.talus.io.internal.terrain.Pixels;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Scaling;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.UnreadRaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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

  private final Value value;
  private final Value alpha;
  private final int pixelBytes;
  private final boolean rgb;
  private final int[] palette;
  private final boolean declaresNoData;
  private final PixelMeaning meaning;
  private double[] values = new double[0];

  TiffPixels(
      TerrainInput input,
      TiffTags tags,
      TiffBlocks blocks,
      MapMetadata metadata,
      @Nullable Georeference position)
      throws IOException {
    int bits = tags.number(TiffTags.BITS, 1);
    int format = tags.number(TiffTags.SAMPLE_FORMAT, TiffTags.UNSIGNED);
    int bands = tags.number(TiffTags.BANDS, 1);
    int photometric = tags.number(TiffTags.PHOTOMETRIC, 1);
    Value sample = sample(input, format, bits);
    boolean picture = bits == Byte.SIZE && format == TiffTags.UNSIGNED;
    int extra = tags.number(TiffTags.EXTRA_BANDS, 0);
    boolean transparent = (bands == 2 || bands == 4) && (extra == 1 || extra == 2);
    // Tools write coded tiles without saying that their three bands are colours.
    rgb =
        bands >= 3
            && format == TiffTags.UNSIGNED
            && (picture || (photometric == RGB && bits == Short.SIZE));
    if (photometric > PALETTE) {
      throw input.refusal(
          "has colours of kind %s, and only grey, RGB and palettes are read"
              .formatted(photometric));
    }
    if ((rgb || transparent) && blocks.bands < bands) {
      throw UnreadRaster.of(input, "has its colours in separate planes");
    }
    int bytes = bits / Byte.SIZE;
    pixelBytes = blocks.bands * bytes;
    openSimFloats =
        position == null
            && !input.isConverted()
            && format == TiffTags.FLOAT
            && bits == Float.SIZE
            && hasOpenSimsTags(tags);
    value = rgb ? lightness(sample, bytes) : sample;
    alpha =
        transparent && (picture || position != null)
            ? (row, at) -> sample.at(row, at + pixelBytes - bytes)
            : (_, _) -> 255;
    palette = picture && !rgb ? palette(photometric, tags) : new int[0];
    declaresNoData = metadata.noData != null;
    if (bands > 1 && !rgb && !transparent) {
      input.note("read the first of " + bands + " bands");
    }
    if (picture) {
      // A map's palette only colours its numbers.
      boolean grey = !rgb && (photometric != PALETTE || position != null);
      meaning =
          PixelMeaning.ofPicture(
              input,
              metadata,
              position,
              grey,
              survey ->
                  blocks.forEachRowPart((row, _, _, columns) -> survey.add(colours(row, columns))));
    } else {
      NoData marks = new NoData(metadata.noData, format == TiffTags.SIGNED && bits == Short.SIZE);
      meaning = PixelMeaning.ofNumbers(input, marks, scaling(input, metadata, position));
    }
  }

  private Scaling scaling(TerrainInput input, MapMetadata metadata, @Nullable Georeference position)
      throws IOException {
    if (openSimFloats) {
      input.note(
          "read as OpenSimulator's float TIFF: a height is value x 4096 - 256, south row first");
      return OPENSIM;
    }
    Scaling scaling = metadata.heights(position);
    if (scaling.equals(Scaling.NONE) && !input.given().scaled()) {
      input.note("the values are taken as metres, " + Rows.order(metadata.northFirst()));
    }
    return scaling;
  }

  /** Whether OpenSimulator's rules give the heights. */
  boolean isOpenSims() {
    return openSimFloats || meaning.isLightness();
  }

  /** It has no mark of its own, but always the same 13 tags before one strip. */
  private static boolean hasOpenSimsTags(TiffTags tags) throws IOException {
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

  private static int[] palette(int photometric, TiffTags tags) throws IOException {
    double[] table = tags.numbers(TiffTags.PALETTE);
    return IntStream.range(0, 256)
        .map(
            n ->
                switch (photometric) {
                  case WHITE_IS_ZERO -> (255 - n) * 0x010101;
                  case PALETTE ->
                      Pixels.argb(
                          0,
                          (int) table[n] >> 8,
                          (int) table[256 + n] >> 8,
                          (int) table[512 + n] >> 8);
                  default -> n * 0x010101;
                })
        .toArray();
  }

  private int[] colours(@Nullable ByteBuffer row, int columns) {
    int[] colours = new int[columns];
    for (int c = 0, at = 0; row != null && c < columns; c++, at += pixelBytes) {
      int first = row.get(at) & 0xff;
      int colour =
          rgb
              ? Pixels.argb(0, first, row.get(at + 1) & 0xff, row.get(at + 2) & 0xff)
              : palette[first];
      colours[c] = (int) alpha.at(row, at) << 24 | colour;
    }
    return colours;
  }

  /** Null is a block that the file leaves out: as GDAL reads it, zeros unless no data is marked. */
  void decode(@Nullable ByteBuffer stored, float[] row) {
    if (stored == null && declaresNoData) {
      Arrays.fill(row, Float.NaN);
      return;
    }
    ByteBuffer bytes = stored != null ? stored : ByteBuffer.allocate(row.length * pixelBytes);
    if (meaning.isColours()) {
      meaning.ofColours(colours(bytes, row.length), row);
      return;
    }
    if (values.length < row.length) {
      values = new double[row.length];
    }
    for (int c = 0, at = 0; c < row.length; c++, at += pixelBytes) {
      values[c] = alpha.at(bytes, at) == 0 ? Double.NaN : value.at(bytes, at);
    }
    meaning.ofValues(values, row);
  }
}
