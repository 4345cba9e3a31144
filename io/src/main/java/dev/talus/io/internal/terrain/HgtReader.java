package dev.talus.io.internal.terrain;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.talus.Grid;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Reads an SRTM tile of one degree, bare or zipped. Only its name says where it lies. */
public final class HgtReader implements TerrainReader {
  private static final Layout LAYOUT =
      new Layout(
          Short.BYTES,
          BIG_ENDIAN,
          (row, at) -> row.getShort(at) == Short.MIN_VALUE ? Float.NaN : row.getShort(at));
  private static final Pattern CORNER = Pattern.compile("([NS])(\\d{2})_?([EW])(\\d{3})");
  private static final int MAX_ZIPPED_SIDE = 7201;

  private final Input input;
  private final @Nullable ZipEntry entry;
  private final Grid grid;

  public HgtReader(Input input) throws IOException {
    this.input = input;
    String name = String.valueOf(input.file().getFileName());
    entry =
        name.toLowerCase(Locale.ROOT).endsWith(".zip") ? input.decode(() -> tileIn(input)) : null;
    Size size = LAYOUT.size(input, entry == null ? Files.size(input.file()) : entry.getSize());
    Grid plain = input.grid(size.columns(), size.rows());
    input.note("read as %s SRTM samples, north row first".formatted(size));
    String names = entry == null ? name : FilenameUtils.getName(entry.getName()) + " " + name;
    grid = place(input, plain, CORNER.matcher(names.toUpperCase(Locale.ROOT)));
  }

  private static Grid place(Input input, Grid grid, Matcher corner) throws IOException {
    double cellX = 1.0 / (grid.columns() - 1);
    double cellY = 1.0 / (grid.rows() - 1);
    if (!corner.find()) {
      input.note(
          "the name has no corner such as N43E007, so the tile is taken to lie at the equator; rename it, or give --cell");
      return new Placing(0, 0, cellX, cellY).inDegrees(input, grid);
    }
    int south = Integer.parseInt(corner.group(2)) * (corner.group(1).equals("S") ? -1 : 1);
    int west = Integer.parseInt(corner.group(4)) * (corner.group(3).equals("W") ? -1 : 1);
    return new Placing(west, south, cellX, cellY).inDegrees(input, grid);
  }

  private static ZipEntry tileIn(Input input) throws IOException {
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
      if (tiles.getFirst().getSize() > (long) MAX_ZIPPED_SIDE * MAX_ZIPPED_SIDE * Short.BYTES) {
        throw input.refusal(
            "unpacks to %s bytes, past the limit of %s samples a side for a zipped tile"
                .formatted(tiles.getFirst().getSize(), MAX_ZIPPED_SIDE));
      }
      return tiles.getFirst();
    }
  }

  /** Any bytes are a name in this character set, and Windows does not write UTF-8. */
  private static ZipFile zip(Input input) throws IOException {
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
      new RawReader(input, grid, LAYOUT, true, 0).read(sink);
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
