package dev.talus.io.internal.sql;

import static dev.talus.io.internal.sql.RowFormat.littleEndian;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.talus.Cursor;
import dev.talus.Fold;
import dev.talus.Grid;
import dev.talus.io.internal.sql.town.TownSummary;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code terrain_regions}, less its list of patches, and the layout of its binary columns.
 *
 * @param version 1 after the first push, and one more for each that changed something
 * @param source the snapshot that was last pushed
 * @param digest the sum of the {@linkplain RowFormat#term terms} of all patches
 * @param town null for a region that has never had one, which stays in format 1
 */
record RegionHeader(
    long version,
    Cursor source,
    long digest,
    Grid grid,
    SortedMap<String, String> properties,
    @Nullable TownSummary town) {
  /** The newest format, and the first with a town. */
  static final int TOWN_FORMAT = 2;

  private static final int GRID_BYTES = 54;
  private static final List<Fold> FOLDS = List.of(Fold.MAIN, Fold.ANTI, Fold.CHECKERBOARD);

  int format() {
    return town == null ? 1 : TOWN_FORMAT;
  }

  TownSummary townOrEmpty() {
    return town == null ? TownSummary.EMPTY : town;
  }

  RegionHeader withTown(TownSummary summary) {
    return new RegionHeader(version, source, digest, grid, properties, summary);
  }

  byte[] gridBytes() {
    return littleEndian(new byte[GRID_BYTES])
        .putInt(grid.columns())
        .putInt(grid.rows())
        .putInt(grid.firstI())
        .putInt(grid.firstJ())
        .putDouble(grid.originX())
        .putDouble(grid.originY())
        .putDouble(grid.stepX())
        .putDouble(grid.stepY())
        .putFloat(grid.defaultHeight())
        .put((byte) FOLDS.indexOf(grid.fold()))
        .put((byte) (grid.clamps() ? 1 : 0))
        .array();
  }

  static Grid grid(byte[] bytes) {
    ByteBuffer in = littleEndian(bytes);
    return Grid.of(in.getInt(), in.getInt())
        .withFirstIndex(in.getInt(), in.getInt())
        .withOrigin(in.getDouble(), in.getDouble())
        .withStep(in.getDouble(), in.getDouble())
        .withDefaultHeight(in.getFloat())
        .withFold(FOLDS.get(in.get()))
        .withClamp(in.get() != 0);
  }

  static byte[] propertyBytes(SortedMap<String, String> properties) {
    List<byte[]> texts =
        properties.entrySet().stream()
            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
            .map(text -> text.getBytes(UTF_8))
            .toList();
    int length = texts.stream().mapToInt(text -> Character.BYTES + text.length).sum();
    byte[] bytes = new byte[length];
    ByteBuffer out = littleEndian(bytes);
    texts.forEach(text -> out.putChar((char) text.length).put(text));
    return bytes;
  }

  static SortedMap<String, String> properties(byte[] bytes) {
    SortedMap<String, String> properties = new TreeMap<>();
    for (ByteBuffer in = littleEndian(bytes); in.hasRemaining(); ) {
      properties.put(text(in), text(in));
    }
    return properties;
  }

  private static String text(ByteBuffer in) {
    byte[] text = new byte[in.getChar()];
    in.get(text);
    return new String(text, UTF_8);
  }

  long checksum() {
    CRC32C crc = new CRC32C();
    crc.update(source.world().toString().getBytes(UTF_8));
    crc.update(
        littleEndian(new byte[3 * Long.BYTES])
            .putLong(source.revision())
            .putLong(version)
            .putLong(digest)
            .array());
    crc.update(gridBytes());
    crc.update(propertyBytes(properties));
    if (town != null) {
      crc.update(
          littleEndian(new byte[4 * Long.BYTES])
              .putLong(town.placements())
              .putLong(town.idSum())
              .putLong(town.digest())
              .putLong(town.lastId())
              .array());
    }
    return crc.getValue();
  }
}
