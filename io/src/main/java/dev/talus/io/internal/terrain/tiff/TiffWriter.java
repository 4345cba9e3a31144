package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.terrain.Units;
import dev.talus.io.internal.terrain.raw.RawWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Writes a GeoTIFF of uncompressed floats, with NaN for no data. Each sample is a pixel's centre.
 */
public final class TiffWriter {
  private static final int STRIP_BYTES = 1 << 18;

  /** Leaves room for the tags below the 4 GiB that 32-bit offsets reach. */
  private static final long MAX_CLASSIC_BYTES = 4_000_000_000L;

  private static final Pattern EPSG = Pattern.compile("(?i)EPSG:(\\d{4,5})");

  private TiffWriter() {}

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    write(output, out, (long) output.columns() * output.rows() * Float.BYTES > MAX_CLASSIC_BYTES);
  }

  public static void write(TerrainOutput output, OutputStream out, boolean big) throws IOException {
    // The header's length does not depend on the offsets in it.
    out.write(header(output, big, header(output, big, 0).length));
    RawWriter.floats(output, out, true);
    output.noteRaster(true, "");
  }

  private static byte[] header(TerrainOutput output, boolean big, long start) throws IOException {
    int rowBytes = output.columns() * Float.BYTES;
    int stripRows = Math.clamp(STRIP_BYTES / rowBytes, 1, output.rows());
    long[] offsets = new long[Math.ceilDiv(output.rows(), stripRows)];
    long[] lengths = new long[offsets.length];
    Arrays.setAll(offsets, n -> start + (long) n * stripRows * rowBytes);
    Arrays.setAll(
        lengths, n -> (long) Math.min(stripRows, output.rows() - n * stripRows) * rowBytes);
    Georeference georeference = output.georeference();
    double left = georeference.west() - georeference.cellX() / 2;
    double top = georeference.south() + georeference.cellY() * (output.rows() - 0.5);
    List<Entry> tags =
        List.of(
            new TIFFEntry(TiffTags.WIDTH, TIFF.TYPE_LONG, output.columns()),
            new TIFFEntry(TiffTags.HEIGHT, TIFF.TYPE_LONG, output.rows()),
            new TIFFEntry(TiffTags.BITS, TIFF.TYPE_SHORT, Float.SIZE),
            new TIFFEntry(TiffTags.COMPRESSION, TIFF.TYPE_SHORT, TiffBlocks.UNCOMPRESSED),
            new TIFFEntry(TiffTags.PHOTOMETRIC, TIFF.TYPE_SHORT, 1),
            new TIFFEntry(TiffTags.STRIP_OFFSETS, big ? TIFF.TYPE_LONG8 : TIFF.TYPE_LONG, offsets),
            new TIFFEntry(TiffTags.BANDS, TIFF.TYPE_SHORT, 1),
            new TIFFEntry(TiffTags.STRIP_ROWS, TIFF.TYPE_LONG, stripRows),
            new TIFFEntry(TiffTags.STRIP_BYTES, TIFF.TYPE_LONG, lengths),
            new TIFFEntry(TiffTags.PLANAR, TIFF.TYPE_SHORT, 1),
            new TIFFEntry(TiffTags.SAMPLE_FORMAT, TIFF.TYPE_SHORT, TiffTags.FLOAT),
            new TIFFEntry(
                TiffTags.PIXEL_SCALE,
                TIFF.TYPE_DOUBLE,
                new double[] {georeference.cellX(), georeference.cellY(), 0}),
            new TIFFEntry(
                TiffTags.TIE_POINTS, TIFF.TYPE_DOUBLE, new double[] {0, 0, 0, left, top, 0}),
            new TIFFEntry(TiffTags.GEO_KEYS, TIFF.TYPE_SHORT, geoKeys(output)),
            new TIFFEntry(TiffTags.NO_DATA, TIFF.TYPE_ASCII, "nan"));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
      stream.setByteOrder(LITTLE_ENDIAN);
      new TIFFWriter(big ? Long.BYTES : Integer.BYTES).write(tags, stream);
    }
    return bytes.toByteArray();
  }

  private static int[] geoKeys(TerrainOutput output) {
    Map<Integer, Integer> keys =
        new TreeMap<>(
            Map.of(GeoKeys.RASTER, GeoKeys.RASTER_AREA, GeoKeys.LINEAR_UNIT, Units.METRE));
    Matcher crs = EPSG.matcher(output.snapshot.properties().getOrDefault(TerrainOutput.CRS, ""));
    if (crs.matches() && Integer.parseInt(crs.group(1)) < GeoKeys.USER_DEFINED) {
      keys.put(GeoKeys.MODEL, GeoKeys.MODEL_PROJECTED);
      keys.put(GeoKeys.PROJECTION, Integer.parseInt(crs.group(1)));
    }
    IntStream.Builder directory = IntStream.builder().add(1).add(1).add(0).add(keys.size());
    keys.forEach((key, value) -> directory.add(key).add(0).add(1).add(value));
    return directory.build().toArray();
  }
}
