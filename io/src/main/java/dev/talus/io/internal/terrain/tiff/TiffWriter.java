package dev.talus.io.internal.terrain.tiff;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFEntry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFWriter;
import dev.talus.io.internal.geo.Anchor;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.Units;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.TerrainOutput;
import dev.talus.io.internal.terrain.raw.RawWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  private static final String HEIGHTS_IN_METRES =
      "<GDALMetadata>\n  <Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">m</Item>\n</GDALMetadata>";

  private TiffWriter() {}

  public static void write(TerrainOutput output, OutputStream out) throws IOException {
    write(output, out, (long) output.columns() * output.rows() * Float.BYTES > MAX_CLASSIC_BYTES);
  }

  public static void write(TerrainOutput output, OutputStream out, boolean big) throws IOException {
    Anchor anchor =
        Anchor.stored(output.snapshot.properties())
            .orElse(Anchor.inMetresOf(CoordinateSystem.LOCAL));
    // The header's length does not depend on the offsets in it.
    out.write(header(output, anchor, big, header(output, anchor, big, 0).length));
    RawWriter.floats(output, out, true);
    output.noteRaster(true, "");
    CoordinateSystem system = anchor.system();
    if (system.isDefined()) {
      output.note(
          hasCode(system) || !system.wkt().isEmpty() || system.geographic()
              ? "the file lies where the map does, in " + system.name()
              : "the file has the coordinates of %s, but cannot name that system: give it to gdal_translate -a_srs"
                  .formatted(system.name()));
    }
    output.note(
        "OpenSimulator would misread this file, since its own float TIFF has another scale: export .r32 for it");
  }

  private static byte[] header(TerrainOutput output, Anchor anchor, boolean big, long start)
      throws IOException {
    int rowBytes = output.columns() * Float.BYTES;
    int stripRows = Math.clamp(STRIP_BYTES / rowBytes, 1, output.rows());
    long[] offsets = new long[Math.ceilDiv(output.rows(), stripRows)];
    long[] lengths = new long[offsets.length];
    Arrays.setAll(offsets, n -> start + (long) n * stripRows * rowBytes);
    Arrays.setAll(
        lengths, n -> (long) Math.min(stripRows, output.rows() - n * stripRows) * rowBytes);
    Georeference georeference = output.georeference();
    double left = anchor.mapX(georeference.x(-0.5));
    double top = anchor.mapY(georeference.y(output.rows() - 0.5));
    String wkt =
        hasCode(anchor.system())
            ? ""
            : anchor.system().wkt().replaceAll("\\s*\\R\\s*", "").replaceAll("[^ -{]", "_");
    String citation = wkt.isEmpty() ? "" : GeoKeys.WKT_PREFIX + wkt + "|";
    List<Entry> tags =
        new ArrayList<>(
            List.of(
                new TIFFEntry(TiffTags.WIDTH, TIFF.TYPE_LONG, output.columns()),
                new TIFFEntry(TiffTags.HEIGHT, TIFF.TYPE_LONG, output.rows()),
                new TIFFEntry(TiffTags.BITS, TIFF.TYPE_SHORT, Float.SIZE),
                new TIFFEntry(TiffTags.COMPRESSION, TIFF.TYPE_SHORT, TiffBlocks.UNCOMPRESSED),
                new TIFFEntry(TiffTags.PHOTOMETRIC, TIFF.TYPE_SHORT, 1),
                new TIFFEntry(
                    TiffTags.STRIP_OFFSETS, big ? TIFF.TYPE_LONG8 : TIFF.TYPE_LONG, offsets),
                new TIFFEntry(TiffTags.BANDS, TIFF.TYPE_SHORT, 1),
                new TIFFEntry(TiffTags.STRIP_ROWS, TIFF.TYPE_LONG, stripRows),
                new TIFFEntry(TiffTags.STRIP_BYTES, TIFF.TYPE_LONG, lengths),
                new TIFFEntry(TiffTags.PLANAR, TIFF.TYPE_SHORT, 1),
                new TIFFEntry(TiffTags.SAMPLE_FORMAT, TIFF.TYPE_SHORT, TiffTags.FLOAT),
                new TIFFEntry(
                    TiffTags.PIXEL_SCALE,
                    TIFF.TYPE_DOUBLE,
                    new double[] {
                      georeference.cellX() * anchor.perX(), georeference.cellY() * anchor.perY(), 0
                    }),
                new TIFFEntry(
                    TiffTags.TIE_POINTS, TIFF.TYPE_DOUBLE, new double[] {0, 0, 0, left, top, 0}),
                new TIFFEntry(
                    TiffTags.GEO_KEYS, TIFF.TYPE_SHORT, geoKeys(anchor.system(), citation)),
                new TIFFEntry(TiffTags.GDAL_METADATA, TIFF.TYPE_ASCII, HEIGHTS_IN_METRES),
                new TIFFEntry(TiffTags.NO_DATA, TIFF.TYPE_ASCII, "nan")));
    if (!citation.isEmpty()) {
      tags.add(new TIFFEntry(TiffTags.GEO_TEXT, TIFF.TYPE_ASCII, citation));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
      stream.setByteOrder(LITTLE_ENDIAN);
      new TIFFWriter(big ? Long.BYTES : Integer.BYTES).write(tags, stream);
    }
    return bytes.toByteArray();
  }

  private static boolean hasCode(CoordinateSystem system) {
    return system.code() > 0 && system.code() < GeoKeys.USER_DEFINED;
  }

  /** Each key is its id, the tag that holds it or 0, a count, and its value or index. */
  private static int[] geoKeys(CoordinateSystem system, String citation) {
    Map<Integer, Integer> values = new HashMap<>(Map.of(GeoKeys.RASTER, GeoKeys.RASTER_AREA));
    Map<Integer, IntStream> keys = new TreeMap<>();
    if (!citation.isEmpty()) {
      values.put(GeoKeys.MODEL, GeoKeys.USER_DEFINED);
      keys.put(GeoKeys.PROJECTION_CITATION, IntStream.of(TiffTags.GEO_TEXT, citation.length(), 0));
    } else if (system.geographic()) {
      values.put(GeoKeys.MODEL, GeoKeys.MODEL_GEOGRAPHIC);
      values.put(GeoKeys.GEOGRAPHIC_SYSTEM, hasCode(system) ? system.code() : GeoKeys.USER_DEFINED);
    } else if (hasCode(system)) {
      values.put(GeoKeys.MODEL, GeoKeys.MODEL_PROJECTED);
      values.put(GeoKeys.PROJECTION, system.code());
    }
    if (!system.geographic() && system.unit() == 1) {
      values.put(GeoKeys.LINEAR_UNIT, Units.METRE);
    }
    values.forEach((key, value) -> keys.put(key, IntStream.of(0, 1, value)));
    IntStream.Builder directory = IntStream.builder().add(1).add(1).add(0).add(keys.size());
    keys.forEach((key, entry) -> entry.forEach(directory.add(key)));
    return directory.build().toArray();
  }
}
