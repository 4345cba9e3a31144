package dev.talus.io.internal.terrain.raw;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talus.Grid;
import dev.talus.io.Setting;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.terrain.Georeference;
import dev.talus.io.internal.terrain.Rows;
import dev.talus.io.internal.terrain.Size;
import dev.talus.io.internal.terrain.TerrainInput;
import dev.talus.io.internal.terrain.TerrainReader;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads an SRTM tile of one degree, bare, zipped or gzipped. Only its name says where it lies. */
public final class HgtReader implements TerrainReader {
  private static final SampleLayout LAYOUT =
      new SampleLayout(
          Short.BYTES,
          BIG_ENDIAN,
          (row, at) -> row.getShort(at) == Short.MIN_VALUE ? Float.NaN : row.getShort(at));
  private static final Pattern CORNER = Pattern.compile("([NS])(\\d{2})_?([EW])(\\d{3})");

  /** Beyond 50°, tiles of one second leave out every other column. */
  private static final Size POLAR = new Size(1801, 3601);

  private static final int MAX_PACKED_SIDE = 7201;
  private static final long MAX_PACKED_BYTES =
      (long) MAX_PACKED_SIDE * MAX_PACKED_SIDE * Short.BYTES;

  private final TerrainInput input;
  private final @Nullable ZipEntry entry;
  private final boolean gzipped;
  private final Grid grid;
  private final Georeference position;

  public HgtReader(TerrainInput input) throws IOException {
    this.input = input;
    String name = String.valueOf(input.file().getFileName());
    String suffix = FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
    gzipped = suffix.equals("gz");
    entry = suffix.equals("zip") ? input.decode(() -> tileIn(input)) : null;
    long length = input.decode(this::length);
    Size size =
        input.given().size() == null && LAYOUT.fits(POLAR, length)
            ? POLAR
            : LAYOUT.size(input, length);
    grid = input.grid(size.columns(), size.rows());
    input.note("read as %s SRTM samples, north row first".formatted(size));
    String names = entry == null ? name : entry.getName().replaceFirst("(?s).*/", "") + " " + name;
    position = place(input, size, CORNER.matcher(names.toUpperCase(Locale.ROOT)));
  }

  private long length() throws IOException {
    if (entry == null && !gzipped) {
      return Files.size(input.file());
    }
    long length = entry != null ? entry.getSize() : gunzippedLength();
    if (length > MAX_PACKED_BYTES) {
      throw input.refusal(
          "unpacks past the limit of %s samples a side for a packed tile"
              .formatted(MAX_PACKED_SIDE));
    }
    return length;
  }

  /** Reading to the end checks the checksum too. */
  private long gunzippedLength() throws IOException {
    try (InputStream packed = input.open();
        InputStream in = new GZIPInputStream(packed)) {
      return IOUtils.skip(in, MAX_PACKED_BYTES + 1);
    }
  }

  private static Georeference place(TerrainInput input, Size size, Matcher corner)
      throws IOException {
    double cellX = 1.0 / (size.columns() - 1);
    double cellY = 1.0 / (size.rows() - 1);
    if (!corner.find()) {
      if (!input.given().sized()) {
        throw input.refusal(
            "has no corner such as N43E007 in its name, so the size of its cells is not known: rename it, or give "
                + Hint.of(Setting.CELL));
      }
      return new Georeference(0, 0, 1, 1, size, CoordinateSystem.LOCAL);
    }
    int south = Integer.parseInt(corner.group(2)) * (corner.group(1).equals("S") ? -1 : 1);
    int west = Integer.parseInt(corner.group(4)) * (corner.group(3).equals("W") ? -1 : 1);
    return new Georeference(west, south, cellX, cellY, size, CoordinateSystem.WGS84);
  }

  @Override
  public Georeference position() {
    return position;
  }

  private static ZipEntry tileIn(TerrainInput input) throws IOException {
    try (ZipFile zip = zip(input)) {
      // macOS adds a "._" twin of every file.
      List<? extends ZipEntry> tiles =
          zip.stream()
              .filter(entry -> entry.getName().matches("(?i)(.*/)?(?!\\._)[^/]*\\.hgt"))
              .toList();
      if (tiles.size() != 1) {
        throw input.refusal(
            "holds %s .hgt files, and only a zip of one is read: unpack it"
                .formatted(tiles.size()));
      }
      return tiles.getFirst();
    }
  }

  /** Any bytes are a name in this character set, and Windows does not write UTF-8. */
  private static ZipFile zip(TerrainInput input) throws IOException {
    return new ZipFile(input.file().toFile(), ISO_8859_1);
  }

  @Override
  public Grid grid() {
    return grid;
  }

  @Override
  public void read(Sink sink) throws IOException {
    ZipEntry tile = entry;
    if (tile == null) {
      try (InputStream file = input.open();
          InputStream in = gzipped ? new GZIPInputStream(file) : file) {
        Rows.copy(input, Rows.all(grid), true, LAYOUT.rows(in, grid.columns()), sink);
      }
      return;
    }
    try (ZipFile zip = zip(input);
        CheckedInputStream in =
            input.decode(() -> new CheckedInputStream(zip.getInputStream(tile), new CRC32()))) {
      Rows.copy(input, Rows.all(grid), true, LAYOUT.rows(in, grid.columns()), sink);
      if (input.decode(in::read) >= 0 || in.getChecksum().getValue() != tile.getCrc()) {
        throw input.refusal("is damaged: its tile has the wrong length or checksum");
      }
    }
  }
}
